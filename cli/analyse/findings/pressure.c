/* Findings about a collector that has to run too often. */
#include "analyse/findings/evidence.h"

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

/* The mean number of bytes allocated from one collection to the next, or NAN. */
static double bytes_between_collections(const struct summary *summary) {
    const struct heap *heap = summary->heap;
    double count = 0;
    for (size_t i = 0; i < heap->pause_count; i++) {
        const struct pause *pause = &heap->pauses[i];
        if (pause->allocated_bytes != UNKNOWN && pause_collection(pause) != COLLECTION_SLICE)
            count += (double)pauses_in(pause);
    }
    return count > 0 ? summary->figure[FIGURE_ALLOCATED] / count : NAN;
}

struct evidence heap_too_small(const struct summary *summary) {
    const double *figure = summary->figure;
    const struct collector *collector = collector_of(summary->heap);
    if (collector->is_stressed && collector->is_stressed(summary->heap))
        return ALL_IS_WELL;
    struct pressure pressure = pressure_on(summary->heap);
    double share = share_of_run(summary, pressure.total_ns);
    double between = bytes_between_collections(summary);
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
    double roomy = fmax(2 * figure[FIGURE_HEAP_PEAK], figure[FIGURE_HEAP_PEAK] + 24 * MIB);
    return (struct evidence){text, at_limit ? ADVICE_RAISE_LIMIT : ADVICE_HEAP_TOO_SMALL, roomy};
}
