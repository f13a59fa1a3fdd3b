/* The labels that tell heaps apart on a dashboard, and that stay the same when a program restarts.
 *
 * Heaps of one program, collector and number are a lineage. One of them at a time holds the
 * lineage's plain labels: the first, and then each that begins after the holder has ended. The
 * others, such as workers beside their parent, also need a pid and a start. */
#ifndef CLI_SERIES_H
#define CLI_SERIES_H

#include "analyse/liveness.h"
#include "analyse/summary.h"
#include "model/totals.h"

struct series {
    const struct summary *summary;
    struct totals totals;
    enum liveness liveness;
    bool holds_lineage;
    size_t twin; /* how many earlier ones of its lineage have the same pid and start */
};

/* One for each summary, by lineage and then by start. To be freed. */
struct series *series_of(const struct summary *summaries, size_t count);

/* The heap's number within its process. */
int64_t series_heap_number(const struct series *series);

#endif
