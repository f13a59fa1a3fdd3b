/* Tells steady growth from noise, steps, saw teeth and the slowing rise of a cache that fills. */
#ifndef CLI_STEADINESS_H
#define CLI_STEADINESS_H

#include "analyse/samples.h"

/* Samples in a row, from `first` to `last`, both included. */
struct window {
    const struct sample_point *first, *last;
};

static inline size_t window_count(struct window window) {
    return (size_t)(window.last - window.first) + 1;
}

const struct sample_point *lowest_in(struct window window);
const struct sample_point *highest_in(struct window window);

/* The greatest drop from any sample to a later one. */
double largest_fall(struct window window);

/* The rise for each unit of progress that is usual in the window. A single jump does not move it.
 */
double usual_slope(struct window window);

/* Whether the lowest point of each stretch lies above that of the one before, and the last more
 * than `margin` above the first. That proves no growth, but rules out calling the size level. */
bool floors_climb(struct window window, double margin);

/* The lowest sample of the window's first stretch if the size rises steadily from there to the end;
 * or NULL. `noise` is how far the size is known to fall by itself. It takes five samples or more.
 */
const struct sample_point *steady_rise(struct window window, double noise);

#endif
