/* The heap's size, which is not an address but a budget that small and large objects both draw on.
 */
#ifndef MCHEAP_BUDGET_H
#define MCHEAP_BUDGET_H

#include "large.h"
#include "small.h"

struct budget {
    size_t size; /* only policy.c changes it */
};

/* Objects, buffers in use, and scraps too small to allocate from. */
static inline size_t heap_occupied(const mc_heap *heap) {
    const struct small_space *small = heap->small;
    return heap->large->bytes + (small->top - small->bottom - small->gap_bytes);
}

static inline size_t heap_room(const mc_heap *heap) {
    return less_or_zero(heap->budget->size, heap_occupied(heap));
}

static inline bool heap_is_nearly_full(const mc_heap *heap) {
    return heap_room(heap) < heap->budget->size / 20;
}

#endif
