/* Lets listeners keep track of objects that they do not keep alive.
 *
 * Invariant: a collection asks twice. Marking asks once it knows what is dead, before any of that
 * is freed; compaction asks once it knows the new addresses, and so sees only marked objects. */
#ifndef MCHEAP_FOLLOW_H
#define MCHEAP_FOLLOW_H

#include "heap.h"

static inline void mc_follow(mc_heap *heap, const void *(*follow)(void *state, const void *object),
                             void *state) {
    if (heap->followed)
        mc_raise(heap, (mc_event){.kind = MC_EVENT_FOLLOW, .as.follow = {follow, state}});
}

#endif
