#include "analyse/heap_rise.h"

#define EARLY_UNTIL (1.0 / 3) /* shares of the span */
#define LATE_FROM 0.75

static double live_after(const struct pause *pause, bool in_bytes) {
    if (pause->after_accuracy == ACCURACY_UPPER_BOUND)
        return NAN;
    return or_nan(in_bytes ? pause_live_bytes(pause) : pause_live_objects(pause));
}

/* The lowest points stand for the start and the middle, so that a passing peak hides no leak. */
struct heap_rise heap_rise_between(const struct progress *progress, int64_t from_ns,
                                   int64_t until_ns, bool in_bytes) {
    const struct heap *heap = progress->heap;
    double from = progress_at(progress, from_ns), span = progress_at(progress, until_ns) - from;
    struct heap_rise rise = {NAN, NAN, NAN, NAN, 0};
    double at_start = NAN, midway_progress = NAN;
    for (size_t i = 0; i < heap->pause_count && heap->pauses[i].start_ns <= until_ns; i++) {
        const struct pause *pause = &heap->pauses[i];
        if (pause->start_ns > from_ns && pause_collection(pause) == COLLECTION_FULL)
            add_known(&rise.full_collections, pauses_in(pause));
        double live = live_after(pause, in_bytes);
        if (isnan(live))
            continue;
        double reached = progress_at(progress, pause->start_ns), share = (reached - from) / span;
        if (share < EARLY_UNTIL) {
            at_start = pause->start_ns <= from_ns ? live : fmin(at_start, live);
            continue;
        }
        rise.most_gained = fmax(rise.most_gained, live - at_start);
        rise.at_least_pace = fmin(rise.at_least_pace, (live - at_start) / share);
        if (share > LATE_FROM) {
            rise.at_late_pace = (live - rise.midway) * span / (reached - midway_progress);
        } else if (!(live >= rise.midway)) {
            rise.midway = live;
            /* A pause is no time in which to grow. */
            midway_progress =
                progress->allocated ? reached : progress_at(progress, pause_end_ns(pause));
        }
    }
    return rise;
}
