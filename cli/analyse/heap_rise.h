/* What full collections say of the whole heap between two tables. There are more of them than of
 * tables, so they show what the tables miss. */
#ifndef CLI_HEAP_RISE_H
#define CLI_HEAP_RISE_H

#include "analyse/progress.h"

/* In bytes or in objects. Each is NAN if there was no full collection where it needs one. */
struct heap_rise {
    double midway;      /* the least that was live around the middle of the span */
    double most_gained; /* from the start to any point past the first third */
    /* What it would gain over the whole span at the least pace that it had to such a point, and at
     * the pace that it had from midway to the end. */
    double at_least_pace, at_late_pace;
    int64_t full_collections;
};

struct heap_rise heap_rise_between(const struct progress *progress, int64_t from_ns,
                                   int64_t until_ns, bool in_bytes);

#endif
