/* Records about objects, kept outside the heap in such an order that a nursery collection need not
 * read those of old objects.
 *
 * Invariant: the first `old_count` records are of old objects. The others may be of either kind. */
#ifndef MCHEAP_LEDGER_H
#define MCHEAP_LEDGER_H

#include "object.h"

struct record {
    word object;
    union {
        struct {
            mc_finalizer_fn *run;
            void *context;
        } finalizer;
        struct {
            uint64_t value;
            size_t next; /* in its bucket: see hashes.c */
        } hash;
    };
};

struct ledger {
    struct record *records;
    size_t count, old_count, capacity;
};

/* Returns false when out of memory. */
bool mc_ledger_reserve(struct ledger *ledger, size_t count);
/* Shows `visit` the plain address in each record that a collection of that kind must read. */
void mc_ledger_visit(const struct ledger *ledger, bool nursery, slot_fn *visit, void *context);
/* After a collection: adds to the old records those whose objects are not in `young`. */
void mc_ledger_settle(struct ledger *ledger, struct range young);

#endif
