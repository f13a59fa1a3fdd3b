/* When to collect fully, and how big the heap should be. */
#ifndef MCHEAP_POLICY_H
#define MCHEAP_POLICY_H

#include "collection.h"

struct policy {
    size_t occupied_after_full;
    size_t nursery_streak, streak_limit, costly_streak, futile_streak;
    size_t nursery_skips; /* above 0 while full collections take the place of nursery ones */
    bool old_space_full, was_prevented, has_just_grown;
};

/* Why a full collection should take the place of the next nursery collection, if it should. */
mc_reason mc_policy_percolation(const mc_heap *heap, enum cause cause);
/* Whether allocation leads to nursery collections, for now. */
bool mc_policy_uses_nursery(const mc_heap *heap);
void mc_policy_after_nursery(const struct collection *collection, enum cause cause);
void mc_policy_after_full(const struct collection *full, enum cause cause, size_t wanted,
                          bool prevented);
bool mc_policy_is_excessive(mc_heap *heap);

#endif
