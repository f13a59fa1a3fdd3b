/* One collection, of the small objects from `from` up, and of the large ones if it is full. */
#ifndef MCHEAP_COLLECTION_H
#define MCHEAP_COLLECTION_H

#include "heap.h"

struct collection {
    mc_heap *heap;
    mc_collection_event event;
    uintptr_t from;
    mc_count live;      /* small objects only */
    size_t young_bytes; /* of the objects that were young as it began */
    size_t young_live;  /* how much of that a full collection of a generational heap kept */
    mc_count moved;

    /* mark.c */
    struct range small, large; /* the headers of what is collected */
    const struct memory *memory;
    uintptr_t *stack_top;
    uintptr_t deferred_start, deferred_end;
    struct large *unscanned;

    /* weak.c */
    mc_weak *weaks;

    /* ephemerons.c: marked ephemerons, by what is known of their keys */
    mc_ephemeron *unasked, *waiting, *woken;
};

#endif
