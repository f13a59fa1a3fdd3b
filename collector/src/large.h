/* The large-object area, which grows down from `split` and is swept in place. */
#ifndef MCHEAP_LARGE_H
#define MCHEAP_LARGE_H

#include "heap.h"

/* Starts a run of whole pages. The object follows. */
struct large {
    size_t bytes;
    size_t object_bytes;          /* 0 in a hole */
    struct large *next_unscanned; /* while marking */
    bool marked;
};

struct large_space {
    uintptr_t floor;
    size_t bytes, used; /* of the blocks that hold objects, and of those objects */
    size_t taken_since_trim;

    /* The holes in address order, and a binary tree over them: node N has the children 2N and
     * 2N + 1, hole H is node `leaves + H`, and each node has the size of its widest hole. */
    struct large **holes;
    size_t *widest;
    size_t hole_count, leaves;
};

static inline struct large *large_of(const mc_heap *heap, uintptr_t header) {
    return (struct large *)round_down(header, heap->page);
}

static inline uintptr_t large_header(const struct large *block) {
    return header_at((uintptr_t)(block + 1));
}

bool mc_large_open(mc_heap *heap);
void mc_large_close(struct large_space *large);
size_t mc_large_block_bytes(const mc_heap *heap, size_t object_bytes);
/* Returns the object's start, or 0 when there is no room. */
uintptr_t mc_large_take(mc_heap *heap, size_t object_bytes);
/* Steps through the blocks that hold an object, from NULL to NULL. */
struct large *mc_large_next(const mc_heap *heap, const struct large *previous);
void mc_large_sweep(mc_heap *heap);

#endif
