/* The ids and intervals of J9's classic elements. A pause is numbered even if it then cannot be
 * written, so that a reader sees the gap. */
#ifndef SHIM_NUMBERING_H
#define SHIM_NUMBERING_H

#include "records/pause.h"

/* The five elements that the format counts separately. */
enum series { SERIES_NURSERY_AF, SERIES_TENURED_AF, SERIES_SYS, SERIES_GLOBAL, SERIES_SCAVENGER };
enum { SERIES_COUNT = SERIES_SCAVENGER + 1 };

/* What one heap carries over from pause to pause. */
struct counters {
    uint64_t last_id[SERIES_COUNT], last_end_ns[SERIES_COUNT];
};

struct numbering {
    struct number {
        enum series series;
        uint64_t id, total_id, interval_ns;
    } pause, collections[PAUSE_COLLECTIONS_MAX];
};

void counters_start(struct counters *counters, uint64_t ns);
void counters_number(struct counters *counters, const struct pause *pause,
                     struct numbering *numbering);

#endif
