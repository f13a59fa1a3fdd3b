#include "format/numbering.h"

void counters_start(struct counters *counters, uint64_t ns) {
    for (size_t series = 0; series < SERIES_COUNT; series++) {
        counters->last_id[series] = 0;
        counters->last_end_ns[series] = ns;
    }
}

static struct number next_number(struct counters *counters, enum series series, uint64_t start_ns,
                                 uint64_t end_ns) {
    uint64_t previous_end_ns = counters->last_end_ns[series];
    uint64_t id = ++counters->last_id[series];
    counters->last_end_ns[series] = end_ns;
    return (struct number){
        .series = series,
        .id = id,
        .total_id = counters->last_id[SERIES_GLOBAL] + counters->last_id[SERIES_SCAVENGER],
        .interval_ns = start_ns > previous_end_ns ? start_ns - previous_end_ns : 0,
    };
}

/* GCViewer skips every `sys`, so all that the program did not ask for is an `af`. */
static enum series series_of(enum cause cause) {
    if (cause == CAUSE_EXPLICIT || cause == CAUSE_CALL)
        return SERIES_SYS;
    return cause == CAUSE_NURSERY ? SERIES_NURSERY_AF : SERIES_TENURED_AF;
}

void counters_number(struct counters *counters, const struct pause *pause,
                     struct numbering *numbering) {
    numbering->pause =
        next_number(counters, series_of(pause->trigger.cause), pause->start_ns, pause->end_ns);
    for (size_t i = 0; i < pause->collection_count; i++) {
        const struct collection *collection = &pause->collections[i];
        /* GCViewer refuses a whole log for a `scavenger` in a heap that has no nursery. */
        enum series series = collection->outcome.in_nursery ? SERIES_SCAVENGER : SERIES_GLOBAL;
        numbering->collections[i] =
            next_number(counters, series, collection->start_ns, collection->end_ns);
    }
}
