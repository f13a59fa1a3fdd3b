/* Findings about memory that keeps growing. */
#include "analyse/findings/evidence.h"

#include "analyse/leak_words.h"
#include "common/text.h"

struct evidence live_set_growing(const struct summary *summary) {
    if (!is_leaking(&summary->live))
        return ALL_IS_WELL;
    return (struct evidence){.text = with_culprit(&summary->leaks, summary->live_text),
                             .advice = ADVICE_LIVE_SET_GROWING,
                             .more_advice = how_to_find_culprit(&summary->leaks, summary->heap)};
}

static int64_t bytes_outside_heap(const struct pause *pause) {
    if (pause->resident_bytes == UNKNOWN || pause->heap_after == UNKNOWN)
        return UNKNOWN;
    return pause->resident_bytes > pause->heap_after ? pause->resident_bytes - pause->heap_after
                                                     : 0;
}

/* How far the heap's largest size lay above its smallest. */
static double heap_swing(const struct pause *from, const struct pause *to) {
    double least = INFINITY, most = 0;
    for (const struct pause *each = from; each <= to; each++) {
        least = fmin(least, or_nan(each->heap_after));
        most = fmax(most, or_nan(each->heap_after));
    }
    return most - least;
}

static int64_t resident_bytes(const struct pause *pause) {
    return pause->resident_bytes;
}

/* For a collector that counts only objects. The margin is for a heap that takes more pages for the
 * same objects, as one does while it settles. */
static struct evidence growth_beside_objects(const struct summary *summary) {
    const struct heap *heap = summary->heap;
    struct trend trend = trend_of(heap, resident_bytes);
    if (trend.course != COURSE_GROWING ||
        trend_growth(&trend) < 16 * MIB + fmax(0, or_nan(heap->neighbour_bytes)))
        return ALL_IS_WELL;
    return (struct evidence){
        .advice = ADVICE_GROWTH_OUTSIDE_HEAP,
        .text = string_format("After start-up, the resident size rose steadily from %s to %s, "
                              "while the number of objects stayed level.",
                              AS_SIZE(trend.from.size), AS_SIZE(trend.to.size))};
}

/* Whether the process grew steadily, by more than its heap explains. */
static bool grew_outside(const struct heap *heap, const struct trend *trend) {
    if (trend->course != COURSE_GROWING)
        return false;
    /* A growing heap takes side tables with it, a shrinking one may keep its pages, and the
     * process's other heaps are resident too. */
    double explained =
        heap_swing(trend->from.pause, trend->to.pause) / 2 + fmax(0, or_nan(heap->neighbour_bytes));
    return trend_growth(trend) >= 4 * MIB + explained;
}

/* A program that builds its data in the heap mostly builds some beside it. */
static bool is_part_of_building(const struct summary *summary, const struct trend *trend) {
    return summary->live.building && is_brief(summary->heap, trend);
}

struct evidence growth_outside_heap(const struct summary *summary) {
    if (summary->live.unit == UNIT_COUNT && isnan(summary->figure[FIGURE_HEAP_PEAK]))
        return summary->live.trend.course == COURSE_LEVEL ? growth_beside_objects(summary)
                                                          : ALL_IS_WELL;
    struct trend trend = trend_of(summary->heap, bytes_outside_heap);
    if (!grew_outside(summary->heap, &trend) || is_part_of_building(summary, &trend))
        return ALL_IS_WELL;
    const struct pause *from = trend.from.pause, *to = trend.to.pause;
    return (struct evidence){
        .advice = ADVICE_GROWTH_OUTSIDE_HEAP,
        .text = string_format(
            "After start-up, the resident size rose steadily from %s to %s, while the heap "
            "went from %s to %s.",
            AS_SIZE(from->resident_bytes), AS_SIZE(to->resident_bytes), AS_SIZE(from->heap_after),
            AS_SIZE(to->heap_after))};
}

char *building_outside_heap(const struct summary *summary) {
    if (!summary->live.building)
        return NULL;
    struct trend trend = trend_of(summary->heap, bytes_outside_heap);
    if (!grew_outside(summary->heap, &trend) || !is_part_of_building(summary, &trend))
        return NULL;
    return string_format("Memory outside the heap rose too, from %s to %s. That may be part of the "
                         "building or a leak, and a longer run would settle that too.",
                         AS_SIZE(trend.from.size), AS_SIZE(trend.to.size));
}
