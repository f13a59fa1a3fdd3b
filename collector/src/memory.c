/* Invariant: the reservation never moves, and costs no memory until it is used. Large objects have
 * the part below `split`, small ones the part above, and either part can hold the whole heap. */
#include "memory.h"

#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/resource.h>

enum { LEAST_SPARE = 16 * MIB, MOST_SPARE = 1024 * MIB, COVER_STEP = 64 * MIB, TABLES = 6 };

/* The spare addresses for large objects: of one heap, and until all heaps together hold so many. A
 * process has 128 TiB, and must be able to make thousands of heaps. */
static const size_t MOST_LARGE_SPARE = (size_t)256 << 30, LAVISH_UNTIL = (size_t)8 << 40;
static atomic_size_t reserved_by_all;

struct side_table {
    uintptr_t *origin;
    size_t scale; /* bytes of the heap for each byte of the table */
};

static struct side_table side_table(struct memory *memory, size_t index) {
    const struct side_table tables[TABLES] = {
        {&memory->marks.origin, BLOCK / sizeof(uint64_t)},
        {&memory->offsets.origin, BLOCK / sizeof(uint64_t)},
        {&memory->remembered.origin, BLOCK / sizeof(uint64_t)},
        {&memory->traced.origin, BLOCK / sizeof(uint64_t)},
        {&memory->chunks_origin, CHUNK / sizeof(struct chunk)},
        {&memory->cards_origin, CHUNK},
    };
    return tables[index];
}

static uintptr_t entry_for(struct side_table table, uintptr_t address) {
    return *table.origin + address / table.scale;
}

bool mc_memory_cover(mc_heap *heap, uintptr_t start) {
    struct memory *memory = heap->memory;
    if (start >= memory->covered)
        return true;
    start = larger(round_down(start, COVER_STEP), memory->base);
    for (size_t i = 0; i < TABLES; i++) {
        struct side_table table = side_table(memory, i);
        if (!mc_memory_commit(round_down(entry_for(table, start), heap->page),
                              entry_for(table, memory->covered)))
            return false;
    }
    memory->covered = start;
    return true;
}

void mc_memory_close(struct memory *memory) {
    if (!memory->mapping)
        return;
    munmap(memory->mapping, memory->mapping_bytes);
    reserved_by_all -= memory->mapping_bytes;
    memory->mapping = NULL;
}

/* The side tables follow the objects in one mapping. Each has entries to spare, for `end` itself.
 */
static bool reserve_exactly(mc_heap *heap, size_t large_bytes, size_t small_bytes) {
    struct memory *memory = heap->memory;
    size_t bytes = large_bytes + small_bytes, offsets[TABLES + 1] = {bytes + COMMIT_STEP};
    for (size_t i = 0; i < TABLES; i++)
        offsets[i + 1] =
            offsets[i] + round_up((bytes + CHUNK) / side_table(memory, i).scale, heap->page);
    void *mapping =
        mmap(NULL, offsets[TABLES], PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapping == MAP_FAILED)
        return false;
    memory->mapping = mapping;
    memory->mapping_bytes = offsets[TABLES];
    reserved_by_all += memory->mapping_bytes;
    memory->base = round_up((uintptr_t)mapping, COMMIT_STEP);
    memory->split = memory->base + large_bytes;
    memory->end = memory->split + small_bytes;
    memory->covered = memory->end + CHUNK;
    for (size_t i = 0; i < TABLES; i++) {
        struct side_table table = side_table(memory, i);
        *table.origin = (uintptr_t)mapping + offsets[i] - memory->base / table.scale;
    }
    /* Tables that are covered whole are one mapping to the kernel, which limits their number. */
    bool covers_all = large_bytes <= larger(small_bytes, MOST_SPARE);
    if (!mc_memory_cover(heap, covers_all ? memory->base : memory->split))
        mc_memory_close(memory);
    return memory->mapping;
}

/* Pins leave gaps, and stress mode needs a place to move to. */
static size_t wanted_for_small(size_t max_bytes) {
    return max_bytes + LEAST_SPARE + smaller(max_bytes, MOST_SPARE);
}

/* Large objects leave holes. In whatever order they come and go, first fit needs no more addresses
 * than the most that is live, once for each doubling from the least size to the greatest. */
static size_t wanted_for_large(size_t max_bytes) {
    size_t spare = LEAST_SPARE + max_bytes;
    for (size_t size = MC_LARGE_BYTES; size < max_bytes; size *= 2)
        spare += max_bytes;
    return max_bytes + smaller(spare, MOST_LARGE_SPARE);
}

/* Under `ulimit -v` the rest of the program keeps a third, unless the heap's minimum needs more. */
static size_t permitted(const mc_config *config, size_t bytes) {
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
    const struct memory *memory = heap->memory;
    const struct bitmap bitmaps[] = {memory->marks, memory->offsets};
    advise_huge_between(heap, memory->split + COMMIT_STEP, memory->end);
    for (size_t i = 0; i < sizeof bitmaps / sizeof *bitmaps; i++)
        advise_huge_between(heap, (uintptr_t)bitmap_block(bitmaps[i], memory->split + 64 * MIB),
                            (uintptr_t)bitmap_block(bitmaps[i], memory->end));
}

/* The spare addresses for large objects are given up first. */
bool mc_memory_reserve(mc_heap *heap) {
    mc_config *config = &heap->config;
    size_t small = permitted(config, wanted_for_small(config->max_bytes));
    size_t large = reserved_by_all < LAVISH_UNTIL
                       ? permitted(config, wanted_for_large(config->max_bytes))
                       : small;
    while (!reserve_exactly(heap, large, small)) {
        if (!(large = round_down(large / 3 * 2, COMMIT_STEP)))
            return false;
        small = smaller(small, large);
    }
    config->max_bytes = smaller(config->max_bytes, small);
    config->min_bytes = smaller(config->min_bytes, small);
    if (!config->stress_interval)
        advise_huge_pages(heap);
    return true;
}

bool mc_memory_commit(uintptr_t start, uintptr_t end) {
    return mprotect((void *)start, end - start, PROT_READ | PROT_WRITE) == 0;
}

void mc_memory_release(const mc_heap *heap, uintptr_t start, uintptr_t end) {
    start = round_up(start, heap->page);
    end = round_down(end, heap->page);
    /* Locked memory cannot be given back. */
    if (start < end && madvise((void *)start, end - start, MADV_DONTNEED) != 0)
        memset((void *)start, 0, end - start);
}

void mc_memory_decommit(const mc_heap *heap, uintptr_t start, uintptr_t end) {
    mc_memory_release(heap, start, end);
    mprotect((void *)start, end - start, PROT_NONE);
}

void mc_memory_release_with_tables(const mc_heap *heap, uintptr_t start, uintptr_t end) {
    mc_memory_release(heap, start, end);
    for (size_t i = 0; i < TABLES; i++) {
        struct side_table table = side_table(heap->memory, i);
        mc_memory_release(heap, entry_for(table, round_up(start, CHUNK)),
                          entry_for(table, round_down(end, CHUNK)));
    }
}
