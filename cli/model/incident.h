/* Something other than a pause that happened to a heap. */
#ifndef CLI_INCIDENT_H
#define CLI_INCIDENT_H

#include "model/measurement.h"

enum incident_kind {
    INCIDENT_RESIZE,
    INCIDENT_WARNING,
    INCIDENT_OUT_OF_MEMORY,
    INCIDENT_ABANDONED, /* a collection was begun and given up */
    INCIDENT_LOST,      /* stanzas could not be written; `count` says how many */
    INCIDENT_DISABLED,  /* collection was off, and `bytes` had been allocated since the last one */
    INCIDENT_KIND_COUNT
};
extern const char *const incident_names[INCIDENT_KIND_COUNT];

/* What it means. Readers give the code, from the collector's prose if they must, and everything
 * after them goes by the code alone. */
enum incident_code {
    CODE_NONE,
    /* Warnings. */
    CODE_LARGE_BLOCK,        /* a block so large that stray words may keep it alive */
    CODE_FINALIZATION_CYCLE, /* finalizable objects that reach each other are never freed */
    CODE_GROWTH_FAILED,      /* the heap could not grow, and the collector carried on */
    CODE_OUT_OF_MEMORY,      /* a request is about to fail */
    CODE_SLOW_TO_STOP,       /* a thread was slow to stop for a pause */
    /* Lack of memory. */
    CODE_START_UP,      /* the collector could not start, and the process exited */
    CODE_NATIVE_MEMORY, /* it was memory outside the heap that ran out */
    CODE_COUNT
};
extern const char *const incident_code_names[CODE_COUNT]; /* NULL for CODE_NONE */

struct incident {
    enum incident_kind kind;
    enum incident_code code;
    int64_t time_ns;
    int64_t count;               /* how many repeats it stands for; never unknown */
    int64_t bytes;               /* the heap's new size, or the size of the request that failed */
    int64_t old_bytes;           /* the heap's size before a resize */
    int64_t duration_ns;         /* spent on the abandoned collections, in all */
    const char *details, *stack; /* of the first repeat, or NULL. For people only */
};

/* One incident with no code, and with every measurement unknown. */
struct incident incident_unknown(enum incident_kind kind);

#endif
