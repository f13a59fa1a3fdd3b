/* Finalizers: those that wait for their objects to become unreachable, and those that wait to run.
 */
#ifndef MCHEAP_FINALIZERS_H
#define MCHEAP_FINALIZERS_H

#include "collection.h"
#include "ledger.h"

struct finalizers {
    struct ledger registered;
    struct ledger queued; /* these objects are roots */
};

/* Queues the finalizers of the objects that are not marked, and marks those objects. */
void mc_finalizers_queue(struct collection *collection);
/* Shows `visit` the objects of both kinds. */
void mc_finalizers_visit(const struct finalizers *finalizers, bool nursery, slot_fn *visit,
                         void *context);
/* Ends a collection. */
void mc_finalizers_settle(struct finalizers *finalizers, struct range young);
void mc_finalizers_close(struct finalizers *finalizers);

#endif
