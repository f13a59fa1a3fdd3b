/* The finding about a heap that is not collected at all. */
#include "analyse/findings/evidence.h"

#include "collectors/collector.h"
#include "common/text.h"

#include <stdlib.h>

/* What happened between two collections, or after the last. */
struct interval {
    const struct pause *opening, *closing; /* either may be NULL */
    double disabled_bytes; /* allocated by the last time that collection was seen off; or NAN */
    int64_t growths;
    double heap_from, heap_to;
    bool ran_out_of_memory;
};

static void note_incident(struct interval *interval, const struct incident *incident) {
    if (incident->kind == INCIDENT_DISABLED)
        interval->disabled_bytes = fmax(interval->disabled_bytes, or_nan(incident->bytes));
    interval->ran_out_of_memory |= incident->kind == INCIDENT_OUT_OF_MEMORY;
    if (incident->kind != INCIDENT_RESIZE || incident->bytes <= incident->old_bytes)
        return;
    add_known(&interval->growths, incident->count);
    interval->heap_from = fmin(interval->heap_from, or_nan(incident->old_bytes));
    interval->heap_to = fmax(interval->heap_to, or_nan(incident->bytes));
}

/* Programs turn collection off while they load their data, and that is no fault. It is one if it is
 * never turned on again, or if a great deal of garbage piles up meanwhile. */
static bool was_off_for_long(const struct interval *interval) {
    if (!interval->closing)
        return interval->disabled_bytes >= (interval->ran_out_of_memory ? 0 : 32 * MIB);
    return interval->disabled_bytes >= 256 * MIB &&
           or_nan(interval->closing->used_after) < interval->disabled_bytes / 4;
}

/* For a log that does not say when collection is off. No collector that runs lets its heap grow so
 * often and so far without a look at it. */
static bool grew_unchecked(const struct interval *interval) {
    return !interval->closing && interval->growths >= 8 && interval->heap_to >= 64 * MIB &&
           interval->heap_to >= 8 * interval->heap_from;
}

static struct evidence evidence_from(const struct summary *summary,
                                     const struct interval *interval) {
    const struct heap *heap = summary->heap;
    int64_t from_ns = interval->opening ? pause_end_ns(interval->opening) : heap->from_ns;
    int64_t span_ns = (interval->closing ? interval->closing->start_ns : heap->until_ns) - from_ns;
    struct evidence evidence = {.advice = ADVICE_COLLECTION_DISABLED};
    if (was_off_for_long(interval))
        evidence.text = string_format("Collection was turned off: nothing was collected %s %s, "
                                      "while the program allocated %s.%s%s%s",
                                      interval->closing ? "for" : "in the last", AS_TIME(span_ns),
                                      AS_SIZE(interval->disabled_bytes),
                                      isnan(interval->heap_to) ? "" : " The heap grew to ",
                                      isnan(interval->heap_to) ? "" : AS_SIZE(interval->heap_to),
                                      isnan(interval->heap_to) ? "" : ".");
    else if (grew_unchecked(interval) && summary->figure[FIGURE_LOST] == 0 && heap->damaged == 0)
        evidence.text = string_format(
            "Nothing was collected in the last %s, while the heap grew from %s to %s.",
            heap_is_timed(heap) ? AS_TIME(span_ns) : "part of the log",
            AS_SIZE(interval->heap_from), AS_SIZE(interval->heap_to));
    return evidence;
}

/* A program may well turn collection off just before it exits, to save the last one. */
static struct evidence left_off_by(const char *call, const struct heap *heap) {
    size_t count = heap->pause_count;
    int64_t until_ns = heap->until_ns;
    if (count > 0 && heap->pauses[count - 1].cause == CAUSE_RUNTIME &&
        collector_of(heap)->counts_references)
        until_ns = heap->pauses[--count].start_ns; /* Python's shutdown ignores the threshold */
    int64_t since_ns = count > 0 ? pause_end_ns(&heap->pauses[count - 1]) : heap->from_ns;
    if (until_ns - since_ns < (until_ns - heap->from_ns) / 2)
        return ALL_IS_WELL;
    return (struct evidence){
        .advice = ADVICE_COLLECTION_DISABLED,
        .text = string_format(
            "%s turned collection off, and nothing was collected in the last %s of %s.", call,
            AS_TIME(until_ns - since_ns), AS_TIME(until_ns - heap->from_ns))};
}

static struct evidence off_from_the_start(const char *setting, const struct summary *summary) {
    bool has_size = !isnan(summary->figure[FIGURE_RESIDENT_PEAK]);
    return (struct evidence){
        .advice = ADVICE_DISABLING_SETTING,
        .text = string_format("%s turned collection off, so nothing was ever freed%s%s.", setting,
                              has_size ? ", and the resident size reached " : "",
                              has_size ? format_figure(summary, FIGURE_RESIDENT_PEAK).text : "")};
}

struct evidence collection_disabled(const struct summary *summary) {
    const struct heap *heap = summary->heap;
    const struct collector *collector = collector_of(heap);
    const char *setting = collector->disabling_setting ? collector->disabling_setting(heap) : NULL;
    if (setting && !(summary->figure[FIGURE_FULL] + summary->figure[FIGURE_PARTIAL] > 0))
        return off_from_the_start(setting, summary);
    const char *call = collector->disabling_call ? collector->disabling_call(heap) : NULL;
    struct evidence evidence = call ? left_off_by(call, heap) : ALL_IS_WELL;
    for (size_t next = 0, later = 0; next < heap->incident_count && !evidence.text;) {
        while (later < heap->pause_count &&
               heap->pauses[later].start_ns <= heap->incidents[next].time_ns)
            later++;
        struct interval interval = {later > 0 ? &heap->pauses[later - 1] : NULL,
                                    later < heap->pause_count ? &heap->pauses[later] : NULL,
                                    .disabled_bytes = NAN, .heap_from = NAN, .heap_to = NAN};
        while (next < heap->incident_count &&
               (!interval.closing || heap->incidents[next].time_ns < interval.closing->start_ns))
            note_incident(&interval, &heap->incidents[next++]);
        evidence = evidence_from(summary, &interval);
    }
    return evidence;
}

static bool was_enabled_again(const struct heap *heap) {
    for (size_t i = heap->incident_count; i > 0 && heap->pause_count > 0; i--)
        if (heap->incidents[i - 1].kind == INCIDENT_DISABLED)
            return heap->incidents[i - 1].time_ns < heap->pauses[heap->pause_count - 1].start_ns;
    return false;
}

void forget_trend_if_disabled(struct summary *summary) {
    if (!has_found(summary, collection_disabled) || was_enabled_again(summary->heap) ||
        is_leaking(&summary->live))
        return;
    summary->live = (struct live_trend){.unit = summary->live.unit, .kept_share = NAN};
    free(summary->live_text);
    summary->live_text =
        string_format("A leak would not show: nothing counted live data while collection was off.");
}
