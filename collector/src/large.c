/* Invariant: blocks of whole pages tile [floor, split). Each holds one object, which is old from
 * birth, or is a hole. A hole reads as zero past its `struct large`, as does all below the floor,
 * so a new object needs no clearing.
 *
 * An object goes as near to `split` as it fits. That is first fit, whose worst case memory.c
 * reserves addresses for. */
#include "large.h"

#include "budget.h"
#include "memory.h"
#include "traced.h"

#include <sys/mman.h>

static size_t index_bytes(const struct large_space *large) {
    return large->leaves * (2 * sizeof(size_t) + sizeof(struct large *));
}

/* An object lies below each hole, so the heap's maximum bounds their number. The tree has that many
 * leaves from the start: a search always takes the same steps, and a sweep needs no memory. */
bool mc_large_open(mc_heap *heap) {
    struct large_space *large = heap->large;
    large->floor = heap->memory->split;
    for (large->leaves = 1; large->leaves < heap->config.max_bytes / MC_LARGE_BYTES;)
        large->leaves *= 2;
    void *index = mmap(NULL, index_bytes(large), PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (index == MAP_FAILED)
        return false;
    madvise(index, index_bytes(large), MADV_NOHUGEPAGE);
    large->widest = index;
    large->holes = (struct large **)(large->widest + 2 * large->leaves);
    return true;
}

void mc_large_close(struct large_space *large) {
    if (large->widest)
        munmap(large->widest, index_bytes(large));
}

static void set_hole_size(struct large_space *large, size_t hole, size_t bytes) {
    for (size_t node = large->leaves + hole; node && large->widest[node] != bytes; node /= 2) {
        large->widest[node] = bytes;
        bytes = larger(bytes, large->widest[node ^ 1]);
    }
}

/* Some hole must be wide enough. */
static size_t highest_hole_of(const struct large_space *large, size_t bytes) {
    size_t node = 1;
    while (node < large->leaves)
        node = 2 * node + (large->widest[2 * node + 1] >= bytes);
    return node - large->leaves;
}

size_t mc_large_block_bytes(const mc_heap *heap, size_t object_bytes) {
    return round_up(sizeof(struct large) + object_bytes, heap->page);
}

/* Cuts from the hole's high end, so that the rest stays listed. */
static uintptr_t take_from_hole(mc_heap *heap, size_t bytes) {
    struct large_space *large = heap->large;
    if (large->widest[1] < bytes)
        return 0;
    size_t index = highest_hole_of(large, bytes);
    struct large *hole = large->holes[index];
    uintptr_t start = (uintptr_t)hole + hole->bytes - bytes;
    if (heap->config.stress_interval && !mc_memory_commit(start, start + bytes))
        return 0;
    hole->bytes -= bytes;
    set_hole_size(large, index, hole->bytes);
    return start;
}

static uintptr_t take_from_floor(mc_heap *heap, size_t bytes) {
    uintptr_t floor = heap->large->floor;
    if (floor - heap->memory->base < bytes || !mc_memory_cover(heap, floor - bytes) ||
        !mc_memory_commit(floor - bytes, floor))
        return 0;
    return heap->large->floor -= bytes;
}

/* What large objects take of the budget, small ones cannot use. Giving those pages back takes a
 * walk over the gaps, so it waits until they are many. */
static void trim_small_space(mc_heap *heap, size_t taken) {
    heap->large->taken_since_trim += taken;
    if (heap->large->taken_since_trim > heap->budget->size / 16) {
        heap->large->taken_since_trim = 0;
        mc_small_trim_nearby(heap);
    }
}

uintptr_t mc_large_take(mc_heap *heap, size_t object_bytes) {
    size_t bytes = mc_large_block_bytes(heap, object_bytes);
    if (heap_room(heap) < bytes)
        return 0;
    uintptr_t start = take_from_hole(heap, bytes);
    if (!start && !(start = take_from_floor(heap, bytes)))
        return 0;
    *(struct large *)start = (struct large){.bytes = bytes, .object_bytes = object_bytes};
    heap->large->bytes += bytes;
    heap->large->used += object_bytes;
    trim_small_space(heap, bytes);
    return start + sizeof(struct large);
}

struct large *mc_large_next(const mc_heap *heap, const struct large *previous) {
    uintptr_t split = heap->memory->split;
    uintptr_t at = previous ? (uintptr_t)previous + previous->bytes : heap->large->floor;
    while (at < split && !((struct large *)at)->object_bytes)
        at += ((struct large *)at)->bytes;
    return at < split ? (struct large *)at : NULL;
}

static void make_hole(mc_heap *heap, uintptr_t start, uintptr_t end) {
    struct large_space *large = heap->large;
    struct large *hole = (struct large *)start;
    if (start == end)
        return;
    if (start == large->floor) {
        mc_memory_decommit(heap, start, end);
        large->floor = end;
        return;
    }
    bool is_unchanged = !hole->object_bytes && hole->bytes == end - start;
    if (!is_unchanged) {
        mc_memory_release(heap, start, end);
        if (heap->config.stress_interval)
            mc_memory_decommit(heap, start + heap->page, end);
        *hole = (struct large){.bytes = end - start};
    }
    large->holes[large->hole_count] = hole;
    set_hole_size(large, large->hole_count++, hole->bytes);
}

void mc_large_sweep(mc_heap *heap) {
    struct large_space *large = heap->large;
    uintptr_t free_start = large->floor;
    while (large->hole_count)
        set_hole_size(large, --large->hole_count, 0);
    large->bytes = large->used = large->taken_since_trim = 0;
    for (struct large *block = NULL; (block = mc_large_next(heap, block));) {
        uintptr_t end = (uintptr_t)block + block->bytes;
        if (!block->marked) {
            mc_traced_forget(heap, (uintptr_t)block, end);
            continue;
        }
        block->marked = false;
        large->bytes += block->bytes;
        large->used += block->object_bytes;
        make_hole(heap, free_start, (uintptr_t)block);
        free_start = end;
    }
    make_hole(heap, free_start, heap->memory->split);
}
