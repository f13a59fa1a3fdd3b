/* The verdict on live data, in words. */
#include "analyse/live_trend.h"

#include "collectors/collector.h"
#include "common/text.h"

#include <stdlib.h>
#include <string.h>

const char *live_trend_verdict(const struct live_trend *live) {
    static const char *const words[COURSE_COUNT] = {
        [COURSE_UNKNOWN] = "unknown",     [COURSE_TOO_SHORT] = "too-short",
        [COURSE_LEVEL] = "level",         [COURSE_FALLING] = "falling",
        [COURSE_UNSETTLED] = "unsettled", [COURSE_GROWING] = "growing"};
    return live->building ? "building" : words[live->trend.course];
}

#define AMOUNT(value) (format_quantity(live->unit, value).text)

static const char *subject_of(const struct live_trend *live) {
    if (live->of_survivors)
        return live->unit == UNIT_BYTES ? "the data that survived collections"
                                        : "the number of objects that survived collections";
    return live->unit == UNIT_BYTES ? "live data" : "the number of live objects";
}

/* "in 1.20 s (+35.0 KiB/s)" */
static char *pace_of(const struct heap *heap, const struct live_trend *live) {
    if (!heap_is_timed(heap))
        return string_format("between collections #%lld and #%lld",
                             (long long)live->trend.from.pause->serial,
                             (long long)live->trend.to.pause->serial);
    double rate = live->trend.per_second;
    if (isnan(rate))
        return string_format("in %s", AS_TIME(trend_span_ns(&live->trend)));
    return string_format("in %s (%c%s/s)", AS_TIME(trend_span_ns(&live->trend)),
                         rate <= -0.5 ? '-' : '+', AMOUNT(fabs(rate)));
}

static char *too_little_to_tell(const struct heap *heap, const struct live_trend *live) {
    const struct collector *collector = collector_of(heap);
    const char *remedy = collector->how_to_collect_more ? collector->how_to_collect_more
                                                        : "have the program collect now and then";
    size_t count = live->trend.sample_count;
    if (count >= TREND_LEAST_SAMPLES || live->is_outgrown)
        return string_format("The run is too short to tell whether it leaks: no full collection "
                             "counted live data %s. Run it for longer, or %s.",
                             live->is_outgrown ? "while the process grew" : "after its start",
                             remedy);
    bool summed = false;
    for (size_t i = 0; i < heap->pause_count; i++)
        summed |= heap->pauses[i].sum && heap->pauses[i].sum->count > 1 &&
                  pause_collection(&heap->pauses[i]) == COLLECTION_FULL;
    if (summed && !collector->has_own_log)
        remedy = "log each pause with GCTAP_MIN_PAUSE=0";
    return string_format(
        "The run is too short to tell whether it leaks: that takes %d counts of "
        "live data by full collections, and the log has %zu. Run it for longer, or %s.",
        TREND_LEAST_SAMPLES, count, remedy);
}

static char *without_samples(const struct heap *heap, const struct live_trend *live) {
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        const char *remedy = collector_of(heap)->how_to_count_live;
        if (pause->after_accuracy == ACCURACY_UPPER_BOUND && pause_live_bytes(pause) != UNKNOWN)
            return string_format("A leak would not show: live data is known only as an upper "
                                 "bound%s%s%s.",
                                 remedy ? ", and " : "", remedy ? remedy : "",
                                 remedy ? " counts it" : "");
        bool is_full = pause_collection(pause) == COLLECTION_FULL;
        if (pause->cause == CAUSE_CALL || (is_full && pause->used_after == UNKNOWN))
            return string_format("A leak would not show: the log has no figures of live data.");
    }
    return too_little_to_tell(heap, live);
}

static char *building_or_leaking(const struct live_trend *live, const char *pace) {
    char *sign = isnan(live->kept_share) ? string_format("did little else")
                                         : string_format("kept %.0f%% of what it allocated",
                                                         fmin(100, 100 * live->kept_share));
    char *text = string_format(
        "The run is too short to tell whether it leaks: %s rose from %s to %s %s, and the program "
        "%s. One that is still building its data looks like that, and so does a fast leak. "
        "A run that repeats its work for a few minutes would settle it.",
        subject_of(live), AMOUNT(live->trend.from.size), AMOUNT(live->trend.to.size), pace, sign);
    free(sign);
    return text;
}

/* A handful of counts would also be helped by more full collections. */
static char *unsettled(const struct heap *heap, const struct live_trend *live, const char *pace) {
    const char *remedy = live->trend.sample_count < TREND_LEAST_SAMPLES
                             ? collector_of(heap)->how_to_collect_more
                             : NULL;
    return string_format(
        "The run is too short to tell whether it leaks: %s went from %s to %s %s, "
        "and neither grew steadily nor levelled off. To settle it, run it a few times as long%s%s.",
        subject_of(live), AMOUNT(live->trend.from.size), AMOUNT(live->trend.to.size), pace,
        remedy ? ", or " : "", remedy ? remedy : "");
}

static char *with_figures(const struct heap *heap, const struct live_trend *live,
                          const char *pace) {
    const struct trend *trend = &live->trend;
    const char *subject = subject_of(live);
    switch (trend->course) {
    case COURSE_LEVEL:
        if (strcmp(AMOUNT(trend->lowest), AMOUNT(trend->highest)) == 0)
            return string_format("No lasting growth: at its last %zu counts, %s stayed at %s %s.",
                                 trend->sample_count, subject, AMOUNT(trend->lowest), pace);
        return string_format(
            "No lasting growth: at its last %zu counts, %s stayed between %s and %s %s.%s",
            trend->sample_count, subject, AMOUNT(trend->lowest), AMOUNT(trend->highest), pace,
            trend->lowest < 0.8 * trend->highest ? " A rise smaller than those swings may not show."
                                                 : "");
    case COURSE_FALLING:
        return string_format("No lasting growth: at the end, %s fell from %s to %s %s.", subject,
                             AMOUNT(trend->from.size), AMOUNT(trend->to.size), pace);
    case COURSE_UNSETTLED:
        return unsettled(heap, live, pace);
    default:
        return string_format("%s, %s rose steadily from %s to %s %s%s.",
                             trend->began_late ? "Late in the run" : "After start-up", subject,
                             AMOUNT(trend->from.size), AMOUNT(trend->to.size), pace,
                             live->of_survivors
                                 ? ". The last full collection found nearly all of it live"
                                 : ", and had not levelled off by the last full collection");
    }
}

static int64_t resident_bytes_without_heap(const struct pause *pause) {
    return pause->heap_after == UNKNOWN ? pause->resident_bytes : UNKNOWN;
}

/* A leak of strings or buffers sets off no full collection where only objects are counted. */
static char *with_resident_growth(const struct heap *heap, char *verdict) {
    struct trend resident = trend_of(heap, resident_bytes_without_heap);
    if (resident.course != COURSE_GROWING || trend_growth(&resident) < 16 * MIB)
        return verdict;
    char *text = string_format("%s Meanwhile the resident size rose steadily from %s to %s.",
                               verdict, AS_SIZE(resident.from.size), AS_SIZE(resident.to.size));
    free(verdict);
    return text;
}

char *live_trend_text(const struct heap *heap, const struct live_trend *live) {
    if (live->trend.course == COURSE_UNKNOWN)
        return with_resident_growth(heap, without_samples(heap, live));
    if (live->trend.course == COURSE_TOO_SHORT)
        return with_resident_growth(heap, too_little_to_tell(heap, live));
    char *pace = pace_of(heap, live),
         *text = live->building ? building_or_leaking(live, pace) : with_figures(heap, live, pace);
    free(pace);
    return text;
}
