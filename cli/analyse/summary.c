#include "analyse/summary.h"

#include "analyse/findings.h"
#include "analyse/utilisation.h"
#include "common/memory.h"
#include "common/order.h"

#include <stdlib.h>
#include <string.h>

static void accumulate(double *sum, int64_t term) {
    if (term != UNKNOWN)
        *sum = (isnan(*sum) ? 0 : *sum) + (double)term;
}

static int compare_durations(const void *left, const void *right) {
    ORDER_BY(*(const int64_t *)left, *(const int64_t *)right);
    return 0;
}

/* By nearest rank, so that each percentile is a pause that really happened. */
static double percentile(const int64_t *sorted, size_t count, size_t percent) {
    size_t index = (count * percent - 1) / 100;
    return (double)sorted[index];
}

static void measure_durations(struct summary *summary) {
    const struct heap *heap = summary->heap;
    double *figure = summary->figure;
    size_t count = heap->pause_count;
    int64_t *durations = zeroed(count, sizeof *durations);
    figure[FIGURE_TOTAL] = 0;
    for (size_t i = 0; i < count; i++) {
        durations[i] = heap->pauses[i].duration_ns;
        figure[FIGURE_TOTAL] += (double)durations[i];
        tally_add(&summary->by_cause[heap->pauses[i].cause], &heap->pauses[i]);
        summary->gaps += heap->pauses[i].follows_gap;
    }
    figure[FIGURE_PAUSES] = (double)count;
    figure[FIGURE_EXPLICIT] = (double)summary->by_cause[CAUSE_EXPLICIT].count;
    if (count > 0) {
        qsort(durations, count, sizeof *durations, compare_durations);
        figure[FIGURE_MEAN] = figure[FIGURE_TOTAL] / (double)count;
        figure[FIGURE_P50] = percentile(durations, count, 50);
        figure[FIGURE_P90] = percentile(durations, count, 90);
        figure[FIGURE_P99] = percentile(durations, count, 99);
        figure[FIGURE_MAX] = (double)durations[count - 1];
    }
    free(durations);
}

static void measure_time(struct summary *summary) {
    const struct heap *heap = summary->heap;
    double *figure = summary->figure;
    int64_t elapsed = heap->until_ns - heap->from_ns - heap->unlogged_ns;
    struct timeline timeline = timeline_of(heap);
    /* A log that covers nothing but its pauses does not tell how long the program ran. */
    if (elapsed > timeline.paused_ns) {
        figure[FIGURE_ELAPSED] = (double)elapsed;
        figure[FIGURE_PAUSED] = 100 * (double)timeline.paused_ns / (double)elapsed;
        int64_t window = NS_PER_MS;
        for (int each = FIGURE_MMU_1MS; each <= FIGURE_MMU_1S && window <= elapsed;
             each++, window *= 10)
            figure[each] = 100 * minimum_utilisation(&timeline, window);
    }
    timeline_free(&timeline);
    figure[FIGURE_CPU] = or_nan(heap->cpu_ns);
    figure[FIGURE_OVERHEAD] = or_nan(heap->gctap_ns);
}

static void measure_work(struct summary *summary) {
    const struct heap *heap = summary->heap;
    double *figure = summary->figure;
    figure[FIGURE_COMPACTIONS] = figure[FIGURE_PREVENTED] = 0;
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        for (enum figure each = FIGURE_MARK; each <= FIGURE_SCAVENGE; each++)
            accumulate(&figure[each], pause_phase_ns(pause, figures[each].key));
        accumulate(&figure[FIGURE_MOVED], pause->moved_bytes);
        figure[FIGURE_PREVENTED] += pause->compaction_prevented;
        figure[FIGURE_COMPACTIONS] += (double)compactions_in(pause);
    }
}

static void worsen(enum accuracy *accuracy, uint8_t other) {
    if (other > *accuracy)
        *accuracy = other;
}

/* The rate counts only the stretches for which both the bytes and the time are known. */
static void measure_allocation(struct summary *summary) {
    const struct heap *heap = summary->heap;
    double bytes = 0, ns = 0;
    int64_t since = heap->from_ns;
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        accumulate(&summary->figure[FIGURE_ALLOCATED], pause->allocated_bytes);
        worsen(&summary->allocated_accuracy, pause->allocated_accuracy);
        if (pause->allocated_bytes != UNKNOWN && !pause->follows_gap &&
            pause->start_ns > heap->from_ns) {
            bytes += (double)pause->allocated_bytes;
            ns += (double)(pause_end_ns(pause) - since);
        }
        if (pause_collection(pause) > COLLECTION_SLICE || pause->allocated_bytes != UNKNOWN ||
            pause->follows_gap)
            since = pause_end_ns(pause);
    }
    if (ns > 0)
        summary->figure[FIGURE_ALLOCATION_RATE] = bytes / ns * NS_PER_SECOND;
}

static void observe(struct summary *summary, enum figure peak, enum figure last, int64_t bytes) {
    if (bytes == UNKNOWN)
        return;
    summary->figure[peak] = fmax(summary->figure[peak], (double)bytes);
    summary->figure[last] = (double)bytes;
}

static void measure_sizes(struct summary *summary) {
    const struct heap *heap = summary->heap;
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        observe(summary, FIGURE_LIVE_PEAK, FIGURE_LIVE_LAST, pause_live_bytes(pause));
        if (pause_live_bytes(pause) != UNKNOWN)
            worsen(&summary->live_accuracy, pause->after_accuracy);
        observe(summary, FIGURE_HEAP_PEAK, FIGURE_HEAP_LAST, pause->heap_before);
        observe(summary, FIGURE_HEAP_PEAK, FIGURE_HEAP_LAST, pause->heap_after);
        observe(summary, FIGURE_RESIDENT_PEAK, FIGURE_RESIDENT_LAST, pause->resident_before);
        observe(summary, FIGURE_RESIDENT_PEAK, FIGURE_RESIDENT_LAST, pause->resident_bytes);
    }
    observe(summary, FIGURE_RESIDENT_PEAK, FIGURE_RESIDENT_LAST, heap->final_resident_bytes);
    summary->figure[FIGURE_HEAP_PEAK] = or_nan(heap_peak_bytes(heap));
}

/* libgc collects once as it starts, which tells nothing of what the program went on to do. */
static void forget_empty_start(struct summary *summary) {
    double *figure = summary->figure;
    if (summary->heap->pause_count == 1 && summary->by_cause[CAUSE_ALLOCATION].count == 1 &&
        figure[FIGURE_ALLOCATED] == 0)
        figure[FIGURE_ALLOCATED] = figure[FIGURE_ALLOCATION_RATE] = figure[FIGURE_LIVE_PEAK] =
            figure[FIGURE_LIVE_LAST] = NAN;
}

static void measure_incidents(struct summary *summary) {
    const struct heap *heap = summary->heap;
    double *figure = summary->figure;
    int64_t last_pause = heap->pause_count ? heap->pauses[heap->pause_count - 1].start_ns : UNKNOWN;
    figure[FIGURE_ABANDONED] = figure[FIGURE_ABANDONED_TIME] = figure[FIGURE_WARNINGS] = 0;
    figure[FIGURE_OUT_OF_MEMORY] = figure[FIGURE_LOST] = 0;
    for (size_t i = 0; i < heap->incident_count; i++) {
        const struct incident *incident = &heap->incidents[i];
        if (incident->kind == INCIDENT_RESIZE && incident->time_ns > last_pause)
            observe(summary, FIGURE_HEAP_PEAK, FIGURE_HEAP_LAST, incident->bytes);
        if (incident->kind == INCIDENT_ABANDONED)
            accumulate(&figure[FIGURE_ABANDONED_TIME], incident->duration_ns);
        if (incident->kind == INCIDENT_LOST)
            accumulate(&figure[FIGURE_LOST], incident->count);
        figure[FIGURE_ABANDONED] += incident->kind == INCIDENT_ABANDONED;
        figure[FIGURE_WARNINGS] += incident->kind == INCIDENT_WARNING;
        figure[FIGURE_OUT_OF_MEMORY] += incident->kind == INCIDENT_OUT_OF_MEMORY;
    }
}

static int compare_addresses(const void *left, const void *right) {
    const struct stack_tally *a = left, *b = right;
    ORDER_BY((uintptr_t)a->stack, (uintptr_t)b->stack);
    return 0;
}

static int compare_tallies(const void *left, const void *right) {
    const struct stack_tally *a = left, *b = right;
    ORDER_BY(b->pauses.count, a->pauses.count);
    ORDER_BY(b->pauses.total_ns, a->pauses.total_ns);
    return strcmp(a->stack, b->stack);
}

static void rank_stacks(struct summary *summary) {
    const struct heap *heap = summary->heap;
    struct stack_tally *stacks = NULL;
    size_t count = 0, distinct = 0;
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        if (pause->stack)
            APPEND(
                stacks, count,
                ((struct stack_tally){pause->stack, {1, pause->duration_ns, pause->duration_ns}}));
    }
    if (!stacks)
        return;
    qsort(stacks, count, sizeof *stacks, compare_addresses);
    for (size_t i = 0; i < count; i++) {
        if (distinct > 0 && stacks[distinct - 1].stack == stacks[i].stack)
            tally_add(&stacks[distinct - 1].pauses,
                      &(struct pause){.duration_ns = stacks[i].pauses.total_ns});
        else
            stacks[distinct++] = stacks[i];
    }
    qsort(stacks, distinct, sizeof *stacks, compare_tallies);
    summary->stacks = stacks;
    summary->stack_count = distinct;
}

static struct call_tally *tally_for(struct summary *summary, const char *function) {
    for (size_t i = 0; i < summary->call_count; i++)
        if (summary->calls[i].function == function)
            return &summary->calls[i];
    APPEND(summary->calls, summary->call_count, ((struct call_tally){function, {0}, UNKNOWN}));
    return &summary->calls[summary->call_count - 1];
}

static void tally_calls(struct summary *summary) {
    const struct heap *heap = summary->heap;
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *call = &heap->pauses[i];
        if (call->cause != CAUSE_CALL || !call->reason)
            continue;
        struct call_tally *tally = tally_for(summary, call->reason);
        tally_add(&tally->calls, call);
        int64_t fall = call->resident_before - call->resident_bytes;
        if (call->resident_before != UNKNOWN && call->resident_bytes != UNKNOWN)
            add_known(&tally->released_bytes, fall > 0 ? fall : 0);
    }
}

struct summary summarise(const struct heap *heap) {
    struct summary summary = {.heap = heap};
    for (int i = 0; i < FIGURE_COUNT; i++)
        summary.figure[i] = NAN;
    measure_durations(&summary);
    measure_time(&summary);
    measure_work(&summary);
    measure_allocation(&summary);
    measure_sizes(&summary);
    forget_empty_start(&summary);
    measure_incidents(&summary);
    rank_stacks(&summary);
    tally_calls(&summary);
    diagnose(&summary);
    summary.figure[FIGURE_FINDINGS] = (double)summary.finding_count;
    return summary;
}

void summary_free(struct summary *summary) {
    for (size_t i = 0; i < summary->finding_count; i++) {
        free(summary->findings[i].evidence);
        free(summary->findings[i].advice);
    }
    free(summary->findings);
    free(summary->stacks);
    free(summary->calls);
}
