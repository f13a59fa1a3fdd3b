/* When the program was paused, and how much of any window of time that left to it. */
#ifndef CLI_UTILISATION_H
#define CLI_UTILISATION_H

#include "model/heap.h"

struct timeline {
    /* Single pauses. Those that overlap, as wrapped calls can, make one span. */
    struct span {
        int64_t start_ns, end_ns;
        int64_t paused_before_ns; /* in all earlier spans */
    } * spans;
    size_t span_count;

    /* The log does not say when summed pauses came, so each sum is spread evenly over the time that
     * the spans leave free between its first pause and its last. Knots are where the density of
     * summed pauses changes, on a clock that stands still during spans. */
    struct knot {
        int64_t free_ns;
        double density; /* from here to the next knot */
        double summed_before_ns;
    } * knots;
    size_t knot_count;

    const struct heap *heap;
    int64_t longest_ns; /* of any pause, single or summed */
    int64_t paused_ns;  /* in spans and sums together */
};

struct timeline timeline_of(const struct heap *heap);
void timeline_free(struct timeline *timeline);

struct utilisation {
    double share; /* from 0 to 1 */
    bool exact;   /* it does not rest on the spreading of sums */
};

/* The least share of any window of that length in which the program ran. */
struct utilisation minimum_utilisation(const struct timeline *timeline, int64_t window_ns);

#endif
