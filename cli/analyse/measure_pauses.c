#include "analyse/measure.h"

#include "analyse/lengths.h"
#include "analyse/utilisation.h"
#include "common/memory.h"

static void count_pauses(struct summary *summary) {
    const struct heap *heap = summary->heap;
    double *figure = summary->figure;
    figure[FIGURE_PAUSES] = figure[FIGURE_SUMMED] = figure[FIGURE_TOTAL] = 0;
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        accumulate(&figure[FIGURE_PAUSES], pauses_in(pause));
        accumulate(&figure[FIGURE_TOTAL], pause->duration_ns);
        if (pause->sum)
            accumulate(&figure[FIGURE_SUMMED], pauses_in(pause));
        tally_add(&summary->by_cause[pause->cause], pause);
        summary->gaps += pause->follows_gap;
        if (pause->duration_ns % NS_PER_US != 0)
            summary->resolution_ns = 1;
    }
    if (summary->by_cause[CAUSE_UNKNOWN].count == 0)
        figure[FIGURE_EXPLICIT] = (double)summary->by_cause[CAUSE_EXPLICIT].count;
}

static void count_collections(struct summary *summary) {
    const struct heap *heap = summary->heap;
    double *figure = summary->figure;
    bool covers_start = heap->from_ns == 0; /* each file of a rotated set repeats the counts */
    figure[FIGURE_FULL] = covers_start ? (double)heap->earlier_full : 0;
    figure[FIGURE_PARTIAL] = covers_start ? (double)heap->earlier_partial : 0;
    figure[FIGURE_EARLIER] = figure[FIGURE_FULL] + figure[FIGURE_PARTIAL];
    figure[FIGURE_FULL] += (double)heap->unfinished_full;
    figure[FIGURE_SLICES] = 0;
    figure[FIGURE_COMPACTIONS] = figure[FIGURE_PREVENTED] = 0;
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        double count = (double)pauses_in(pause);
        figure[FIGURE_FULL] += count * pause->collections[COLLECTION_FULL];
        figure[FIGURE_PARTIAL] += count * pause->collections[COLLECTION_PARTIAL];
        figure[FIGURE_SLICES] += count * pause->collections[COLLECTION_SLICE];
        figure[FIGURE_PREVENTED] += count * pause->compaction_prevented;
        accumulate(&figure[FIGURE_COMPACTIONS], compactions_in(pause));
        accumulate(&figure[FIGURE_CONCURRENT], pause->concurrent_ns);
    }
    accumulate(&figure[FIGURE_CONCURRENT], heap->final_concurrent_ns);
    /* Nothing tells what a wrapped function did. */
    if (summary->by_cause[CAUSE_CALL].count > 0)
        figure[FIGURE_FULL] = figure[FIGURE_PARTIAL] = figure[FIGURE_SLICES] = NAN;
}

/* Raises a maximum to the longest of a pause's parts, which add up to `total_ns`. The mean stands
 * in where a sum does not give its longest. */
static void note_longest(struct summary *summary, enum figure maximum, const struct pause *pause,
                         int64_t total_ns, int64_t longest_in_sum_ns) {
    if (total_ns == UNKNOWN)
        return;
    int64_t longest_ns = total_ns / pauses_in(pause);
    if (longest_in_sum_ns != UNKNOWN)
        longest_ns = longest_in_sum_ns;
    else if (pauses_in(pause) > 1 && total_ns > 0)
        worsen(summary, maximum, ACCURACY_ESTIMATE);
    summary->figure[maximum] = fmax(summary->figure[maximum], (double)longest_ns);
}

static void measure_lengths(struct summary *summary) {
    const struct heap *heap = summary->heap;
    double *figure = summary->figure;
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        const struct sum *sum = pause->sum;
        note_longest(summary, FIGURE_MAX, pause, pause->duration_ns, sum ? sum->max_ns : UNKNOWN);
        note_longest(summary, FIGURE_STOPPING_MAX, pause, pause->stopping_ns,
                     sum ? sum->max_stopping_ns : UNKNOWN);
        accumulate(&figure[FIGURE_STOPPING], pause->stopping_ns);
        if (sum) {
            worsen(summary, FIGURE_TOTAL, sum->total_accuracy);
            worsen(summary, FIGURE_MEAN, sum->total_accuracy);
            worsen(summary, FIGURE_PAUSED, sum->total_accuracy);
            if (pause->stopping_ns > 0)
                worsen(summary, FIGURE_STOPPING, sum->total_accuracy);
        }
    }
    for (size_t i = 0; i < heap->pause_count; i++)
        if (heap->pauses[i].sum && (double)heap->pauses[i].sum->max_ns == figure[FIGURE_MAX])
            worsen(summary, FIGURE_MAX, heap->pauses[i].sum->max_accuracy);
    figure[FIGURE_MEAN] = figure[FIGURE_TOTAL] / figure[FIGURE_PAUSES];
    struct percentile percentiles[] = {{.percent = 50}, {.percent = 90}, {.percent = 99}};
    find_percentiles(heap, percentiles, COUNT_OF(percentiles));
    for (enum figure each = FIGURE_P50; each <= FIGURE_P99; each++) {
        figure[each] = or_nan(percentiles[each - FIGURE_P50].ns);
        if (!percentiles[each - FIGURE_P50].exact)
            worsen(summary, each, ACCURACY_ESTIMATE);
    }
}

/* Wrapped calls can overlap, and a sum does not say by how much. */
static bool has_summed_calls(const struct heap *heap) {
    for (size_t i = 0; i < heap->pause_count; i++)
        if (heap->pauses[i].cause == CAUSE_CALL && pauses_in(&heap->pauses[i]) > 1)
            return true;
    return false;
}

static void measure_shares(struct summary *summary, const struct timeline *timeline,
                           int64_t elapsed_ns) {
    double *figure = summary->figure;
    figure[FIGURE_ELAPSED] = (double)elapsed_ns;
    figure[FIGURE_PAUSED] = 100 * (double)timeline->paused_ns / (double)elapsed_ns;
    if (has_summed_calls(summary->heap))
        worsen(summary, FIGURE_PAUSED, ACCURACY_ESTIMATE);
    int64_t window_ns = NS_PER_MS;
    for (enum figure each = FIGURE_MMU_1MS; each <= FIGURE_MMU_1S && window_ns <= elapsed_ns;
         each++, window_ns *= 10) {
        struct utilisation least = minimum_utilisation(timeline, window_ns);
        figure[each] = 100 * least.share;
        if (!least.exact)
            worsen(summary, each, ACCURACY_ESTIMATE);
    }
    for (enum figure each = FIGURE_ELAPSED; summary->heap->coarse_starts && each <= FIGURE_MMU_1S;
         each++)
        worsen(summary, each, ACCURACY_ESTIMATE);
}

static void mark_causes(struct summary *summary) {
    const struct heap *heap = summary->heap;
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        struct tally_accuracy *accuracy = &summary->cause_accuracy[pause->cause];
        if (!pause->sum)
            continue;
        keep_worse(&accuracy->total, pause->sum->total_accuracy);
        if (pause->sum->max_ns == summary->by_cause[pause->cause].max_ns)
            keep_worse(&accuracy->max, pause->sum->max_accuracy);
        else if (pause->sum->max_ns == UNKNOWN && pauses_in(pause) > 1)
            keep_worse(&accuracy->max, ACCURACY_ESTIMATE);
    }
}

/* CPU time is no share of the time on a wall clock, and a gap hides pauses. */
static void measure_untimed_share(struct summary *summary) {
    double *figure = summary->figure;
    figure[FIGURE_ELAPSED] = or_nan(summary->heap->lifetime_ns);
    if (!summary->heap->cpu_timed && summary->gaps == 0 &&
        figure[FIGURE_ELAPSED] > figure[FIGURE_TOTAL])
        figure[FIGURE_PAUSED] = 100 * figure[FIGURE_TOTAL] / figure[FIGURE_ELAPSED];
}

void mark_cpu_times(struct summary *summary) {
    if (!summary->heap->cpu_timed)
        return;
    for (enum figure each = FIGURE_TOTAL; each <= FIGURE_SCAVENGE; each++)
        if (figures[each].unit == UNIT_NS && each != FIGURE_ELAPSED)
            worsen(summary, each, ACCURACY_ESTIMATE);
    for (size_t i = 0; i < summary->phase_count; i++)
        keep_worse(&summary->phase_accuracy[i], ACCURACY_ESTIMATE);
}

void measure_pauses(struct summary *summary) {
    const struct heap *heap = summary->heap;
    count_pauses(summary);
    count_collections(summary);
    if (heap->pause_count > 0)
        measure_lengths(summary);
    int64_t elapsed_ns = heap->until_ns - heap->from_ns - heap->unlogged_ns;
    struct timeline timeline = timeline_of(heap);
    /* A log that covers nothing but its pauses does not tell how long the program ran. */
    if (!heap_is_timed(heap))
        measure_untimed_share(summary);
    else if (elapsed_ns > timeline.paused_ns)
        measure_shares(summary, &timeline, elapsed_ns);
    timeline_free(&timeline);
    mark_causes(summary);
}

/* The shim has no timer: it writes a second's sums with the next pause, or at exit. So until a
 * heap has finished, any pause below the limit may be missing. */
void mark_waiting_sums(struct summary *summary) {
    static const enum figure affected[] = {
        FIGURE_PAUSES,  FIGURE_FULL,     FIGURE_PARTIAL,   FIGURE_SLICES, FIGURE_TOTAL,
        FIGURE_MEAN,    FIGURE_P50,      FIGURE_P90,       FIGURE_P99,    FIGURE_PAUSED,
        FIGURE_MMU_1MS, FIGURE_MMU_10MS, FIGURE_MMU_100MS, FIGURE_MMU_1S, FIGURE_MARK,
        FIGURE_SWEEP,   FIGURE_COMPACT,  FIGURE_SCAVENGE};
    const char *setting = heap_setting(summary->heap, "GCTAP_MIN_PAUSE");
    double limit_ns;
    summary->sums_may_wait = !summary->heap->finished && setting &&
                             parse_quantity(UNIT_NS, setting, &limit_ns) && limit_ns > 0;
    if (!summary->sums_may_wait)
        return;
    for (size_t i = 0; i < COUNT_OF(affected); i++)
        worsen(summary, affected[i], ACCURACY_ESTIMATE);
    for (size_t i = 0; i < summary->phase_count; i++)
        keep_worse(&summary->phase_accuracy[i], ACCURACY_ESTIMATE);
    if (summary->figure[FIGURE_MAX] < limit_ns)
        worsen(summary, FIGURE_MAX, ACCURACY_ESTIMATE);
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++) {
        keep_worse(&summary->cause_accuracy[cause].total, ACCURACY_ESTIMATE);
        if ((double)summary->by_cause[cause].max_ns < limit_ns)
            keep_worse(&summary->cause_accuracy[cause].max, ACCURACY_ESTIMATE);
    }
}
