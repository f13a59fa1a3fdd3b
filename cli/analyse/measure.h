/* The steps of summarise. Each fills in some of a summary, whose figures start as NAN and exact. */
#ifndef CLI_MEASURE_H
#define CLI_MEASURE_H

#include "analyse/summary.h"

void measure_pauses(struct summary *summary);    /* how many, how long, and how much of the time */
void measure_memory(struct summary *summary);    /* allocation, sizes and objects */
void measure_breakdown(struct summary *summary); /* by phase, stack and wrapped function */
void mark_cpu_times(struct summary *summary);    /* after those */
void mark_waiting_sums(struct summary *summary); /* after the others */

/* A figure is unknown until one of its terms is known. */
static inline void accumulate(double *figure, int64_t term) {
    if (term != UNKNOWN)
        *figure = (isnan(*figure) ? 0 : *figure) + (double)term;
}

static inline void keep_worse(enum accuracy *kept, enum accuracy accuracy) {
    if (accuracy > *kept)
        *kept = accuracy;
}

static inline void worsen(struct summary *summary, enum figure figure, enum accuracy accuracy) {
    keep_worse(&summary->accuracy[figure], accuracy);
}

#endif
