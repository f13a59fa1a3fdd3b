/* Findings about memory that is held after the need for it has passed. */
#include "analyse/findings/evidence.h"

#include "analyse/findings/room.h"
#include "common/text.h"

#include <inttypes.h>

/* The end of a run, in which far less was needed than before. */
struct lull {
    double peak, most_live;
    int64_t collections;
};

/* The last full collections, from pause `first` on, that found at most a quarter of `peak` live. */
static struct lull lull_after(const struct heap *heap, size_t first, double peak) {
    struct lull lull = {.peak = peak};
    for (size_t i = heap->pause_count; i > first; i--) {
        double live = or_nan(pause_peak_live_bytes(&heap->pauses[i - 1]));
        if (live > peak / 4)
            break;
        if (!isnan(live))
            add_known(&lull.collections, pauses_in(&heap->pauses[i - 1]));
        lull.most_live = fmax(lull.most_live, live);
    }
    return lull;
}

/* A peak that came and went between collections was never counted as live. It shows as a heap
 * that grew, was full once, and has hardly been used since. */
static struct lull lull_after_burst(const struct heap *heap, double heap_bytes) {
    for (size_t i = heap->pause_count; i > 0 && heap_bytes > 2 * or_nan(heap->initial_bytes); i--) {
        double used = or_nan(heap->pauses[i - 1].used_before);
        if (used > heap_bytes / 2)
            return lull_after(heap, i - 1, used);
        if (!(used < heap_bytes / 4))
            break;
    }
    return (struct lull){0};
}

struct evidence memory_not_returned(const struct summary *summary) {
    const struct heap *heap = summary->heap;
    const double *figure = summary->figure;
    if (has_found(summary, fragmented_heap)) /* then it cannot be returned */
        return ALL_IS_WELL;
    struct lull lull = lull_after(heap, 0, figure[FIGURE_LIVE_PEAK]);
    bool was_live = lull.collections >= 3 && lull.peak >= 8 * MIB;
    if (!was_live)
        lull = lull_after_burst(heap, figure[FIGURE_HEAP_LAST]);
    /* Without a resident size, a heap at its initial size may never have been touched. */
    double held = fmin(figure[FIGURE_HEAP_LAST], figure[FIGURE_RESIDENT_LAST]);
    bool never_grew = isnan(figure[FIGURE_RESIDENT_LAST]) && held <= or_nan(heap->initial_bytes);
    if (lull.collections < 2 || never_grew ||
        !(held >= lull.peak / 2 && held >= 4 * lull.most_live + 16 * MIB))
        return ALL_IS_WELL;
    struct label peak = was_live ? format_figure(summary, FIGURE_LIVE_PEAK)
                                 : format_marked(UNIT_BYTES, lull.peak, ACCURACY_ESTIMATE);
    return (struct evidence){
        .text = string_format(
            "%s fell from %s to %s and stayed down for %" PRId64 " full collections, yet "
            "the heap is still %s (resident size: %s).",
            was_live ? "Live data" : "The memory in use", peak.text,
            format_figure(summary, FIGURE_LIVE_LAST).text, lull.collections,
            AS_SIZE(figure[FIGURE_HEAP_LAST]), AS_SIZE(figure[FIGURE_RESIDENT_LAST])),
        .advice = ADVICE_MEMORY_NOT_RETURNED,
        .suggested_bytes = round_size(3 * lull.most_live)};
}
