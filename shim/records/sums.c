#include "records/sums.h"

/* A duration's highest bit picks the octave, and the two bits below it the bin. */
static size_t bin_of(uint64_t ns) {
    if (ns < BINS_PER_OCTAVE)
        return ns;
    int shift = 61 - __builtin_clzll(ns);
    return (size_t)shift * BINS_PER_OCTAVE + (ns >> shift);
}

uint64_t sums_bin_start_ns(size_t bin) {
    if (bin < BINS_PER_OCTAVE)
        return bin;
    return (BINS_PER_OCTAVE + bin % BINS_PER_OCTAVE) << (bin / BINS_PER_OCTAVE - 1);
}

/* One such figure would spoil the whole stanza. */
static bool is_absurd(figure bytes) {
    return bytes != UNKNOWN && bytes > FIGURE_MAX;
}

bool sums_would_take(const struct sums *sums, const struct pause *pause) {
    /* As unsigned numbers, the durations of a clock that went backwards are long. */
    if ((uint64_t)pause_duration_ns(pause) >= sums->below_ns || pause->collection_count > 1)
        return false;
    if (is_absurd(pause->before.main.total) || is_absurd(pause->after.main.total))
        return false;
    for (size_t phase = 0; phase < PHASE_COUNT; phase++)
        if (pause->phases.ns[phase] < 0)
            return false;
    for (size_t i = 0; i < pause->step_count; i++)
        if (pause->steps[i].kind != STEP_COMPACTION && pause->steps[i].kind != STEP_ESCALATION)
            return false;
    return true;
}

static bool belongs_in(const struct sum *sum, const struct pause *pause) {
    if (sum->trigger.cause != pause->trigger.cause || sum->trigger.reason != pause->trigger.reason)
        return false;
    if (pause->collection_count == 0)
        return !sum->collected;
    const struct outcome *outcome = &pause->collections->outcome;
    return sum->collected && sum->kind == outcome->kind && sum->generation == outcome->generation;
}

static void start_sum(struct sum *sum, const struct pause *pause) {
    *sum = (struct sum){
        .trigger = trigger_of(pause->trigger.cause, pause->trigger.reason),
        .collected = pause->collection_count > 0,
        .generation = UNKNOWN,
        .first_start_ns = pause->start_ns,
        .min_ns = UINT64_MAX,
    };
    if (sum->collected) {
        sum->kind = pause->collections->outcome.kind;
        sum->generation = pause->collections->outcome.generation;
    }
    sum->stopping_ns = sum->max_stopping_ns = sum->stopped_ns = sum->max_threads = UNKNOWN;
    sum->concurrent_ns = UNKNOWN;
    sum->peak_used_after = sum->peak_objects_after = sum->peak_heap_bytes = UNKNOWN;
    for (size_t total = 0; total < TOTAL_COUNT; total++)
        sum->totals[total] = NO_COUNT;
}

/* The calls of a wrapped function may overlap, so they need not come in the order of time. */
static void add_times(struct sum *sum, const struct pause *pause) {
    uint64_t ns = (uint64_t)pause_duration_ns(pause);
    sum->count++;
    sum->bins[bin_of(ns)]++;
    sum->total_ns += ns;
    sum->min_ns = ns < sum->min_ns ? ns : sum->min_ns;
    sum->first_start_ns =
        pause->start_ns < sum->first_start_ns ? pause->start_ns : sum->first_start_ns;
    figure_keep_highest(&sum->max_ns, ns);
    figure_keep_highest(&sum->last_start_ns, pause->start_ns);
    figure_keep_highest(&sum->end_ns, pause->end_ns);
    figure_add(&sum->stopping_ns, pause->stop.stopping_ns);
    figure_keep_highest(&sum->max_stopping_ns, pause->stop.stopping_ns);
    figure_add(&sum->stopped_ns, pause->stop.stopped_ns);
    figure_keep_highest(&sum->max_threads, pause->stop.threads);
    figure_add(&sum->concurrent_ns, pause->concurrent_ns);
    for (size_t phase = 0; phase < PHASE_COUNT; phase++) {
        sum->phases.ran[phase] |= pause->phases.ran[phase];
        sum->phases.ns[phase] += pause->phases.ns[phase];
    }
}

static void add_sizes(struct sum *sum, const struct pause *pause) {
    for (size_t total = 0; total < TOTAL_COUNT; total++)
        count_add(&sum->totals[total], pause->totals[total]);
    sum->compactions +=
        pause->totals[TOTAL_MOVED].bytes != UNKNOWN || pause->phases.ran[PHASE_COMPACT];
    sum->before = pause->before;
    /* The pause's own last reading may include the request, which was no survivor. */
    sum->after = sum->collected ? pause->collections->outcome.after : pause->after;
    sum->unmapped_bytes = pause->unmapped_bytes;
    sum->occupied_bytes = pause->occupied_bytes;
    figure_keep_highest(&sum->peak_used_after, occupancy_used_bytes(&sum->after));
    figure_keep_highest(&sum->peak_objects_after, sum->after.objects);
    figure_keep_highest(&sum->peak_heap_bytes, occupancy_heap_bytes(&pause->before));
    figure_keep_highest(&sum->peak_heap_bytes, occupancy_heap_bytes(&pause->after));
}

bool sums_add(struct sums *sums, const struct pause *pause) {
    struct sum *sum = sums->items, *end = sums->items + sums->count;
    while (sum < end && !belongs_in(sum, pause))
        sum++;
    if (sum == sums->items + SUMS_MAX)
        return false;
    if (sum == end) {
        start_sum(sum, pause);
        sums->count++;
    } else if (sum->count == UINT32_MAX) { /* a bin could overflow */
        return false;
    }
    add_times(sum, pause);
    add_sizes(sum, pause);
    return true;
}
