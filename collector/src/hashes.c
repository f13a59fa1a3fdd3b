/* Invariant: each bucket chains its records from the last in the ledger to the first. So those of
 * young objects lead their chains, and a nursery collection takes them off without reading the
 * rest. A link is a record's index plus 1, or 0 at the end. */
#include "hashes.h"

#include "mark.h"
#include "threads.h"

#include <errno.h>
#include <stdlib.h>

enum { LEAST_BUCKETS = 64 };

static size_t *bucket_of(const struct hashes *hashes, word object) {
    return &hashes->buckets[mixed(object) & (hashes->bucket_count - 1)];
}

static void link_from(struct hashes *hashes, size_t first) {
    for (size_t i = first; i < hashes->ledger.count; i++) {
        struct record *record = &hashes->ledger.records[i];
        size_t *bucket = bucket_of(hashes, record->object);
        record->hash.next = *bucket;
        *bucket = i + 1;
    }
}

static bool reserve_one_more(struct hashes *hashes) {
    if (hashes->ledger.count == hashes->bucket_count) {
        size_t count = larger(2 * hashes->bucket_count, LEAST_BUCKETS);
        size_t *buckets = calloc(count, sizeof *buckets);
        if (!buckets)
            return false;
        free(hashes->buckets);
        hashes->buckets = buckets;
        hashes->bucket_count = count;
        link_from(hashes, 0);
    }
    return mc_ledger_reserve(&hashes->ledger, hashes->ledger.count + 1);
}

static uint64_t find_or_issue(struct hashes *hashes, word object) {
    struct ledger *ledger = &hashes->ledger;
    for (size_t link = ledger->count ? *bucket_of(hashes, object) : 0; link;) {
        const struct record *record = &ledger->records[link - 1];
        if (record->object == object)
            return record->hash.value;
        link = record->hash.next;
    }
    if (!reserve_one_more(hashes)) {
        errno = ENOMEM;
        return 0;
    }
    uint64_t value = mixed(++hashes->issued);
    ledger->records[ledger->count++] = (struct record){object, .hash.value = value};
    link_from(hashes, ledger->count - 1);
    return value;
}

uint64_t mc_identity_hash(mc_thread *thread, const void *object) {
    mc_heap *heap = lock_heap_of(thread);
    uint64_t value = find_or_issue(heap->hashes, (uintptr_t)object);
    pthread_mutex_unlock(&heap->lock);
    return value;
}

void mc_hashes_sweep(struct collection *collection) {
    struct hashes *hashes = collection->heap->hashes;
    struct ledger *ledger = &hashes->ledger;
    if (!collection->event.nursery)
        ledger->old_count = 0;
    for (size_t i = ledger->count; i-- > ledger->old_count;) {
        struct record *record = &ledger->records[i];
        *bucket_of(hashes, record->object) = record->hash.next;
        if (mc_is_unmarked(collection, record->object - WORD))
            *record = ledger->records[--ledger->count];
    }
}

void mc_hashes_settle(struct hashes *hashes, struct range young) {
    size_t first_unlinked = hashes->ledger.old_count;
    mc_ledger_settle(&hashes->ledger, young);
    link_from(hashes, first_unlinked);
}

void mc_hashes_close(struct hashes *hashes) {
    free(hashes->ledger.records);
    free(hashes->buckets);
}
