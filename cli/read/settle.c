#include "read/settle.h"

#include "common/memory.h"
#include "common/order.h"
#include "common/units.h"

#include <stdlib.h>

static void shift_pause(struct log *log, struct pause *pause, int64_t ns) {
    pause->start_ns += ns;
    if (pause->sum) {
        struct sum sum = *pause->sum;
        sum.first_start_ns += ns;
        sum.end_ns += ns;
        pause->sum = log_keep(log, &sum, 1, sizeof sum);
    }
}

static int64_t since(int64_t epoch_ns, int64_t time_ns) {
    return time_ns > epoch_ns ? time_ns - epoch_ns : 0;
}

/* The pauses of such a log never overlap, though its rounded dates can make it seem so. */
static void leave_wall_clock(struct log *log, struct heap *heap) {
    int64_t epoch = heap->from_ns, previous_end = 0;
    heap->epoch_us = epoch == UNKNOWN ? UNKNOWN : epoch / NS_PER_US;
    for (size_t i = 0; i < heap->pause_count; i++) {
        struct pause *pause = &heap->pauses[i];
        int64_t start = since(epoch, pause_first_start_ns(pause));
        keep_highest(&start, previous_end < TIME_LIMIT_NS ? previous_end : TIME_LIMIT_NS);
        shift_pause(log, pause, start - pause_first_start_ns(pause));
        previous_end = pause_end_ns(pause);
    }
    for (size_t i = 0; i < heap->incident_count; i++)
        heap->incidents[i].time_ns = since(epoch, heap->incidents[i].time_ns);
    for (size_t i = 0; i < heap->table_count; i++)
        heap->tables[i].time_ns = since(epoch, heap->tables[i].time_ns);
    heap->from_ns = 0;
    heap->until_ns = since(epoch, heap->until_ns);
    keep_highest(&heap->until_ns, previous_end);
}

static int compare_pauses(const void *left, const void *right) {
    const struct pause *a = left, *b = right;
    ORDER_BY(a->start_ns, b->start_ns);
    ORDER_BY(b->duration_ns, a->duration_ns); /* a call comes before those that it makes */
    ORDER_BY(a->serial, b->serial);
    return 0;
}

int compare_incidents(const void *left, const void *right) {
    const struct incident *a = left, *b = right;
    ORDER_BY(a->time_ns, b->time_ns);
    ORDER_BY(a->kind, b->kind);
    ORDER_BY(a->code, b->code);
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

static int compare_first_starts(const void *left, const void *right) {
    const struct pause *a = *(struct pause *const *)left, *b = *(struct pause *const *)right;
    ORDER_BY(pause_first_start_ns(a), pause_first_start_ns(b));
    ORDER_BY(a, b);
    return 0;
}

/* Time in which pauses went unlogged would make the program look less paused than it was.
 *
 * Where sums have ids of their own, one missing file shows both in those and in the ids of the long
 * pauses, and must count once. The sums then tell best what is missing: all the time since the
 * previous sum, but for the long pauses in it. */
static void exclude_gaps(struct heap *heap, struct pause *const *by_first_start) {
    int64_t covered = 0, summed_until = 0, accounted_since_sum = 0;
    bool sums_skipped = false;   /* since the previous long pause */
    bool pauses_skipped = false; /* since the previous sum */
    for (size_t i = 0; i < heap->pause_count; i++) {
        struct pause *pause = by_first_start[i];
        bool is_sum = pause->sum && heap->clock == HEAP_CLOCK_UPTIME;
        int64_t start = pause_first_start_ns(pause);
        if (!is_sum && sums_skipped)
            pause->follows_gap = false;
        if (pause->follows_gap) {
            int64_t missing = is_sum ? since(accounted_since_sum, since(summed_until, start))
                                     : since(covered, start);
            add_known(i == 0 ? &heap->from_ns : &heap->unlogged_ns, missing);
            add_known(&accounted_since_sum, missing);
        }
        keep_highest(&covered, pause_end_ns(pause));
        if (is_sum) {
            pause->follows_gap &= !pauses_skipped;
            sums_skipped |= pause->follows_gap;
            pauses_skipped = false;
            keep_highest(&summed_until, pause_end_ns(pause));
            accounted_since_sum = 0;
        } else {
            pauses_skipped |= pause->follows_gap;
            sums_skipped = false;
            add_known(&accounted_since_sum, start >= summed_until ? pause->duration_ns : 0);
        }
    }
}

static void settle_gaps(struct heap *heap) {
    size_t first_gap = 0;
    while (first_gap < heap->pause_count && !heap->pauses[first_gap].follows_gap)
        first_gap++;
    if (first_gap == heap->pause_count)
        return;
    struct pause **pauses = zeroed(heap->pause_count, sizeof(struct pause *));
    for (size_t i = 0; i < heap->pause_count; i++)
        pauses[i] = &heap->pauses[i];
    qsort(pauses, heap->pause_count, sizeof(struct pause *), compare_first_starts);
    exclude_gaps(heap, pauses);
    free(pauses);
}

/* A pause that counts allocation also counts that of the pauses before it which do not. And a sum
 * hides how the used bytes rose and fell within it. */
static bool allocation_needs_estimating(const struct heap *heap) {
    for (size_t i = 0; i < heap->pause_count; i++)
        if (heap->pauses[i].allocated_bytes != UNKNOWN || heap->pauses[i].sum)
            return false;
    return true;
}

/* It is the rise in used bytes between two pauses. */
static void estimate_allocation(struct heap *heap) {
    int64_t used = UNKNOWN;
    for (size_t i = 0; i < heap->pause_count; i++) {
        struct pause *pause = &heap->pauses[i];
        if (pause->follows_gap)
            used = UNKNOWN;
        if (used != UNKNOWN && pause->used_before >= used) {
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
        if (heap->pid == UNKNOWN)
            heap->number = ++runs;
        if (heap->clock == HEAP_CLOCK_WALL)
            leave_wall_clock(log, heap);
        heap->damaged = log->damaged;
        sort_by_time(heap);
        if (heap_is_timed(heap))
            settle_gaps(heap);
        if (allocation_needs_estimating(heap))
            estimate_allocation(heap);
    }
    note_neighbours(log->heaps, log->heap_count);
    if (log->heap_count > 1)
        qsort(log->heaps, log->heap_count, sizeof(struct heap *), compare_heaps);
}
