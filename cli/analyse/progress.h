/* How far a program had got at any time, for telling the early part of its run from the late. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "model/heap.h"

struct progress {
    const struct heap *heap;
    double *allocated; /* by each pause; NULL if progress is the time. To be freed */
};

/* It goes by allocation where it can, since pauses and a busy machine stretch some parts of a run
 * more than others. `until_ns` ends the part of the run that it must measure well. */
struct progress progress_of(const struct heap *heap, int64_t until_ns);

/* From 0 where the log begins, in no particular unit. */
double progress_at(const struct progress *progress, int64_t time_ns);

/* Whether the time is in the first tenth of the heap's life up to `until_ns`. */
bool is_start_up(const struct progress *progress, int64_t time_ns, int64_t until_ns);

#endif
