/* The test for each finding. docs/findings.md states the same thresholds. */
#include "analyse/findings.h"

#include "analyse/trend.h"
#include "common/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const struct evidence all_is_well = {0};

static double share_of_run(const struct summary *summary, int64_t ns) {
    return 100 * (double)ns / summary->figure[FIGURE_ELAPSED];
}

static bool is_near_limit(const struct heap *heap, double bytes) {
    return heap->max_bytes > 0 && bytes >= 0.9 * (double)heap->max_bytes;
}

/* Ends a sentence, with the stack if there is one. Frees the beginning. */
static char *with_stack(char *beginning, const char *stack) {
    char *outline = stack ? stack_outline(stack, 160) : NULL;
    char *sentence = outline ? string_format("%s (stack: %s).", beginning, outline)
                             : string_format("%s.", beginning);
    free(outline);
    free(beginning);
    return sentence;
}

/* The pauses that allocation forced. */
struct pressure {
    struct tally pauses;
    int64_t globals, starved, excessive;
};

static struct pressure pressure_on(const struct heap *heap) {
    struct pressure pressure = {0};
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        if (pause->cause != CAUSE_ALLOCATION && pause->cause != CAUSE_NURSERY)
            continue;
        tally_add(&pressure.pauses, pause);
        pressure.excessive += pause->excessive;
        if (pause_live_bytes(pause) == UNKNOWN || pause->after_accuracy == ACCURACY_UPPER_BOUND)
            continue;
        pressure.globals++;
        /* A heap that is free to grow does so by the next pause. */
        double room = fmax(or_nan(pause->heap_after),
                           i + 1 < heap->pause_count ? or_nan(pause[1].heap_before) : 0);
        pressure.starved += (double)pause->used_after > 0.75 * room;
    }
    return pressure;
}

struct evidence heap_too_small(const struct summary *summary) {
    const double *figure = summary->figure;
    const char *stress = heap_setting(summary->heap, "MCHEAP_STRESS");
    if (stress && strtod(stress, NULL) > 0)
        return all_is_well;
    struct pressure pressure = pressure_on(summary->heap);
    double share = share_of_run(summary, pressure.pauses.total_ns);
    double between = figure[FIGURE_ALLOCATED] / figure[FIGURE_PAUSES];
    bool at_limit = is_near_limit(summary->heap, figure[FIGURE_HEAP_PEAK]);
    bool starved =
        pressure.starved >= 10 && 2 * pressure.starved >= pressure.globals && share >= 10;
    /* A nursery collection costs by its survivors, so making it rarer gains less. */
    bool in_nursery = 2 * summary->by_cause[CAUSE_NURSERY].count > pressure.pauses.count;
    double too_little = in_nursery ? MIB : 2 * MIB;
    bool cramped = at_limit && figure[FIGURE_LIVE_PEAK] > 0.75 * figure[FIGURE_HEAP_PEAK] &&
                   summary->live_accuracy != ACCURACY_UPPER_BOUND;
    bool frequent = (pressure.pauses.count >= 50 && share >= 5 && between < too_little) ||
                    (pressure.pauses.count >= (cramped ? 10 : 50) && share >= 15 && at_limit);
    if (!starved && !frequent && pressure.excessive < 3)
        return all_is_well;

    char *cause =
        starved || isnan(between)
            ? string_format("%" PRId64 " of them left less than a quarter of the heap free",
                            pressure.starved)
            : string_format("one came after every %s allocated", AS_SIZE(between));
    char *text =
        string_format("Allocation forced %" PRId64 " pauses, which took %s of the run; %s. "
                      "The heap reached %s%s.",
                      pressure.pauses.count, AS_PERCENT(share), cause,
                      AS_SIZE(figure[FIGURE_HEAP_PEAK]), at_limit ? ", its limit" : "");
    free(cause);
    double roomy = fmax(2 * figure[FIGURE_HEAP_PEAK], figure[FIGURE_HEAP_PEAK] + 24 * MIB);
    return (struct evidence){text, roomy, at_limit};
}

static int64_t counted_live_bytes(const struct pause *pause) {
    return pause->after_accuracy == ACCURACY_UPPER_BOUND ? UNKNOWN : pause_live_bytes(pause);
}

static int64_t surviving_bytes(const struct pause *pause) {
    return pause_collection(pause) == COLLECTION_PARTIAL ? pause->used_after
                                                         : counted_live_bytes(pause);
}

static bool is_leak_sized(const struct trend *trend) {
    return trend->rising && trend->growth >= fmax(MIB, (double)trend->from->used_after / 20);
}

/* A generational heap that leaks collects fully too seldom for a trend. What its nursery
 * collections leave includes promoted garbage, so it stands in for live data only if a full
 * collection, well into the run, found next to none. */
static struct evidence survivors_growing(const struct heap *heap) {
    const struct pause *full = heap_last_full_collection(heap);
    if (!full || full == heap->pauses || pause_collection(full - 1) != COLLECTION_PARTIAL ||
        !(or_nan(counted_live_bytes(full)) >= 0.98 * or_nan(full[-1].used_after)) ||
        !(share_done_by(heap, full) >= 0.4))
        return all_is_well;
    struct trend trend = trend_of(heap, surviving_bytes);
    if (!is_leak_sized(&trend))
        return all_is_well;
    return (struct evidence){
        .text = string_format("After warm-up, the data that survived collections rose steadily "
                              "from %s to %s in %s. The last full collection, at %s, found that "
                              "nearly all of it was live.",
                              AS_SIZE(trend.from->used_after), AS_SIZE(trend.to->used_after),
                              AS_TIME(trend.to->start_ns - trend.from->start_ns),
                              AS_SIZE(full->used_after))};
}

struct evidence live_set_growing(const struct summary *summary) {
    struct trend trend = trend_of(summary->heap, counted_live_bytes);
    if (!is_leak_sized(&trend))
        return survivors_growing(summary->heap);
    /* Later nursery collections cannot count live data, but they put a ceiling on it. */
    const struct pause *last = &summary->heap->pauses[summary->heap->pause_count - 1];
    if (or_nan(last->used_after) < (double)trend.to->used_after + trend.further / 4)
        return all_is_well;
    return (struct evidence){
        .text = string_format("After warm-up, live data rose steadily from %s to %s in %s, and it "
                              "had not levelled off by the last full collection.",
                              AS_SIZE(trend.from->used_after), AS_SIZE(trend.to->used_after),
                              AS_TIME(trend.to->start_ns - trend.from->start_ns))};
}

/* The end of a run, in which far less was needed than before. */
struct lull {
    double peak, most_live;
    size_t collections;
};

static struct lull lull_after(const struct heap *heap, size_t first, double peak) {
    struct lull lull = {.peak = peak};
    for (size_t i = heap->pause_count; i > first; i--) {
        double live = or_nan(pause_live_bytes(&heap->pauses[i - 1]));
        if (live > peak / 4)
            break;
        if (!isnan(live))
            lull.collections++;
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
    struct lull lull = lull_after(heap, 0, figure[FIGURE_LIVE_PEAK]);
    bool was_live = lull.collections >= 3 && lull.peak >= 8 * MIB;
    if (!was_live)
        lull = lull_after_burst(heap, figure[FIGURE_HEAP_LAST]);
    /* Without a resident size, a heap at its initial size may never have been touched. */
    double held = fmin(figure[FIGURE_HEAP_LAST], figure[FIGURE_RESIDENT_LAST]);
    bool never_grew = isnan(figure[FIGURE_RESIDENT_LAST]) && held <= or_nan(heap->initial_bytes);
    if (lull.collections < 2 || never_grew ||
        !(held >= lull.peak / 2 && held >= 4 * lull.most_live + 16 * MIB))
        return all_is_well;
    struct label peak = was_live ? format_figure(summary, FIGURE_LIVE_PEAK)
                                 : format_marked(UNIT_BYTES, lull.peak, ACCURACY_ESTIMATE);
    return (struct evidence){
        .text =
            string_format("%s fell from %s to %s and stayed down for %zu full collections, yet "
                          "the heap is still %s (resident size: %s).",
                          was_live ? "Live data" : "The memory in use", peak.text,
                          format_figure(summary, FIGURE_LIVE_LAST).text, lull.collections,
                          AS_SIZE(figure[FIGURE_HEAP_LAST]), AS_SIZE(figure[FIGURE_RESIDENT_LAST])),
        .suggested_bytes = 3 * lull.most_live};
}

static int64_t bytes_outside_heap(const struct pause *pause) {
    if (pause->resident_bytes == UNKNOWN || pause->heap_after == UNKNOWN)
        return UNKNOWN;
    return pause->resident_bytes > pause->heap_after ? pause->resident_bytes - pause->heap_after
                                                     : 0;
}

struct evidence growth_outside_heap(const struct summary *summary) {
    struct trend trend = trend_of(summary->heap, bytes_outside_heap);
    if (!trend.rising)
        return all_is_well;
    /* A growing heap takes side tables with it, a shrinking one may keep its pages, and the
     * process's other heaps are resident too. */
    double explained = fabs((double)(trend.to->heap_after - trend.from->heap_after)) / 2 +
                       fmax(0, or_nan(summary->heap->neighbour_bytes));
    if (trend.growth < 4 * MIB + explained)
        return all_is_well;
    return (struct evidence){
        .text = string_format(
            "After warm-up, the resident size rose steadily from %s to %s, while the heap "
            "went from %s to %s.",
            AS_SIZE(trend.from->resident_bytes), AS_SIZE(trend.to->resident_bytes),
            AS_SIZE(trend.from->heap_after), AS_SIZE(trend.to->heap_after))};
}

struct evidence explicit_collections(const struct summary *summary) {
    const struct heap *heap = summary->heap;
    struct tally asked = {0};
    const struct pause *example = NULL;
    for (size_t i = 0; i < heap->pause_count; i++) {
        /* With a reason, it was J9 that asked: for a dump, or because it was idle. */
        if (heap->pauses[i].cause == CAUSE_EXPLICIT && !heap->pauses[i].reason) {
            example = &heap->pauses[i];
            tally_add(&asked, example);
        }
    }
    double of_pauses = 100 * (double)asked.total_ns / summary->figure[FIGURE_TOTAL];
    double of_run = share_of_run(summary, asked.total_ns);
    if (!example || asked.count < 10 || !(of_run >= (of_pauses >= 33 ? 1 : 5)))
        return all_is_well;
    char *text =
        string_format("The program asked for %" PRId64
                      " of the %zu pauses. They took %s: %s of the time paused and %s of the run",
                      asked.count, heap->pause_count, AS_TIME(asked.total_ns),
                      AS_PERCENT(of_pauses), AS_PERCENT(of_run));
    return (struct evidence){.text = with_stack(text, example->stack)};
}

struct evidence compaction_prevented(const struct summary *summary) {
    double prevented = summary->figure[FIGURE_PREVENTED];
    double attempts = prevented + summary->figure[FIGURE_COMPACTIONS];
    if (prevented == 0 || prevented < attempts / 10)
        return all_is_well;
    return (struct evidence){
        .text = string_format(
            "An open critical region prevented %.0f of %.0f compactions. The heap reached "
            "%s, for at most %s of live data.",
            prevented, attempts, AS_SIZE(summary->figure[FIGURE_HEAP_PEAK]),
            AS_SIZE(summary->figure[FIGURE_LIVE_PEAK]))};
}

/* Counts the incidents of a kind that say `words`, if any are given, and finds the first. */
static size_t find_incidents(const struct heap *heap, enum incident_kind kind, const char *words,
                             const struct incident **first) {
    size_t count = 0;
    for (size_t i = 0; i < heap->incident_count; i++) {
        const struct incident *each = &heap->incidents[i];
        if (each->kind == kind && (!words || (each->details && strstr(each->details, words))) &&
            count++ == 0)
            *first = each;
    }
    return count;
}

struct evidence large_block_warning(const struct summary *summary) {
    const struct incident *first = NULL;
    size_t count = find_incidents(summary->heap, INCIDENT_WARNING, "very large block", &first);
    if (!first)
        return all_is_well;
    char *text = string_format("The collector gave %zu warning%s of a very large block, which "
                               "stray words may keep alive. The first came after %s",
                               count, count == 1 ? "" : "s", AS_TIME(first->time_ns));
    return (struct evidence){.text = with_stack(text, first->stack)};
}

struct evidence out_of_memory(const struct summary *summary) {
    const struct heap *heap = summary->heap;
    const struct incident *first = NULL;
    size_t count = find_incidents(heap, INCIDENT_OUT_OF_MEMORY, NULL, &first);
    if (!first)
        count = find_incidents(heap, INCIDENT_WARNING, "Returning NULL", &first);
    if (!first)
        return all_is_well;
    char *text = string_format(
        "%zu request%s could not be met, with a heap of up to %s. The first (size: %s) "
        "came after %s",
        count, count == 1 ? "" : "s", AS_SIZE(summary->figure[FIGURE_HEAP_PEAK]),
        AS_SIZE(or_nan(first->bytes)), AS_TIME(first->time_ns));
    /* No limit is to blame for a request that is absurd beside it. */
    double limit = or_nan(heap->max_bytes), request = fmax(0, or_nan(first->bytes));
    double needed = fmax(0, summary->figure[FIGURE_HEAP_PEAK]) + request;
    return (struct evidence){with_stack(text, first->stack), 2 * needed,
                             is_near_limit(heap, needed) && request <= 4 * limit};
}
