#include "analyse/utilisation.h"

#include "common/memory.h"
#include "common/order.h"

#include <stdlib.h>

static void add_spans(struct timeline *timeline) {
    const struct heap *heap = timeline->heap;
    struct span *spans = timeline->spans = zeroed(heap->pause_count, sizeof *spans);
    size_t count = 0;
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        if (pauses_in(pause) > 1)
            continue;
        int64_t end_ns = pause->start_ns + pause->duration_ns;
        if (count > 0 && pause->start_ns <= spans[count - 1].end_ns)
            keep_highest(&spans[count - 1].end_ns, end_ns);
        else
            spans[count++] = (struct span){pause->start_ns, end_ns, 0};
    }
    for (size_t i = 0; i < count; i++) {
        spans[i].paused_before_ns = timeline->paused_ns;
        timeline->paused_ns += spans[i].end_ns - spans[i].start_ns;
    }
    timeline->span_count = count;
}

/* How many items of a sorted array, each of which begins with an int64_t, begin with less than
 * `key`. */
static size_t count_below(const void *items, size_t count, size_t size, int64_t key) {
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (*(const int64_t *)((const char *)items + middle * size) < key)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

static int64_t in_spans_before(const struct timeline *timeline, int64_t time_ns) {
    size_t begun = count_below(timeline->spans, timeline->span_count, sizeof(struct span), time_ns);
    if (begun == 0)
        return 0;
    const struct span *last = &timeline->spans[begun - 1];
    return last->paused_before_ns +
           ((time_ns < last->end_ns ? time_ns : last->end_ns) - last->start_ns);
}

static int64_t free_time_at(const struct timeline *timeline, int64_t time_ns) {
    return time_ns - in_spans_before(timeline, time_ns);
}

static double summed_up_to(const struct knot *knot, int64_t free_ns) {
    return knot->summed_before_ns + knot->density * (double)(free_ns - knot->free_ns);
}

static double in_sums_before(const struct timeline *timeline, int64_t time_ns) {
    int64_t free_ns = free_time_at(timeline, time_ns);
    size_t passed =
        count_below(timeline->knots, timeline->knot_count, sizeof(struct knot), free_ns);
    return passed == 0 ? 0 : summed_up_to(&timeline->knots[passed - 1], free_ns);
}

static int compare_knots(const void *left, const void *right) {
    const struct knot *a = left, *b = right;
    ORDER_BY(a->free_ns, b->free_ns);
    return 0;
}

/* Each knot first holds the change in density, and then the density itself. */
static void add_knots(struct timeline *timeline) {
    const struct heap *heap = timeline->heap;
    struct knot *knots = NULL;
    size_t count = 0;
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        if (pauses_in(pause) == 1)
            continue;
        int64_t from = free_time_at(timeline, pause_first_start_ns(pause));
        int64_t to = free_time_at(timeline, pause_end_ns(pause));
        keep_highest(&to, from + 1);
        double density = (double)pause->duration_ns / (double)(to - from);
        APPEND(knots, count, ((struct knot){from, density, 0}));
        APPEND(knots, count, ((struct knot){to, -density, 0}));
        add_known(&timeline->paused_ns, pause->duration_ns);
    }
    if (!knots)
        return;
    qsort(knots, count, sizeof *knots, compare_knots);
    for (size_t i = 1; i < count; i++) {
        knots[i].summed_before_ns = summed_up_to(&knots[i - 1], knots[i].free_ns);
        knots[i].density += knots[i - 1].density;
    }
    timeline->knots = knots;
    timeline->knot_count = count;
}

struct timeline timeline_of(const struct heap *heap) {
    struct timeline timeline = {.heap = heap, .longest_ns = heap_tally(heap).max_ns};
    add_spans(&timeline);
    add_knots(&timeline);
    return timeline;
}

void timeline_free(struct timeline *timeline) {
    free(timeline->spans);
    free(timeline->knots);
}

/* Any window can slide until it starts with a span and hold no less paused time, so only those
 * windows need measuring. Spans from `first` to before `next` begin within the window. */
static int64_t most_in_spans(const struct timeline *timeline, int64_t window_ns) {
    const struct span *spans = timeline->spans;
    int64_t worst = 0, paused = 0;
    for (size_t first = 0, next = 0; first < timeline->span_count; first++) {
        int64_t end = spans[first].start_ns + window_ns;
        for (; next < timeline->span_count && spans[next].start_ns < end; next++)
            paused += spans[next].end_ns - spans[next].start_ns;
        int64_t beyond = spans[next - 1].end_ns - end;
        keep_highest(&worst, paused - (beyond > 0 ? beyond : 0));
        paused -= spans[first].end_ns - spans[first].start_ns;
    }
    return worst;
}

static double paused_within(const struct timeline *timeline, int64_t from_ns, int64_t window_ns) {
    int64_t to_ns = from_ns + window_ns;
    return (double)(in_spans_before(timeline, to_ns) - in_spans_before(timeline, from_ns)) +
           in_sums_before(timeline, to_ns) - in_sums_before(timeline, from_ns);
}

/* The worst window starts where a pause or a sum does, or ends where one does. Spreading hides a
 * sum's longest pause, but some window must hold that too. */
static double most_with_sums(const struct timeline *timeline, int64_t window_ns) {
    double worst = (double)timeline->longest_ns;
    for (size_t i = 0; i < timeline->heap->pause_count; i++) {
        const struct pause *pause = &timeline->heap->pauses[i];
        worst = fmax(worst, paused_within(timeline, pause_first_start_ns(pause), window_ns));
        worst = fmax(worst, paused_within(timeline, pause_end_ns(pause) - window_ns, window_ns));
    }
    return fmin(worst, (double)window_ns);
}

struct utilisation minimum_utilisation(const struct timeline *timeline, int64_t window_ns) {
    if (timeline->longest_ns >= window_ns)
        return (struct utilisation){0, true};
    int64_t in_spans = most_in_spans(timeline, window_ns);
    bool exact = timeline->knot_count == 0 || in_spans == window_ns;
    double worst = exact ? (double)in_spans : most_with_sums(timeline, window_ns);
    return (struct utilisation){((double)window_ns - worst) / (double)window_ns, exact};
}
