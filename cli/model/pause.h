/* A stretch in which the program could not run, or the sum of many short ones. */
#ifndef CLI_PAUSE_H
#define CLI_PAUSE_H

#include "model/measurement.h"

enum cause {
    CAUSE_ALLOCATION,
    CAUSE_NURSERY, /* an allocation that failed in a nursery */
    CAUSE_EXPLICIT,
    CAUSE_CONCURRENT, /* the stopped part of a concurrent cycle */
    CAUSE_FINALIZERS, /* registering finalizers forced it */
    CAUSE_RUNTIME,    /* the runtime began it for its own reasons */
    CAUSE_CALL,       /* a wrapped function */
    CAUSE_OTHER,
    CAUSE_UNKNOWN, /* the log does not tell causes apart, so it may be any of the above */
    CAUSE_COUNT
};
extern const char *const cause_names[CAUSE_COUNT];

/* What a pause did, from least to most. */
enum collection {
    COLLECTION_NONE,
    COLLECTION_SLICE,   /* a part of an unfinished collection, and so no collection yet */
    COLLECTION_PARTIAL, /* of young objects, or with old marks kept: what is left may be dead */
    COLLECTION_FULL,    /* what is left is live */
    COLLECTION_COUNT
};
extern const char *const collection_names[COLLECTION_COUNT]; /* NULL for COLLECTION_NONE */

/* A named part of a pause. Any name will do; reports have a fixed place for these four. */
#define PHASE_MARK "mark"
#define PHASE_SWEEP "sweep"
#define PHASE_COMPACT "compact"
#define PHASE_SCAVENGE "scavenge"
enum { MOST_PHASES = 32 };

struct phase {
    const char *name;
    int64_t ns;
};

/* `count` pauses lasted at least `from_ns`, and less than `below_ns`. */
struct bin {
    int64_t from_ns, below_ns, count;
};

/* What is known only of a sum: pauses too short to be logged one by one, alike in cause, reason,
 * collection and generation. Other pauses, whole or summed, may lie between them in time. */
struct sum {
    int64_t count; /* 1 or more */
    int64_t first_start_ns,
        end_ns; /* never unknown; the `start_ns` of its pause lies between them */
    int64_t min_ns, max_ns, max_stopping_ns;
    int64_t peak_used_after, peak_objects_after, peak_heap;
    int64_t compactions;    /* how many of the pauses compacted */
    const struct bin *bins; /* ascending. If there are any, their counts add up to `count` */
    size_t bin_count;
    uint8_t total_accuracy, max_accuracy; /* of its pause's `duration_ns`, and of `max_ns` */
};

/* In a sum, the members marked "total" are added up over its pauses, `threads` is the most, and
 * the others are those of its last pause. So a loop that adds up totals or follows sizes through
 * time need not tell the two apart, while one that counts must ask pauses_in. */
struct pause {
    int64_t start_ns;      /* on the heap's clock; never unknown */
    int64_t duration_ns;   /* total; never unknown. It includes the time to stop threads */
    int64_t stopping_ns;   /* total: until the other threads stood still */
    int64_t stopped_ns;    /* total: how long they stood still, if less than the whole pause */
    int64_t threads;       /* how many other threads were stopped */
    int64_t concurrent_ns; /* total: the collector's work beside the program since the last pause */
    int64_t generation;    /* the oldest that was collected; 0 is the youngest */

    int64_t requested_bytes;
    int64_t allocated_bytes, allocated_objects; /* total: since the previous pause */
    int64_t promoted_bytes, promoted_objects;   /* total: became old in this pause */
    int64_t used_before, heap_before, objects_before;
    int64_t used_after, heap_after, objects_after; /* after the last collection */
    int64_t freed_objects, uncollectable_objects;  /* total */
    int64_t moved_objects, moved_bytes;            /* total: by compaction */
    int64_t occupied_bytes;            /* afterwards, in blocks that hold at least one object */
    int64_t virtual_bytes, data_bytes; /* of the process, as ulimit -v and -d count */
    int64_t resident_before;           /* of the whole process; wrapped functions only */
    int64_t resident_bytes;            /* of the whole process, just after the pause */

    int64_t serial;     /* for readers: the last id that it took from a counter of the heap */
    const char *stack;  /* or NULL */
    const char *reason; /* the wrapped function, or the collector's word for the cause, or NULL */
    const char *last_thread; /* the last to stop, if that took long; or NULL */
    const struct sum *sum;   /* NULL for a single pause */
    struct phase *phases;    /* totals; each name once, in the order in which they first ran */
    uint8_t phase_count;
    uint8_t collections[COLLECTION_COUNT]; /* how many of each kind one pause held */
    uint8_t cause;
    uint8_t before_accuracy, after_accuracy, requested_accuracy, allocated_accuracy;
    bool compaction_prevented;
    bool excessive;      /* the collector warned of excessive activity */
    bool follows_gap;    /* pauses are missing from the log before this one */
    bool follows_damage; /* its file has a damaged stanza between the previous pause and this one */
};

/* These start with every measurement unknown. */
struct pause pause_unknown(void);
struct sum sum_unknown(void);

void pause_add_collection(struct pause *pause, enum collection kind);

/* Adds to the phase of that name, unless `ns` is unknown. `pause->phases` must have room for
 * MOST_PHASES; names that do not fit are added up as "other". */
void pause_add_phase(struct pause *pause, const char *name, int64_t ns);

/* The time in the phase of that name, or UNKNOWN. */
int64_t pause_phase_ns(const struct pause *pause, const char *name);

/* The most that the pause did. */
enum collection pause_collection(const struct pause *pause);

/* How many pauses it stands for, and how many of those compacted. */
static inline int64_t pauses_in(const struct pause *pause) {
    return pause->sum ? pause->sum->count : 1;
}
int64_t compactions_in(const struct pause *pause);

static inline int64_t pause_first_start_ns(const struct pause *pause) {
    return pause->sum ? pause->sum->first_start_ns : pause->start_ns;
}

static inline int64_t pause_end_ns(const struct pause *pause) {
    return pause->sum ? pause->sum->end_ns : pause->start_ns + pause->duration_ns;
}

/* Only a full collection tells what is live. */
static inline int64_t pause_live_bytes(const struct pause *pause) {
    return pause->collections[COLLECTION_FULL] ? pause->used_after : UNKNOWN;
}

static inline int64_t pause_live_objects(const struct pause *pause) {
    return pause->collections[COLLECTION_FULL] ? pause->objects_after : UNKNOWN;
}

/* The same, but of a sum the most that any of its pauses left. */
int64_t pause_peak_live_bytes(const struct pause *pause);
int64_t pause_peak_live_objects(const struct pause *pause);

/* The length of a pause, or of the longest in a sum. */
int64_t pause_longest_ns(const struct pause *pause);

/* Some pauses, added up. It starts zeroed. */
struct tally {
    int64_t count, total_ns, max_ns;
};

void tally_add(struct tally *tally, const struct pause *pause);

#endif
