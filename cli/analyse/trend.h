/* Tells lasting growth from warm-up and from noise. */
#ifndef CLI_TREND_H
#define CLI_TREND_H

#include "model/heap.h"

struct trend {
    bool rising;
    double growth;  /* from the lowest point of the first stretch to that of the last */
    double further; /* what the same slope adds between the last sample and the last pause */
    const struct pause *from, *to; /* the first stretch's lowest point, and the last sample */
};

/* A size at that pause, or UNKNOWN. A sum of pauses is one sample, that of its last. */
typedef int64_t size_fn(const struct pause *pause);

struct trend trend_of(const struct heap *heap, size_fn *size_at);

/* How much of its work the program had done by that pause, from 0 to 1. */
double share_done_by(const struct heap *heap, const struct pause *pause);

/* The pause with a known size that came nearest to that share of the work, or NULL. */
const struct pause *sample_nearest(const struct heap *heap, size_fn *size_at, double share);

#endif
