/* Tells lasting growth from warm-up and from noise. */
#ifndef CLI_TREND_H
#define CLI_TREND_H

#include "model/log.h"

struct trend {
    bool rising;
    const struct pause *from, *to; /* the lowest points of the first and last stretch */
    double from_bytes, to_bytes;
    size_t samples; /* that were weighed */
};

/* A size at that pause, or UNKNOWN. */
typedef int64_t size_fn(const struct pause *pause);

struct trend trend_of(const struct heap *heap, size_fn *size_at);

#endif
