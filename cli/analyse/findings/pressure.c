/* Findings about a collector that has to run too often. */
#include "analyse/findings/evidence.h"

#include "analyse/findings/room.h"
#include "collectors/collector.h"
#include "common/text.h"

#include <inttypes.h>
#include <stdlib.h>

/* The pauses that allocation forced. Slices add to the time, but are not counted: cutting a
 * collection into many of them makes it no more frequent. */
struct pressure {
    int64_t count, total_ns;
    int64_t young;     /* those in a nursery, or only partial */
    int64_t full;      /* those that counted live bytes */
    int64_t starved;   /* those of `full` that left less than a quarter of the heap free */
    int64_t excessive; /* those in which the collector warned of excessive activity */
};

static bool is_starved(const struct heap *heap, const struct pause *pause) {
    /* A heap that is free to grow does so by the next pause. */
    bool is_last = pause == &heap->pauses[heap->pause_count - 1];
    double room = fmax(or_nan(pause->heap_after), is_last ? 0 : or_nan(pause[1].heap_before));
    return (double)pause->used_after > 0.75 * room;
}

static struct pressure pressure_on(const struct heap *heap) {
    struct pressure pressure = {0};
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        if (pause->cause != CAUSE_ALLOCATION && pause->cause != CAUSE_NURSERY)
            continue;
        add_known(&pressure.total_ns, pause->duration_ns);
        pressure.excessive += pause->excessive;
        if (pause_collection(pause) == COLLECTION_SLICE)
            continue;
        add_known(&pressure.count, pauses_in(pause));
        if (pause->cause == CAUSE_NURSERY || pause_collection(pause) == COLLECTION_PARTIAL)
            add_known(&pressure.young, pauses_in(pause));
        if (pause_live_bytes(pause) == UNKNOWN || pause->after_accuracy == ACCURACY_UPPER_BOUND)
            continue;
        add_known(&pressure.full, pauses_in(pause));
        if (is_starved(heap, pause))
            add_known(&pressure.starved, pauses_in(pause));
    }
    return pressure;
}

/* An interpreter counts objects towards its next collection, and its heap has no size to judge. */
static struct evidence paced_too_tightly(const struct summary *summary, struct pressure pressure) {
    double share = share_of_run(summary, pressure.total_ns);
    if (pressure.count < 50 || !(share >= 15))
        return ALL_IS_WELL;
    char *cause = collector_of(summary->heap)->explain_pace(summary->heap);
    if (!cause)
        return ALL_IS_WELL;
    struct evidence evidence = advise_slower_pace(summary);
    evidence.text =
        string_format("Allocation forced %" PRId64 " collections, which took %s of the run. %s",
                      pressure.count, AS_PERCENT(share), cause);
    free(cause);
    return evidence;
}

struct evidence heap_too_small(const struct summary *summary) {
    const double *figure = summary->figure;
    const struct collector *collector = collector_of(summary->heap);
    if (collector->is_stressed && collector->is_stressed(summary->heap))
        return ALL_IS_WELL;
    struct pressure pressure = pressure_on(summary->heap);
    if (collector->explain_pace)
        return paced_too_tightly(summary, pressure);
    double share = share_of_run(summary, pressure.total_ns);
    double between = figure[FIGURE_BETWEEN_FORCED];
    bool at_limit = is_near_limit(summary->heap, figure[FIGURE_HEAP_PEAK]);
    bool starved = pressure.starved >= 10 && pressure.starved >= pressure.full - pressure.starved &&
                   share >= 10;
    /* A partial collection costs by its survivors, so making it rarer gains less. The
     * margin is for a nursery of 1 MiB, which never fills to its last byte. */
    double too_little = pressure.young > pressure.count / 2 ? 0.95 * MIB : 2 * MIB;
    bool cramped = at_limit && figure[FIGURE_LIVE_PEAK] > 0.75 * figure[FIGURE_HEAP_PEAK] &&
                   summary->accuracy[FIGURE_LIVE_PEAK] != ACCURACY_UPPER_BOUND;
    bool frequent = (pressure.count >= 50 && share >= 5 && between < too_little) ||
                    (pressure.count >= (cramped ? 10 : 50) && share >= 15 && at_limit);
    if (!starved && !frequent && pressure.excessive < 3)
        return ALL_IS_WELL;

    char *cause =
        starved || isnan(between)
            ? string_format("%" PRId64 " of them left less than a quarter of the heap free",
                            pressure.starved)
            : string_format("one came after every %s allocated", AS_SIZE(between));
    char *text = string_format("Allocation forced %" PRId64 " %s, which took %s of the run; %s. "
                               "The heap reached %s%s.",
                               pressure.count, figure[FIGURE_SLICES] > 0 ? "collections" : "pauses",
                               AS_PERCENT(share), cause, AS_SIZE(figure[FIGURE_HEAP_PEAK]),
                               at_limit ? ", its limit" : "");
    free(cause);
    double size = fmax(0, fmax(figure[FIGURE_HEAP_PEAK], between));
    struct evidence evidence = advise_larger_heap(summary, fmax(1.5 * size, size + 4 * MIB),
                                                  fmax(2 * size, size + 24 * MIB));
    evidence.text = text;
    return evidence;
}

struct evidence finalizer_pressure(const struct summary *summary) {
    struct tally forced = summary->by_cause[CAUSE_FINALIZERS];
    double of_pauses = 100 * (double)forced.total_ns / summary->figure[FIGURE_TOTAL];
    double of_run = share_of_run(summary, forced.total_ns);
    bool are_most = (double)forced.count >= summary->figure[FIGURE_PAUSES] / 2;
    if (forced.count < 5 || !(of_run >= (are_most || of_pauses >= 33 ? 1 : 5)))
        return ALL_IS_WELL;
    return (struct evidence){
        .advice = ADVICE_FINALIZER_PRESSURE,
        .text = string_format(
            "Registering finalizers forced %" PRId64 " of the %.0f pauses, whatever "
            "room the heap had. They took %s: %s of the time paused and %s of the run.",
            forced.count, summary->figure[FIGURE_PAUSES], AS_TIME(forced.total_ns),
            AS_PERCENT(of_pauses), AS_PERCENT(of_run))};
}
