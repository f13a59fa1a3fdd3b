/* Memory outside the heap that objects own. */
#ifndef MCHEAP_EXTERNAL_H
#define MCHEAP_EXTERNAL_H

#include "heap.h"

/* Finalizers free it some time after the collection that queued them. So what a collection left
 * is taken to be the least that there has been since. */
struct external {
    size_t bytes;
    size_t least_since_collection, least_since_full;
};

static inline size_t external_growth(const struct external *external) {
    return external->bytes - external->least_since_collection;
}

/* Whether the growth would have filled the heap. */
bool mc_external_is_due(const mc_heap *heap);
/* Whether so much has outlived the nursery collections that a full one should look at it. */
bool mc_external_needs_full(const mc_heap *heap);
void mc_external_after_collection(struct external *external, bool nursery);

#endif
