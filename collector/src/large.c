/* The large-object area, which grows down from the middle of the reservation and is swept in place.
 *
 * Invariant: blocks of whole pages tile [large_floor, split). Each holds one object, which is old
 * from birth, or is a hole. A hole reads as zero past its `struct large`, as does all below the
 * floor, so a new object needs no clearing. */
#include "heap.h"

size_t mc_large_block_bytes(const mc_heap *heap, size_t object_bytes) {
    return round_up(sizeof(struct large) + object_bytes, heap->page);
}

/* Cuts from the hole's high end, so that the rest stays listed. */
static uintptr_t take_from_hole(mc_heap *heap, size_t bytes) {
    for (struct large **link = &heap->holes, *hole; (hole = *link); link = &hole->link) {
        if (hole->bytes < bytes)
            continue;
        uintptr_t start = (uintptr_t)hole + hole->bytes - bytes;
        if (heap->config.stress_interval && !mc_memory_commit(start, start + bytes))
            return 0;
        hole->bytes -= bytes;
        if (hole->bytes < MC_LARGE_BYTES)
            *link = hole->link;
        return start;
    }
    return 0;
}

static uintptr_t take_from_floor(mc_heap *heap, size_t bytes) {
    if (heap->large_floor - heap->base < bytes ||
        !mc_memory_commit(heap->large_floor - bytes, heap->large_floor))
        return 0;
    return heap->large_floor -= bytes;
}

/* Returns the object's start, or 0 when there is no room. */
uintptr_t mc_large_take(mc_heap *heap, size_t object_bytes) {
    size_t bytes = mc_large_block_bytes(heap, object_bytes);
    if (heap_room(heap) < bytes)
        return 0;
    uintptr_t start = take_from_hole(heap, bytes);
    if (!start && !(start = take_from_floor(heap, bytes)))
        return 0;
    *(struct large *)start = (struct large){.bytes = bytes, .object_bytes = object_bytes};
    heap->large_bytes += bytes;
    heap->large_used += object_bytes;
    mc_small_trim_top(heap, heap->size / 8);
    return start + sizeof(struct large);
}

/* Steps through the blocks that hold an object, from NULL to NULL. */
struct large *mc_large_next(const mc_heap *heap, const struct large *previous) {
    uintptr_t at = previous ? (uintptr_t)previous + previous->bytes : heap->large_floor;
    while (at < heap->split && !((struct large *)at)->object_bytes)
        at += ((struct large *)at)->bytes;
    return at < heap->split ? (struct large *)at : NULL;
}

static void make_hole(mc_heap *heap, uintptr_t start, uintptr_t end) {
    if (start == end)
        return;
    if (start == heap->large_floor) {
        mc_memory_decommit(heap, start, end);
        heap->large_floor = end;
        return;
    }
    mc_memory_release(heap, start, end);
    if (heap->config.stress_interval)
        mc_memory_decommit(heap, start + heap->page, end);
    *(struct large *)start = (struct large){.bytes = end - start, .link = heap->holes};
    heap->holes = (struct large *)start;
}

void mc_large_sweep(mc_heap *heap) {
    uintptr_t free_start = heap->large_floor;
    heap->holes = NULL;
    heap->large_bytes = heap->large_used = 0;
    for (struct large *block = NULL; (block = mc_large_next(heap, block));) {
        if (!block->marked)
            continue;
        block->marked = false;
        heap->large_bytes += block->bytes;
        heap->large_used += block->object_bytes;
        make_hole(heap, free_start, (uintptr_t)block);
        free_start = (uintptr_t)block + block->bytes;
    }
    make_hole(heap, free_start, heap->split);
}
