/* What a heap has done in its life so far. Each file of a rotated set begins with it, so that the
 * newest file alone gives totals that never fall. Adding to it only touches memory. */
#ifndef SHIM_LIFETIME_H
#define SHIM_LIFETIME_H

#include "records/records.h"

enum { LIFETIME_CAUSES = CAUSE_CALL + 1, LIFETIME_KINDS = COLLECTION_SLICE + 1, BUCKET_COUNT = 18 };

/* The longest pause that each bucket counts. The log's format fixes these. */
extern const uint64_t lifetime_bucket_ns[BUCKET_COUNT];

struct lifetime {
    struct cause_total {
        uint64_t count, ns;
        uint64_t buckets[BUCKET_COUNT]; /* a pause is in the first that takes it, if any does */
    } causes[LIFETIME_CAUSES];
    uint64_t pauses, summed_pauses, collections[LIFETIME_KINDS];
    struct phase_times phases;
    figure stopping_ns, concurrent_ns, allocated_bytes, promoted_bytes;
    uint64_t failed_requests;
    uint64_t lost_stanzas; /* those that the log has owned up to */

    /* How far the used bytes rose between pauses, which estimates allocation. */
    figure risen_bytes, last_used_bytes;
};

void lifetime_start(struct lifetime *lifetime);

/* Adds the pause and the incidents. Sums that could not be written are offered again, so they are
 * added apart, once they have been. */
void lifetime_add(struct lifetime *lifetime, const struct records *records);
void lifetime_add_sums(struct lifetime *lifetime, const struct sums *sums);

#endif
