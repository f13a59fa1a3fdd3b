/* What logs say, whichever dialect they came in: heaps, their pauses, and what happened between.
 *
 * Every int64_t is a measurement of 0 or more, or UNKNOWN. Times are microseconds. Strings are
 * UTF-8 from the log, so they need escaping; they belong to the log, and equal strings are one
 * pointer. */
#ifndef CLI_LOG_H
#define CLI_LOG_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define UNKNOWN INT64_C(-1)

/* Above any real size or time, exact in a double, and far from overflowing when a few are added. */
#define NUMBER_LIMIT (INT64_C(1) << 53)

/* For arithmetic, in which an unknown operand gives an unknown result. */
static inline double or_nan(int64_t measurement) {
    return measurement == UNKNOWN ? (double)NAN : (double)measurement;
}

/* A sum is unknown until one of its terms is known. */
static inline void add_known(int64_t *sum, int64_t term) {
    if (term != UNKNOWN && __builtin_add_overflow(*sum == UNKNOWN ? 0 : *sum, term, sum))
        *sum = INT64_MAX;
}

static inline void keep_latest(int64_t *kept, int64_t reading) {
    if (reading != UNKNOWN)
        *kept = reading;
}

static inline void keep_highest(int64_t *kept, int64_t reading) {
    if (reading > *kept)
        *kept = reading;
}

enum cause {
    CAUSE_ALLOCATION,
    CAUSE_NURSERY, /* an allocation that failed in a nursery */
    CAUSE_EXPLICIT,
    CAUSE_CONCURRENT, /* the stopped part of one of J9's concurrent cycles */
    CAUSE_CALL,       /* a wrapped function */
    CAUSE_OTHER,
    CAUSE_COUNT
};
enum scope { SCOPE_NONE, SCOPE_NURSERY, SCOPE_GLOBAL }; /* a pause's widest collection */
enum phase { PHASE_MARK, PHASE_SWEEP, PHASE_COMPACT, PHASE_SCAVENGE, PHASE_COUNT };
enum accuracy { ACCURACY_EXACT, ACCURACY_ESTIMATE, ACCURACY_UPPER_BOUND };
enum incident_kind {
    INCIDENT_RESIZE,
    INCIDENT_WARNING,
    INCIDENT_OUT_OF_MEMORY,
    INCIDENT_ABANDONED,
    INCIDENT_LOST,
    INCIDENT_KIND_COUNT
};

extern const char *const cause_names[CAUSE_COUNT];
extern const char *const scope_names[]; /* NULL for SCOPE_NONE */
extern const char *const phase_names[PHASE_COUNT];
extern const char *const accuracy_names[];
extern const char *const incident_names[INCIDENT_KIND_COUNT];

/* A stack is a string: its frames, innermost first, each "symbol" or "object+0xOFFSET". */
#define FRAME_SEPARATOR '\n'

/* "inner < outer < ...", in at most `columns`, for the caller to free. */
char *stack_outline(const char *stack, size_t columns);

struct pause {
    int64_t start_us; /* on the heap's clock; never unknown, like the duration */
    int64_t duration_us;
    int64_t stopping_us; /* until the other threads stood still */
    int64_t stopped_us;  /* how long they stood still, if less than the whole pause */
    int64_t phase_us[PHASE_COUNT];
    int64_t requested_bytes;
    int64_t allocated_bytes; /* since the previous pause */
    int64_t used_before, heap_before;
    int64_t used_after, heap_after; /* after the last collection */
    int64_t resident_bytes;         /* of the whole process, just after the pause */
    int64_t moved_objects, moved_bytes;
    const char *stack;       /* or NULL */
    const char *reason;      /* the wrapped function, or J9's word for the cause, or NULL */
    int64_t resident_before; /* wrapped functions only */
    int64_t serial;          /* the last id that it took from a counter of the whole heap */
    uint8_t cause, scope;
    uint8_t before_accuracy, after_accuracy, requested_accuracy, allocated_accuracy;
    bool compaction_prevented;
    bool excessive;   /* the collector warned of excessive activity */
    bool follows_gap; /* pauses are missing from the log before this one */
};

/* Only a global collection tells what is live. */
static inline int64_t pause_live_bytes(const struct pause *pause) {
    return pause->scope == SCOPE_GLOBAL ? pause->used_after : UNKNOWN;
}

static inline bool pause_compacted(const struct pause *pause) {
    return pause->moved_bytes != UNKNOWN ||
           (pause->phase_us[PHASE_COMPACT] > 0 && !pause->compaction_prevented);
}

static inline int64_t pause_end_us(const struct pause *pause) {
    return pause->start_us + pause->duration_us;
}

struct incident {
    enum incident_kind kind;
    int64_t time_us;
    /* The new heap size, nothing, the bytes requested, the microseconds spent, the stanzas lost. */
    int64_t amount;
    int64_t old_size;            /* resizes only */
    const char *details, *stack; /* or NULL */
};

struct setting {
    const char *name, *value;
};

struct heap {
    /* "mcheap", "libgc", "wrap", "j9", a reporter's own name, or NULL if the log does not say. */
    const char *collector;
    const char *version, *policy, *program; /* or NULL */
    int64_t pid, parent_pid;
    int64_t number;   /* within its process; J9's runs are numbered within the log */
    int64_t epoch_us; /* Unix time when the heap's clock read 0; J9's local time counts as UTC */
    int64_t initial_bytes, max_bytes;
    struct setting *settings;
    size_t setting_count;

    /* The logs cover this part of the heap's life, less `unlogged_us` for gaps. Never unknown. */
    int64_t from_us, until_us, unlogged_us;
    bool finished;           /* `until_us` is the end of its life */
    bool coarse_starts;      /* the starts of pauses were pieced together from whole seconds */
    int64_t neighbour_bytes; /* the peak sizes of the process's other heaps, added up */

    /* The last readings. */
    int64_t cpu_us, gctap_us, unmapped_bytes;
    int64_t final_resident_bytes; /* from `finished` */

    struct pause *pauses; /* by start, like the incidents */
    size_t pause_count;
    struct incident *incidents;
    size_t incident_count;
};

struct log {
    struct heap **heaps; /* oldest first */
    size_t heap_count;
    size_t damaged; /* stanzas that could not be read */
    struct _xmlDict *strings;
};

struct log *log_new(void);
void log_free(struct log *log);
void heap_free(struct heap *heap);
const char *log_intern(struct log *log, const char *string, size_t length);

/* These start with every measurement unknown. */
struct heap *heap_new(void);
struct pause pause_unknown(void);

/* The value of a setting in effect, by its environment variable, or NULL. */
const char *heap_setting(const struct heap *heap, const char *name);
int64_t heap_peak_bytes(const struct heap *heap);
const struct pause *heap_last_full_collection(const struct heap *heap); /* or NULL */
bool heap_is(const struct heap *heap, const char *collector);

/* "guile (pid 6656), libgc 8.2.2", for the caller to free. */
char *heap_title(const struct heap *heap);

#endif
