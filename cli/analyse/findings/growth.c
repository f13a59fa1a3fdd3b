/* Findings about memory that keeps growing. */
#include "analyse/findings/evidence.h"

#include "analyse/trend.h"
#include "common/text.h"

static int64_t counted_live_bytes(const struct pause *pause) {
    return pause->after_accuracy == ACCURACY_UPPER_BOUND ? UNKNOWN : pause_live_bytes(pause);
}

/* What a collection of either kind left: at least what was live. */
static int64_t surviving_bytes(const struct pause *pause) {
    return pause_collection(pause) == COLLECTION_PARTIAL ? pause->used_after
                                                         : counted_live_bytes(pause);
}

static bool is_leak_sized(const struct trend *trend) {
    return trend->rising && trend->growth >= fmax(MIB, (double)trend->from->used_after / 20);
}

static const struct pause *partial_before(const struct heap *heap, const struct pause *pause) {
    while (pause > heap->pauses && pause_collection(pause - 1) <= COLLECTION_SLICE)
        pause--;
    return pause > heap->pauses && pause_collection(pause - 1) == COLLECTION_PARTIAL ? pause - 1
                                                                                     : NULL;
}

/* Whether a full collection bears out a trend in survivors. It must come well into the run, free
 * next to nothing, and find clearly more alive than had survived when half as much had been done.
 * That last is proof of growth, since survivors are never fewer than what is live. */
static bool bears_out(const struct heap *heap, const struct pause *full,
                      const struct trend *trend) {
    const struct pause *partial = partial_before(heap, full);
    double live = or_nan(counted_live_bytes(full)), done = share_done_by(heap, full);
    if (!partial || !(live >= 0.98 * or_nan(partial->used_after)) || !(done >= 0.4))
        return false;
    const struct pause *earlier = sample_nearest(heap, surviving_bytes, done / 2);
    return live - (double)surviving_bytes(earlier) >= trend->growth * done / 4;
}

/* A generational heap that leaks collects fully too seldom for a trend. What its partial
 * collections leave includes old garbage, so it stands in for live data only if a full collection
 * bears it out. */
static struct evidence survivors_growing(const struct heap *heap) {
    const struct pause *full = heap_last_full_collection(heap);
    struct trend trend = trend_of(heap, surviving_bytes);
    if (!full || !is_leak_sized(&trend) || !bears_out(heap, full, &trend))
        return ALL_IS_WELL;
    return (struct evidence){
        .advice = ADVICE_LIVE_SET_GROWING,
        .text = string_format("After warm-up, the data that survived collections rose steadily "
                              "from %s to %s in %s. The last full collection, at %s, found that "
                              "nearly all of it was live.",
                              AS_SIZE(trend.from->used_after), AS_SIZE(trend.to->used_after),
                              AS_TIME(trend.to->start_ns - trend.from->start_ns),
                              AS_SIZE(full->used_after))};
}

struct evidence live_set_growing(const struct summary *summary) {
    struct trend trend = trend_of(summary->heap, counted_live_bytes);
    if (!is_leak_sized(&trend))
        return survivors_growing(summary->heap);
    /* Later partial collections cannot count live data, but they put a ceiling on it. */
    const struct pause *last = &summary->heap->pauses[summary->heap->pause_count - 1];
    if (or_nan(last->used_after) < (double)trend.to->used_after + trend.further / 4)
        return ALL_IS_WELL;
    return (struct evidence){
        .advice = ADVICE_LIVE_SET_GROWING,
        .text = string_format("After warm-up, live data rose steadily from %s to %s in %s, and it "
                              "had not levelled off by the last full collection.",
                              AS_SIZE(trend.from->used_after), AS_SIZE(trend.to->used_after),
                              AS_TIME(trend.to->start_ns - trend.from->start_ns))};
}

static int64_t bytes_outside_heap(const struct pause *pause) {
    if (pause->resident_bytes == UNKNOWN || pause->heap_after == UNKNOWN)
        return UNKNOWN;
    return pause->resident_bytes > pause->heap_after ? pause->resident_bytes - pause->heap_after
                                                     : 0;
}

struct evidence growth_outside_heap(const struct summary *summary) {
    struct trend trend = trend_of(summary->heap, bytes_outside_heap);
    if (!trend.rising)
        return ALL_IS_WELL;
    /* A growing heap takes side tables with it, a shrinking one may keep its pages, and the
     * process's other heaps are resident too. */
    double explained = fabs((double)(trend.to->heap_after - trend.from->heap_after)) / 2 +
                       fmax(0, or_nan(summary->heap->neighbour_bytes));
    if (trend.growth < 4 * MIB + explained)
        return ALL_IS_WELL;
    return (struct evidence){
        .advice = ADVICE_GROWTH_OUTSIDE_HEAP,
        .text = string_format(
            "After warm-up, the resident size rose steadily from %s to %s, while the heap "
            "went from %s to %s.",
            AS_SIZE(trend.from->resident_bytes), AS_SIZE(trend.to->resident_bytes),
            AS_SIZE(trend.from->heap_after), AS_SIZE(trend.to->heap_after))};
}
