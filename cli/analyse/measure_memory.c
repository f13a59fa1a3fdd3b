#include "analyse/measure.h"

#include "collectors/collector.h"

/* The rate counts only the stretches for which both the bytes and the time are known. */
static void measure_allocation(struct summary *summary) {
    const struct heap *heap = summary->heap;
    double bytes = 0, ns = 0;
    int64_t since = heap->from_ns;
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        accumulate(&summary->figure[FIGURE_ALLOCATED], pause->allocated_bytes);
        worsen(summary, FIGURE_ALLOCATED, pause->allocated_accuracy);
        worsen(summary, FIGURE_ALLOCATION_RATE, pause->allocated_accuracy);
        if (pause->allocated_bytes != UNKNOWN && !pause->follows_gap &&
            pause->start_ns > heap->from_ns) {
            bytes += (double)pause->allocated_bytes;
            ns += (double)(pause_end_ns(pause) - since);
        }
        if (pause_collection(pause) > COLLECTION_SLICE || pause->allocated_bytes != UNKNOWN ||
            pause->follows_gap)
            since = pause_end_ns(pause);
    }
    if (ns > 0 && heap_is_timed(heap))
        summary->figure[FIGURE_ALLOCATION_RATE] = bytes / ns * NS_PER_SECOND;
}

/* Sums overlap in time with each other and with long pauses, so their rate is over all the time
 * logged. At a gap it is not known exactly which of that time their bytes belong to. */
static void measure_summed_allocation_rate(struct summary *summary) {
    const struct heap *heap = summary->heap;
    double bytes = 0;
    int64_t until_ns = heap->from_ns;
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        if (pause->allocated_bytes == UNKNOWN)
            continue;
        bytes += (double)pause->allocated_bytes;
        keep_highest(&until_ns, pause_end_ns(pause));
    }
    double ns = (double)(until_ns - heap->from_ns - heap->unlogged_ns);
    summary->figure[FIGURE_ALLOCATION_RATE] = ns > 0 ? bytes / ns * NS_PER_SECOND : (double)NAN;
    if (heap->from_ns > 0 || heap->unlogged_ns > 0)
        worsen(summary, FIGURE_ALLOCATION_RATE, ACCURACY_ESTIMATE);
}

/* Pauses of other causes only cut the same allocation into more pieces, as slices do. */
static void measure_between_forced(struct summary *summary) {
    const struct heap *heap = summary->heap;
    double forced = 0;
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        if ((pause->cause == CAUSE_ALLOCATION || pause->cause == CAUSE_NURSERY) &&
            pause->allocated_bytes != UNKNOWN && pause_collection(pause) != COLLECTION_SLICE)
            forced += (double)pauses_in(pause);
    }
    if (forced > 0)
        summary->figure[FIGURE_BETWEEN_FORCED] = summary->figure[FIGURE_ALLOCATED] / forced;
    worsen(summary, FIGURE_BETWEEN_FORCED, summary->accuracy[FIGURE_ALLOCATED]);
}

static void measure_traffic(struct summary *summary) {
    double *figure = summary->figure;
    for (size_t i = 0; i < summary->heap->pause_count; i++) {
        const struct pause *pause = &summary->heap->pauses[i];
        accumulate(&figure[FIGURE_ALLOCATED_OBJECTS], pause->allocated_objects);
        accumulate(&figure[FIGURE_PROMOTED], pause->promoted_bytes);
        accumulate(&figure[FIGURE_PROMOTED_OBJECTS], pause->promoted_objects);
        accumulate(&figure[FIGURE_FREED_OBJECTS], pause->freed_objects);
        accumulate(&figure[FIGURE_UNCOLLECTABLE_OBJECTS], pause->uncollectable_objects);
        accumulate(&figure[FIGURE_MOVED], pause->moved_bytes);
    }
}

/* Two figures that follow one size through time. */
struct gauge {
    enum figure peak, last;
};

static const struct gauge live_bytes = {FIGURE_LIVE_PEAK, FIGURE_LIVE_LAST},
                          live_objects = {FIGURE_LIVE_OBJECTS_PEAK, FIGURE_LIVE_OBJECTS_LAST},
                          heap_bytes = {FIGURE_HEAP_PEAK, FIGURE_HEAP_LAST},
                          resident_bytes = {FIGURE_RESIDENT_PEAK, FIGURE_RESIDENT_LAST};

static void observe(struct summary *summary, struct gauge gauge, int64_t reading,
                    enum accuracy accuracy) {
    if (reading == UNKNOWN)
        return;
    summary->figure[gauge.peak] = fmax(summary->figure[gauge.peak], (double)reading);
    summary->figure[gauge.last] = (double)reading;
    worsen(summary, gauge.peak, accuracy);
    worsen(summary, gauge.last, accuracy);
}

static void measure_sizes(struct summary *summary) {
    const struct heap *heap = summary->heap;
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        observe(summary, live_bytes, pause_peak_live_bytes(pause), pause->after_accuracy);
        observe(summary, live_bytes, pause_live_bytes(pause), pause->after_accuracy);
        /* A reading's accuracy is that of its bytes, if it has any. */
        enum accuracy counted =
            pause->used_after == UNKNOWN ? pause->after_accuracy : ACCURACY_EXACT;
        observe(summary, live_objects, pause_peak_live_objects(pause), counted);
        observe(summary, live_objects, pause_live_objects(pause), counted);
        observe(summary, heap_bytes, pause->heap_before, ACCURACY_EXACT);
        observe(summary, heap_bytes, pause->heap_after, ACCURACY_EXACT);
        observe(summary, resident_bytes, pause->resident_before, ACCURACY_EXACT);
        observe(summary, resident_bytes, pause->resident_bytes, ACCURACY_EXACT);
    }
    if (heap->peak_resident_bytes > 0)
        summary->figure[FIGURE_RESIDENT_PEAK] =
            fmax(summary->figure[FIGURE_RESIDENT_PEAK], (double)heap->peak_resident_bytes);
    observe(summary, resident_bytes, heap->final_resident_bytes, ACCURACY_EXACT);
    int64_t last_pause_ns =
        heap->pause_count ? heap->pauses[heap->pause_count - 1].start_ns : UNKNOWN;
    for (size_t i = 0; i < heap->incident_count; i++)
        if (heap->incidents[i].kind == INCIDENT_RESIZE &&
            heap->incidents[i].time_ns > last_pause_ns)
            observe(summary, heap_bytes, heap->incidents[i].bytes, ACCURACY_EXACT);
    summary->figure[FIGURE_HEAP_PEAK] = or_nan(heap_peak_bytes(heap));
}

/* The collection with which a collector starts tells nothing of what the program went on to do. */
static void forget_empty_start(struct summary *summary) {
    double *figure = summary->figure;
    if (collector_of(summary->heap)->collects_at_start && figure[FIGURE_PAUSES] == 1 &&
        !(figure[FIGURE_EXPLICIT] > 0) && figure[FIGURE_ALLOCATED] == 0)
        figure[FIGURE_ALLOCATED] = figure[FIGURE_ALLOCATION_RATE] = figure[FIGURE_LIVE_PEAK] =
            figure[FIGURE_LIVE_LAST] = NAN;
}

void measure_memory(struct summary *summary) {
    measure_allocation(summary);
    if (summary->figure[FIGURE_SUMMED] > 0)
        measure_summed_allocation_rate(summary);
    measure_traffic(summary);
    measure_sizes(summary);
    forget_empty_start(summary);
    measure_between_forced(summary);
}
