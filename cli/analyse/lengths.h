/* How long pauses were, where some are known only through the histograms of sums. */
#ifndef CLI_LENGTHS_H
#define CLI_LENGTHS_H

#include "model/heap.h"

/* `count` pauses, each from `least_ns` to `most_ns` long, both included. */
struct length_range {
    int64_t least_ns, typical_ns, most_ns, count;
};

/* A single pause is one range, of its own length, and a sum has one for each bin. */
size_t length_range_count(const struct pause *pause);
struct length_range length_range_at(const struct pause *pause, size_t index);

struct percentile {
    int percent;
    int64_t ns;
    bool exact; /* it would be the same wherever in their bins the summed pauses lay */
};

/* Fills in each for its `percent`, by nearest rank. The heap must have a pause. */
void find_percentiles(const struct heap *heap, struct percentile *percentiles, size_t count);

#endif
