/* Address space, pages, and the side tables that cover them. */
#ifndef MCHEAP_MEMORY_H
#define MCHEAP_MEMORY_H

#include "bitmap.h"
#include "heap.h"

enum { COMMIT_STEP = 2 * MIB }; /* also the commonest size of a huge page */

/* What marking noted about the objects that start in one CHUNK and refer to higher addresses. */
struct chunk {
    uintptr_t reach; /* the highest header that they refer to */
    size_t lead;     /* from the first of them to the end of the chunk */
};

struct memory {
    void *mapping;
    size_t mapping_bytes;
    uintptr_t base, split, end;
    uintptr_t covered; /* the side tables can be used from this address up */

    struct bitmap marks, offsets; /* a collection's, and all zero between collections */
    struct bitmap remembered;     /* remember.c */
    struct bitmap traced;         /* traced.c */
    uintptr_t chunks_origin;      /* where the entry for address 0 would be */
    uintptr_t cards_origin;
};

HOT struct chunk *chunk_at(const struct memory *memory, uintptr_t address) {
    return (struct chunk *)(memory->chunks_origin + address / CHUNK * sizeof(struct chunk));
}

/* A card is 1 if its CHUNK may hold remembered slots. */
HOT uint8_t *card_at(const struct memory *memory, uintptr_t address) {
    return (uint8_t *)(memory->cards_origin + address / CHUNK);
}

/* Lowers the heap's bounds to what the system grants. */
bool mc_memory_reserve(mc_heap *heap);
void mc_memory_close(struct memory *memory);
/* Makes the side tables usable from `start` up. */
bool mc_memory_cover(mc_heap *heap, uintptr_t start);

bool mc_memory_commit(uintptr_t start, uintptr_t end);
/* Gives back the whole pages within the range, which then read as zero. */
void mc_memory_release(const mc_heap *heap, uintptr_t start, uintptr_t end);
/* Also makes any access a fault, until the pages are committed again. */
void mc_memory_decommit(const mc_heap *heap, uintptr_t start, uintptr_t end);
/* Releases a range that holds no object, and its entries in the side tables. */
void mc_memory_release_with_tables(const mc_heap *heap, uintptr_t start, uintptr_t end);

#endif
