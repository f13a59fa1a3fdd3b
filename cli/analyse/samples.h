/* One size through a heap's life, against how much work the program had done. */
#ifndef CLI_SAMPLES_H
#define CLI_SAMPLES_H

#include "model/heap.h"

/* A size at that pause, or UNKNOWN. A sum of pauses is one sample, that of its last. */
typedef int64_t size_fn(const struct pause *pause);

struct sample_point {
    const struct pause *pause;
    double size, progress;
};

/* Allocation is a better clock than time: it does not run while the program waits. Where
 * allocation is unknown, the program's own requests for a full collection are the next best. */
enum progress_clock {
    PROGRESS_IN_BYTES,
    PROGRESS_IN_OBJECTS,
    PROGRESS_IN_COLLECTIONS,
    PROGRESS_IN_NS
};

struct samples {
    struct sample_point *points; /* by progress; to be freed */
    size_t count;
    enum progress_clock clock;
    double end; /* the progress at the last pause, with or without a sample */
};

struct samples samples_of(const struct heap *heap, size_fn *size_at);

/* The bytes, or else the objects, allocated up to each pause, for the caller to free. NULL if the
 * log does not say. */
double *allocation_by_pause(const struct heap *heap);

/* The index of the first pause that starts after that time, or else `last`. */
size_t first_pause_after(const struct heap *heap, size_t last, int64_t ns);

#endif
