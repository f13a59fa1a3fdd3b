/* When the program was paused, and how much of any window of time that left to it. */
#ifndef CLI_UTILISATION_H
#define CLI_UTILISATION_H

#include "model/log.h"

/* Pauses that overlap, as wrapped calls can, make one span. */
struct timeline {
    struct span {
        int64_t start_ns, end_ns;
    } * spans;
    size_t count;
    int64_t paused_ns;
};

struct timeline timeline_of(const struct heap *heap);
void timeline_free(struct timeline *timeline);

/* The least share, from 0 to 1, of any window of that length in which the program ran. */
double minimum_utilisation(const struct timeline *timeline, int64_t window_ns);

#endif
