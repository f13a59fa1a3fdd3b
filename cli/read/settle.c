/* The last step of reading: what can be worked out only from a whole heap, or from all heaps. */
#include "read/parts.h"

#include "common/order.h"
#include "common/units.h"

#include <stdlib.h>

/* J9's pauses never overlap, though rounded timestamps can make it seem so. */
static void leave_wall_clock(struct heap *heap) {
    int64_t epoch = heap->from_ns, previous_end = 0;
    heap->epoch_us = epoch == UNKNOWN ? UNKNOWN : epoch / NS_PER_US;
    for (size_t i = 0; i < heap->pause_count; i++) {
        struct pause *pause = &heap->pauses[i];
        pause->start_ns -= epoch;
        keep_highest(&pause->start_ns, previous_end < TIME_LIMIT_NS ? previous_end : TIME_LIMIT_NS);
        previous_end = pause_end_ns(pause);
    }
    for (size_t i = 0; i < heap->incident_count; i++) {
        heap->incidents[i].time_ns -= epoch;
        keep_highest(&heap->incidents[i].time_ns, 0);
    }
    heap->from_ns = 0;
    heap->until_ns -= epoch;
    keep_highest(&heap->until_ns, previous_end);
}

static int compare_pauses(const void *left, const void *right) {
    const struct pause *a = left, *b = right;
    ORDER_BY(a->start_ns, b->start_ns);
    ORDER_BY(b->duration_ns, a->duration_ns); /* a call comes before those that it makes */
    ORDER_BY(a->serial, b->serial);
    return 0;
}

static int compare_incidents(const void *left, const void *right) {
    const struct incident *a = left, *b = right;
    ORDER_BY(a->time_ns, b->time_ns);
    return 0;
}

static void sort_by_time(struct heap *heap) {
    size_t sorted = 1;
    while (sorted < heap->pause_count &&
           heap->pauses[sorted - 1].start_ns <= heap->pauses[sorted].start_ns)
        sorted++;
    if (sorted < heap->pause_count)
        qsort(heap->pauses, heap->pause_count, sizeof *heap->pauses, compare_pauses);
    if (heap->incident_count > 1)
        qsort(heap->incidents, heap->incident_count, sizeof *heap->incidents, compare_incidents);
}

/* Time in which pauses went unlogged would make the program look less paused than it was. */
static void exclude_gaps(struct heap *heap) {
    int64_t covered = 0;
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        if (pause->follows_gap && i == 0)
            heap->from_ns = pause->start_ns;
        else if (pause->follows_gap && pause->start_ns > covered)
            heap->unlogged_ns += pause->start_ns - covered;
        keep_highest(&covered, pause_end_ns(pause));
    }
}

/* Where the log does not count allocation, it is the rise in used bytes between two pauses. */
static void estimate_allocation(struct heap *heap) {
    int64_t used = UNKNOWN;
    for (size_t i = 0; i < heap->pause_count; i++) {
        struct pause *pause = &heap->pauses[i];
        if (pause->follows_gap)
            used = UNKNOWN;
        if (pause->allocated_bytes == UNKNOWN && used != UNKNOWN && pause->used_before >= used) {
            pause->allocated_bytes = pause->used_before - used;
            pause->allocated_accuracy = ACCURACY_ESTIMATE;
        }
        keep_latest(&used, pause->used_after);
    }
}

/* The heaps of one process are next to each other. */
static void note_neighbours(struct heap **heaps, size_t count) {
    for (size_t first = 0, end; first < count; first = end) {
        int64_t all = 0;
        for (end = first; end < count && heaps[end]->pid == heaps[first]->pid; end++)
            add_known(&all, heap_peak_bytes(heaps[end]));
        for (size_t i = first; i < end && heaps[i]->pid != UNKNOWN; i++) {
            int64_t own = heap_peak_bytes(heaps[i]);
            heaps[i]->neighbour_bytes = all - (own == UNKNOWN ? 0 : own);
        }
    }
}

static int compare_heaps(const void *left, const void *right) {
    const struct heap *a = *(struct heap *const *)left, *b = *(struct heap *const *)right;
    ORDER_BY(a->epoch_us, b->epoch_us);
    ORDER_BY(a->pid, b->pid);
    ORDER_BY(a->number, b->number);
    return 0;
}

void log_settle(struct log *log) {
    int64_t runs = 0;
    for (size_t i = 0; i < log->heap_count; i++) {
        struct heap *heap = log->heaps[i];
        if (heap->clock == HEAP_CLOCK_WALL) {
            leave_wall_clock(heap);
            heap->number = ++runs;
        }
        sort_by_time(heap);
        exclude_gaps(heap);
        estimate_allocation(heap);
    }
    note_neighbours(log->heaps, log->heap_count);
    qsort(log->heaps, log->heap_count, sizeof(struct heap *), compare_heaps);
}
