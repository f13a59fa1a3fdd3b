#include "analyse/progress.h"

#include "analyse/samples.h"
#include "common/memory.h"

#include <stdlib.h>

#define START_UP_SHARE 0.1
#define LEAST_LATE_ALLOCATION 0.2 /* the share that the second half of the time must have */

double progress_at(const struct progress *progress, int64_t time_ns) {
    const struct heap *heap = progress->heap;
    if (!progress->allocated)
        return (double)(time_ns - heap->from_ns);
    size_t next = first_pause_after(heap, heap->pause_count, time_ns);
    double allocated = next > 0 ? progress->allocated[next - 1] : 0;
    if (next == heap->pause_count || !heap->pauses[next].sum)
        return allocated;
    /* The time may be among the pauses of the next sum, which are taken to be evenly spread. */
    int64_t since_ns = pause_first_start_ns(&heap->pauses[next]);
    if (next > 0)
        keep_highest(&since_ns, heap->pauses[next - 1].start_ns);
    if (time_ns <= since_ns)
        return allocated;
    return allocated + (progress->allocated[next] - allocated) * (double)(time_ns - since_ns) /
                           (double)(heap->pauses[next].start_ns - since_ns);
}

/* A collector that does not count allocation still shows it, as the rise in use between pauses.
 * NULL unless the log has both sizes of every pause. */
static double *allocation_from_sizes(const struct heap *heap) {
    double *allocated = zeroed(heap->pause_count, sizeof *allocated), total = 0;
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        double rise = or_nan(pause->used_before) - (i > 0 ? or_nan(pause[-1].used_after) : 0);
        if (isnan(rise) || pause->sum || (i > 0 && pause->follows_gap)) {
            free(allocated);
            return NULL;
        }
        total += fmax(0, rise);
        allocated[i] = total;
    }
    return allocated;
}

/* A program that loads its data and then goes quiet does nearly all of its allocation in start-up.
 * By allocation, the loading would be its whole run, and would look like a leak. */
struct progress progress_of(const struct heap *heap, int64_t until_ns) {
    struct progress progress = {heap, allocation_by_pause(heap)};
    if (!progress.allocated)
        progress.allocated = allocation_from_sizes(heap);
    double all = progress_at(&progress, until_ns);
    double early = progress_at(&progress, heap->from_ns + (until_ns - heap->from_ns) / 2);
    if (all - early <= LEAST_LATE_ALLOCATION * all) {
        free(progress.allocated);
        progress.allocated = NULL;
    }
    return progress;
}

/* What was allocated before the log begins is unknown, so a later part of a log goes by time. */
bool is_start_up(const struct progress *progress, int64_t time_ns, int64_t until_ns) {
    if (progress->heap->from_ns > 0)
        return (double)time_ns < START_UP_SHARE * (double)until_ns;
    return progress_at(progress, time_ns) < START_UP_SHARE * progress_at(progress, until_ns);
}
