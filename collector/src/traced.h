/* Keeps the remembered set true for objects with a trace function.
 *
 * A word of such an object may be a slot when it is remembered, and raw data by the next
 * collection. The barrier knows only the word's address, so a bitmap leads from there to the
 * object. */
#ifndef MCHEAP_TRACED_H
#define MCHEAP_TRACED_H

#include "heap.h"

struct traced {
    bool any; /* until then the bitmap is not read */
};

/* The object that has its header there, and ends at `end`, has a trace function. */
void mc_traced_note(mc_heap *heap, uintptr_t header, uintptr_t end);
void mc_traced_forget(mc_heap *heap, uintptr_t start, uintptr_t end);
/* Before a nursery collection: forgets the remembered words that are slots no longer. */
void mc_traced_review_remembered(mc_heap *heap);

#endif
