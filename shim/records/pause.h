/* What a source says of a pause, in terms that fit every collector: plain data, with readings of
 * clock_ns. Strings that it points to last as long as the process. */
#ifndef SHIM_PAUSE_H
#define SHIM_PAUSE_H

#include "base/figure.h"
#include "hooking/stack.h"
#include "settings/signature.h"

#include <stdbool.h>
#include <stddef.h>

enum cause {
    CAUSE_ALLOCATION,
    CAUSE_NURSERY, /* an allocation that failed in a nursery */
    CAUSE_EXPLICIT,
    CAUSE_FINALIZERS, /* registering finalizers forced it */
    CAUSE_RUNTIME,    /* the runtime began it for reasons of its own */
    CAUSE_CALL        /* a wrapped function */
};

enum collection_kind {
    COLLECTION_FULL,    /* what is left is live */
    COLLECTION_PARTIAL, /* what is left is an upper bound */
    COLLECTION_SLICE    /* a part of a collection that is still unfinished */
};

/* Each phase, with its name in the log. */
#define PHASES(X)                 \
    X(PHASE_ROOTS, "roots")       \
    X(PHASE_SCAVENGE, "scavenge") \
    X(PHASE_MARK, "mark")         \
    X(PHASE_SWEEP, "sweep")       \
    X(PHASE_COMPACT, "compact")   \
    X(PHASE_FINALIZE, "finalize")

#define PHASE_CONSTANT(constant, name) constant,
enum phase { PHASES(PHASE_CONSTANT) PHASE_COUNT };

/* The time in each phase, however often it ran. Negative if the clock went backwards. */
struct phase_times {
    bool ran[PHASE_COUNT];
    int64_t ns[PHASE_COUNT];
};

enum accuracy { EXACT, ESTIMATE, UPPER_BOUND };

struct count {
    figure objects, bytes;
};

#define NO_COUNT ((struct count){UNKNOWN, UNKNOWN})

static inline void count_add(struct count *sum, struct count term) {
    figure_add(&sum->objects, term.objects);
    figure_add(&sum->bytes, term.bytes);
}

/* Bytes. An area that the heap lacks, or cannot measure, has an UNKNOWN total. */
struct area {
    figure free, total;
};

/* How full the heap is: in bytes, objects or both. `large` is a part of `main`. */
struct occupancy {
    struct area nursery, main, large;
    figure objects;
    enum accuracy accuracy;
    figure unsized_bytes; /* in use, where the heap has no known size and so no areas */
};

/* That of a heap with a single space. `used` may be unknown only if `total` is. */
static inline struct occupancy occupancy_of(figure used, figure total, enum accuracy accuracy) {
    struct area absent = {UNKNOWN, UNKNOWN};
    return (struct occupancy){absent,   {total - used, total},
                              absent,   UNKNOWN,
                              accuracy, total == UNKNOWN ? used : UNKNOWN};
}

#define NO_OCCUPANCY occupancy_of(UNKNOWN, UNKNOWN, EXACT)

/* Of all its areas together. */
figure occupancy_used_bytes(const struct occupancy *occupancy);
figure occupancy_heap_bytes(const struct occupancy *occupancy);

/* Why the pause came. */
struct trigger {
    enum cause cause;
    const char *reason; /* the collector's own word for it, or NULL */
    figure requested_bytes;
    enum accuracy requested_accuracy;
};

static inline struct trigger trigger_of(enum cause cause, const char *reason) {
    return (struct trigger){cause, reason, UNKNOWN, EXACT};
}

/* What became of the program's other threads. */
struct stop {
    figure stopping_ns;  /* from the request to stop until the last had stopped */
    figure mean_idle_ns; /* how long the others waited for that one */
    figure stopped_ns;   /* from the request until they ran again, if that is not the whole pause */
    figure threads, last_thread_id;
    char last_thread_name[64];
};

#define NO_STOP ((struct stop){UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, ""})

/* What a pause adds to the heap's totals. */
enum total {
    TOTAL_ALLOCATED, /* since the previous pause, like the next two */
    TOTAL_BUFFERS,   /* thread-local buffers handed out, counted as objects */
    TOTAL_OUTSIDE_BUFFERS,
    TOTAL_PROMOTED,
    TOTAL_FREED,
    TOTAL_UNCOLLECTABLE,
    TOTAL_MOVED, /* by compaction */
    TOTAL_COUNT
};

/* What one collection, or slice, did. */
struct outcome {
    enum collection_kind kind;
    figure generation; /* the oldest that it collected, where the collector numbers them */
    bool in_nursery;   /* it emptied a space that is set aside for young objects */
    bool can_compact;  /* so no compaction means no time, not an unknown time */
    struct occupancy after;
    struct count kept_young, promoted;
    uint64_t weak_cleared, finalizers_queued, mark_stack_overflows;
};

static inline struct outcome outcome_of(enum collection_kind kind, struct occupancy after) {
    return (struct outcome){kind, UNKNOWN, .after = after, NO_COUNT, NO_COUNT};
}

struct collection {
    uint64_t start_ns, end_ns, own_ns;
    struct phase_times phases;
    struct outcome outcome;
};

/* Why a collector resized, compacted, or collected more than its nursery. */
enum motive {
    MOTIVE_UNKNOWN,
    MOTIVE_REQUEST, /* to meet an allocation */
    MOTIVE_EXPLICIT,
    MOTIVE_STRESS,
    MOTIVE_LITTLE_FREE,
    MOTIVE_MUCH_FREE,
    MOTIVE_OLD_SPACE_FULL,
    MOTIVE_CRITICAL_REGION,
    MOTIVE_NURSERY_COLLECTION_LIMIT,
    MOTIVE_EXTERNAL_MEMORY,
    MOTIVE_HIGH_SURVIVAL,
    MOTIVE_COUNT
};

enum step_kind {
    STEP_COMPACTION,
    STEP_COMPACTION_PREVENTED,
    STEP_GROWTH,
    STEP_SHRINKING,
    STEP_ESCALATION, /* a full collection takes over from a nursery collection */
    STEP_EXCESSIVE,  /* the collector finds that it runs too much */
};

/* Something else that the collector did within a pause. Repeats in one stretch are added up. */
struct step {
    enum step_kind kind;
    enum motive motive;
    /* 0 is before the first collection, 1 within it, 2 after it, 3 within the second, and so on. */
    unsigned stretch;
    struct count amount; /* what was moved, or the bytes by which the heap changed */
    figure new_heap_bytes, duration_ns;
};

struct call_value {
    const char *type;
    char text[32];
};

/* One call of a wrapped function. */
struct call {
    struct call_value result, arguments[CALL_ARGUMENTS_MAX]; /* a void result has no text */
    size_t argument_count;
    figure resident_before, resident_after;
};

enum { PAUSE_COLLECTIONS_MAX = 16 };

struct pause {
    uint64_t start_ns, end_ns;
    uint64_t own_ns; /* gctap's time in between, which is no part of the pause */
    struct trigger trigger;
    struct stop stop;
    struct occupancy before, after;
    struct count totals[TOTAL_COUNT];
    figure concurrent_ns; /* the collector's work beside the program, since the previous pause */
    figure unmapped_bytes;
    figure occupied_bytes; /* afterwards, in blocks that hold at least one object */
    struct phase_times phases;
    const struct collection *collections;
    size_t collection_count;
    const struct step *steps;
    size_t step_count;
    const struct call *call;   /* or NULL */
    const struct stack *stack; /* the language's own, in place of the native one; or NULL */
};

/* Makes every figure unknown. */
void pause_start(struct pause *pause, struct trigger trigger, uint64_t ns);

/* Negative if the clock went backwards. */
static inline int64_t pause_duration_ns(const struct pause *pause) {
    return (int64_t)(pause->end_ns - pause->start_ns - pause->own_ns);
}

/* Of its own time, what this heap is to be charged with. Within a wrapped call, gctap only logs
 * other pauses, which are charged already. */
static inline uint64_t pause_own_share_ns(const struct pause *pause) {
    return pause->call ? 0 : pause->own_ns;
}

#endif
