/* Identity hashes. A header has no bit to spare, so they are kept in a table by address, which
 * holds only the objects that have been asked for theirs. */
#ifndef MCHEAP_HASHES_H
#define MCHEAP_HASHES_H

#include "collection.h"
#include "ledger.h"

struct hashes {
    struct ledger ledger;
    size_t *buckets;
    size_t bucket_count;
    uint64_t issued;
};

/* After marking: drops the hashes of the dead. Nothing can be looked up from here until the
 * collection ends with mc_hashes_settle, so compaction may change the ledger's addresses. */
void mc_hashes_sweep(struct collection *collection);
void mc_hashes_settle(struct hashes *hashes, struct range young);
void mc_hashes_close(struct hashes *hashes);

#endif
