/* What goes into the log in one write. Each part may be absent. */
#ifndef SHIM_RECORDS_H
#define SHIM_RECORDS_H

#include "records/incident.h"
#include "records/pause.h"
#include "records/sums.h"
#include "records/table.h"

struct records {
    const struct pause *pause;
    const struct sums *sums;
    const struct incident *incidents;
    size_t incident_count;
    const struct table *table;
};

static inline size_t records_stanza_count(const struct records *records) {
    return records->incident_count + (records->pause ? 1 : 0) + (records->sums ? 1 : 0) +
           (records->table ? 1 : 0);
}

/* When the first of them began, or `otherwise` if there is none. */
static inline uint64_t records_start_ns(const struct records *records, uint64_t otherwise) {
    return records->pause                ? records->pause->start_ns
           : records->sums               ? records->sums->items->first_start_ns
           : records->table              ? records->table->ns
           : records->incident_count > 0 ? records->incidents->ns
                                         : otherwise;
}

#endif
