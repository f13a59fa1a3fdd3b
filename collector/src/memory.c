/* Address space and pages.
 *
 * Invariant: the reservation never moves, and costs no memory until it is used. Large objects have
 * the half below `split`, small ones the half above, and either half can hold the whole heap. */
#include "heap.h"

#include <sys/mman.h>
#include <sys/resource.h>

enum { LEAST_SPARE = 16 * MIB, MOST_SPARE = 1024 * MIB };

/* The side tables follow the objects in one mapping. */
static bool reserve_exactly(mc_heap *heap, size_t bytes) {
    /* Each table has entries to spare, for `end` itself. */
    size_t bitmap_bytes = (bytes + CHUNK) / BLOCK * sizeof(uint64_t), chunks = bytes / CHUNK + 1;
    size_t table_bytes = 3 * bitmap_bytes + chunks * (sizeof *heap->chunks + sizeof *heap->cards);
    size_t mapping_bytes = bytes + COMMIT_STEP + table_bytes;
    void *mapping =
        mmap(NULL, mapping_bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapping == MAP_FAILED)
        return false;
    uintptr_t tables = (uintptr_t)mapping + bytes + COMMIT_STEP;
    if (!mc_memory_commit(tables, tables + table_bytes)) {
        munmap(mapping, mapping_bytes);
        return false;
    }
    heap->mapping = mapping;
    heap->mapping_bytes = mapping_bytes;
    heap->base = round_up((uintptr_t)mapping, COMMIT_STEP);
    heap->end = heap->base + bytes;
    heap->marks.origin = tables - heap->base / BLOCK * sizeof(uint64_t);
    heap->offsets.origin = heap->marks.origin + bitmap_bytes;
    heap->remembered.origin = heap->offsets.origin + bitmap_bytes;
    heap->chunks = (struct chunk *)(tables + 3 * bitmap_bytes);
    heap->cards = (uint8_t *)(heap->chunks + chunks);
    return true;
}

/* Large objects leave holes, and stress mode needs a place to move to. Under `ulimit -v` the rest
 * of the program keeps a third, unless the heap's minimum needs more. */
static size_t wanted_half(const mc_config *config) {
    size_t bytes = config->max_bytes + LEAST_SPARE + smaller(config->max_bytes, MOST_SPARE);
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0)
        bytes = smaller(bytes, larger(limit.rlim_cur / 3, config->min_bytes));
    return round_up(bytes, COMMIT_STEP);
}

static void advise_huge_between(const mc_heap *heap, uintptr_t start, uintptr_t end) {
    start = round_up(start, heap->page);
    if (start < end)
        madvise((void *)start, round_down(end - start, heap->page), MADV_HUGEPAGE);
}

/* Huge pages save most page faults, and most misses in the address cache. They begin some way in,
 * so that a small heap does not pay for them. */
static void advise_huge_pages(const mc_heap *heap) {
    const struct bitmap bitmaps[] = {heap->marks, heap->offsets};
    advise_huge_between(heap, heap->split + COMMIT_STEP, heap->end);
    for (size_t i = 0; i < sizeof bitmaps / sizeof *bitmaps; i++)
        advise_huge_between(heap, (uintptr_t)bitmap_block(bitmaps[i], heap->split + 64 * MIB),
                            (uintptr_t)bitmap_block(bitmaps[i], heap->end));
}

/* Lowers the heap's bounds to what the system grants. */
bool mc_memory_reserve(mc_heap *heap) {
    mc_config *config = &heap->config;
    size_t half = wanted_half(config);
    while (!reserve_exactly(heap, 2 * half))
        if (!(half = round_down(half / 3 * 2, COMMIT_STEP)))
            return false;
    config->max_bytes = smaller(config->max_bytes, half);
    config->min_bytes = smaller(config->min_bytes, half);
    heap->split = heap->large_floor = heap->touched = heap->committed = heap->base + half;
    heap->bottom = heap->young_start = heap->aged_end = heap->top = heap->split;
    if (!config->stress_interval)
        advise_huge_pages(heap);
    return true;
}

bool mc_memory_commit(uintptr_t start, uintptr_t end) {
    return mprotect((void *)start, end - start, PROT_READ | PROT_WRITE) == 0;
}

/* Gives back the whole pages within the range, which then read as zero. */
void mc_memory_release(const mc_heap *heap, uintptr_t start, uintptr_t end) {
    start = round_up(start, heap->page);
    end = round_down(end, heap->page);
    /* Locked memory cannot be given back. */
    if (start < end && madvise((void *)start, end - start, MADV_DONTNEED) != 0)
        memset((void *)start, 0, end - start);
}

/* Also makes any access a fault, until the pages are committed again. */
void mc_memory_decommit(const mc_heap *heap, uintptr_t start, uintptr_t end) {
    mc_memory_release(heap, start, end);
    mprotect((void *)start, end - start, PROT_NONE);
}

/* Releases a range that holds no object, and its entries in the side tables. */
void mc_memory_release_with_tables(const mc_heap *heap, uintptr_t start, uintptr_t end) {
    const struct bitmap bitmaps[] = {heap->marks, heap->offsets, heap->remembered};
    mc_memory_release(heap, start, end);
    start = round_up(start, CHUNK);
    for (size_t i = 0; i < sizeof bitmaps / sizeof *bitmaps; i++)
        mc_memory_release(heap, (uintptr_t)bitmap_block(bitmaps[i], start),
                          (uintptr_t)bitmap_block(bitmaps[i], end));
    mc_memory_release(heap, (uintptr_t)&heap->chunks[chunk_index(heap, start)],
                      (uintptr_t)&heap->chunks[chunk_index(heap, end)]);
}
