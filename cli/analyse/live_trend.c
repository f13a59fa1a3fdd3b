#include "analyse/live_trend.h"

#include "collectors/collector.h"

#include <stdlib.h>

/* The least share of its allocation that a program keeps while it builds its data. Parsing and
 * formatting leave much garbage: batch jobs on Guile, ECL, Nix and Ruby keep 8% to 10%. */
#define KEPT_WHILE_BUILDING (1.0 / 15)
#define MOST_OF_IT 0.6

/* The collection with which a collector starts finds nothing, and tells nothing. */
static int64_t live_bytes(const struct pause *pause) {
    bool is_empty_start = pause->allocated_bytes == 0 && pause->used_after == 0;
    return pause->after_accuracy == ACCURACY_UPPER_BOUND || is_empty_start
               ? UNKNOWN
               : pause_live_bytes(pause);
}

static int64_t surviving_bytes(const struct pause *pause) {
    return pause_collection(pause) == COLLECTION_PARTIAL ? pause->used_after : live_bytes(pause);
}

static int64_t surviving_objects(const struct pause *pause) {
    return pause_collection(pause) >= COLLECTION_PARTIAL ? pause->objects_after : UNKNOWN;
}

/* A way to measure live data. Survivors are what a collection of either kind left. */
struct measure {
    enum unit unit;
    enum progress_clock allocation; /* the clock that counts in the same unit */
    size_fn *live, *survivors;
};

static const struct measure in_bytes = {UNIT_BYTES, PROGRESS_IN_BYTES, live_bytes, surviving_bytes},
                            in_objects = {UNIT_COUNT, PROGRESS_IN_OBJECTS, pause_live_objects,
                                          surviving_objects};

/* Whether the last full collection bears out a trend in survivors. It must come well into the run,
 * free next to nothing, and find clearly more alive than had survived when half as much had been
 * done. That last is proof of growth, since survivors are never fewer than what is live. */
static bool bears_out(const struct samples *survivors, const struct measure *measure,
                      const struct trend *trend) {
    const struct sample_point *full = survivors->points + survivors->count - 1;
    while (full > survivors->points && measure->live(full->pause) == UNKNOWN)
        full--;
    double done = full->progress / survivors->end;
    if (full == survivors->points || pause_collection(full[-1].pause) != COLLECTION_PARTIAL ||
        full->size < 0.98 * full[-1].size || !(done >= 0.4))
        return false;
    const struct sample_point *earlier = full - 1;
    while (earlier > survivors->points && earlier->progress > full->progress / 2)
        earlier--;
    /* Growth that began after the full collection has nothing to do with what that found. */
    bool saw_it = !trend->began_late || full->progress > trend->from.progress;
    return saw_it && full->size - earlier->size >= trend_growth(trend) * done / 4;
}

/* A generational heap collects fully too seldom for a trend. What its partial collections leave
 * includes old garbage, so it rules growth out by itself, but proves it only with a full one. */
static void consult_survivors(const struct heap *heap, const struct measure *measure,
                              struct live_trend *live) {
    struct trend trend = trend_of(heap, measure->survivors);
    bool tells = trend.course == COURSE_LEVEL && live->trend.course <= COURSE_TOO_SHORT &&
                 trend.highest <= 1.02 * trend.lowest;
    if (trend.course == COURSE_GROWING) {
        struct samples survivors = samples_of(heap, measure->survivors);
        tells = bears_out(&survivors, measure, &trend);
        free(survivors.points);
    }
    if (tells) {
        live->trend = trend;
        live->of_survivors = true;
    }
}

/* Later partial collections cannot count live data, but they put a ceiling on it. */
static bool is_contradicted(const struct heap *heap, const struct measure *measure,
                            const struct trend *trend) {
    const struct pause *last = &heap->pauses[heap->pause_count - 1];
    return pause_collection(last) == COLLECTION_PARTIAL &&
           or_nan(measure->survivors(last)) < trend->to.size + trend->further / 4;
}

static bool ran_out_of_memory(const struct heap *heap) {
    for (size_t i = 0; i < heap->incident_count; i++)
        if (heap->incidents[i].kind == INCIDENT_OUT_OF_MEMORY)
            return true;
    return false;
}

/* How much of a pause, or of a sum, lies within the trend's time: from 0 to 1. */
static double part_within(const struct trend *trend, const struct pause *pause) {
    int64_t first_ns = pause_first_start_ns(pause), end_ns = pause_end_ns(pause);
    double overlap_ns = fmin((double)end_ns, (double)pause_end_ns(trend->to.pause)) -
                        fmax((double)first_ns, (double)trend->from.pause->start_ns);
    return overlap_ns > 0 ? overlap_ns / (double)(end_ns - first_ns) : 0;
}

/* Where reference counts free the garbage, allocation is unknown. But a collector that is busy and
 * finds few cycles shows a program that does little but keep objects. */
static bool is_busy_with_survivors(const struct heap *heap, const struct trend *trend) {
    double forced_ns = 0, freed = 0;
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        freed += part_within(trend, pause) * fmax(0, or_nan(pause->freed_objects));
        if (pause->cause == CAUSE_ALLOCATION)
            forced_ns += part_within(trend, pause) * (double)pause->duration_ns;
    }
    return forced_ns >= (double)trend_span_ns(trend) / 4 &&
           trend_growth(trend) >= MOST_OF_IT * (trend_growth(trend) + freed);
}

static bool keeps_much(const struct heap *heap, const struct live_trend *live) {
    return collector_of(heap)->counts_references ? is_busy_with_survivors(heap, &live->trend)
                                                 : live->kept_share >= KEPT_WHILE_BUILDING;
}

/* What rotation has left of a long rise is brief too, but the rise may be as old as the process. */
bool is_brief(const struct heap *heap, const struct trend *trend) {
    enum { LONGEST_BUILDING_SECONDS = 30 };
    int64_t unseen_ns = trend->began_late ? 0 : heap->from_ns;
    return unseen_ns + trend_span_ns(trend) < LONGEST_BUILDING_SECONDS * NS_PER_SECOND;
}

/* A program that builds its data keeps much of what it allocates, and one that serves requests
 * drops nearly all. But no building goes on for ever, or until memory runs out. */
static bool is_building(const struct heap *heap, const struct live_trend *live) {
    return live->trend.course >= COURSE_UNSETTLED && keeps_much(heap, live) &&
           is_brief(heap, &live->trend) && !ran_out_of_memory(heap);
}

static bool has_partial_collection(const struct heap *heap) {
    for (size_t i = 0; i < heap->pause_count; i++)
        if (pause_collection(&heap->pauses[i]) == COLLECTION_PARTIAL)
            return true;
    return false;
}

/* Whether the process went on to double in size after the trend's last count. Where there are
 * bytes, the heap's size tells: the resident size also rises as a roomy heap is first used. */
static bool is_outgrown(const struct heap *heap, const struct trend *trend, bool by_heap) {
    double sizes[2] = {NAN, NAN}; /* the greatest until that count, and after it */
    for (const struct pause *pause = heap->pauses; pause < heap->pauses + heap->pause_count;
         pause++) {
        double *most = &sizes[pause > trend->to.pause];
        *most = fmax(*most, or_nan(by_heap ? pause->heap_after : pause->resident_bytes));
    }
    for (size_t i = 0; by_heap && i < heap->incident_count; i++) {
        const struct incident *incident = &heap->incidents[i];
        double *most = &sizes[incident->time_ns > pause_end_ns(trend->to.pause)];
        if (incident->kind == INCIDENT_RESIZE)
            *most = fmax(*most, or_nan(incident->bytes));
    }
    return sizes[1] > 2 * sizes[0] + 16 * MIB;
}

static struct live_trend measured(const struct heap *heap, const struct measure *measure) {
    struct live_trend live = {trend_of(heap, measure->live), measure->unit, .kept_share = NAN};
    struct trend *trend = &live.trend;
    if (trend->course == COURSE_GROWING && is_contradicted(heap, measure, trend))
        trend->course = COURSE_UNSETTLED;
    else if (trend->course != COURSE_GROWING && has_partial_collection(heap))
        consult_survivors(heap, measure, &live);
    live.is_outgrown =
        trend->course == COURSE_LEVEL && is_outgrown(heap, trend, measure == &in_bytes);
    if (live.is_outgrown)
        trend->course = COURSE_TOO_SHORT;
    if (trend->clock == measure->allocation && trend->to.progress > trend->from.progress)
        live.kept_share = trend_growth(trend) / (trend->to.progress - trend->from.progress);
    live.building = is_building(heap, &live);
    return live;
}

struct live_trend live_trend_of(const struct heap *heap) {
    struct live_trend bytes = measured(heap, &in_bytes);
    if (bytes.trend.course > COURSE_TOO_SHORT)
        return bytes;
    struct live_trend objects = measured(heap, &in_objects);
    return objects.trend.course > bytes.trend.course ? objects : bytes;
}
