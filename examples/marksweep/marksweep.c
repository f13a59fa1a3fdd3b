/* The heap is a list of blocks, each cut into cells of one size; a large object has a block to
 * itself. Between collections no cell is marked, and every free cell is on its size's list. */
#include "marksweep.h"

#include <gctap.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WORD_BYTES = 8,
    BLOCK_BYTES = 32 * 1024,
    SMALL_CELL_BYTES = 512,
    SIZE_CLASSES = SMALL_CELL_BYTES / WORD_BYTES + 1,
    FIRST_LIMIT_BYTES = 4 * 1024 * 1024,
};

struct cell {
    struct cell *next; /* on a free list, or waiting to be scanned */
    uint32_t references;
    bool marked;
};

struct block {
    struct block *next;
    size_t cell_bytes, cell_count;
};

struct ms_heap {
    ms_root *const *roots;
    struct block *blocks;
    struct cell *free_cells[SIZE_CLASSES];
    size_t used_bytes, heap_bytes;
    size_t limit_bytes; /* of use, at which the next collection is due */
    gctap_reporter *tap;
};

static struct cell *block_cell(struct block *block, size_t index) {
    return (struct cell *)(void *)((char *)(block + 1) + index * block->cell_bytes);
}

/* The unscanned cells are linked through their headers, so marking needs no memory of its own. */
static void mark_slot(const void *slot, struct cell **unscanned) {
    void *object;
    memcpy(&object, slot, sizeof object);
    struct cell *cell = object ? (struct cell *)object - 1 : NULL;
    if (cell && !cell->marked) {
        cell->marked = true;
        cell->next = *unscanned;
        *unscanned = cell;
    }
}

static void mark(ms_heap *heap) {
    struct cell *unscanned = NULL;
    for (const ms_root *root = *heap->roots; root; root = root->outer)
        mark_slot(root->variable, &unscanned);
    while (unscanned) {
        struct cell *cell = unscanned;
        unscanned = cell->next;
        for (size_t i = 0; i < cell->references; i++)
            mark_slot((void **)(cell + 1) + i, &unscanned);
    }
}

/* Puts the unmarked cells on `free_cells`, and counts the others. */
static size_t sweep_block(struct block *block, struct cell **free_cells) {
    size_t live = 0;
    for (size_t i = block->cell_count; i-- > 0;) {
        struct cell *cell = block_cell(block, i);
        if (cell->marked) {
            cell->marked = false;
            live++;
        } else {
            cell->next = *free_cells;
            *free_cells = cell;
        }
    }
    return live;
}

static size_t size_class(size_t cell_bytes) {
    return cell_bytes <= SMALL_CELL_BYTES ? cell_bytes / WORD_BYTES : 0;
}

/* Large cells share list 0, which stays empty: their block is either full or released. */
static struct cell **free_list(ms_heap *heap, size_t cell_bytes) {
    return &heap->free_cells[size_class(cell_bytes)];
}

static void sweep(ms_heap *heap) {
    memset(heap->free_cells, 0, sizeof heap->free_cells);
    heap->used_bytes = 0;
    for (struct block **link = &heap->blocks; *link;) {
        struct block *block = *link;
        struct cell *free_cells = *free_list(heap, block->cell_bytes);
        size_t live = sweep_block(block, &free_cells);
        if (live > 0) {
            *free_list(heap, block->cell_bytes) = free_cells;
            heap->used_bytes += live * block->cell_bytes;
            link = &block->next;
        } else {
            heap->heap_bytes -= block->cell_count * block->cell_bytes;
            *link = block->next;
            free(block);
        }
    }
}

/* Between marking and sweeping. These objects have no types, so their sizes stand in for them. */
static void report_census(ms_heap *heap) {
    struct {
        size_t objects, bytes;
    } sizes[SIZE_CLASSES] = {0};
    for (struct block *block = heap->blocks; block; block = block->next) {
        size_t live = 0;
        for (size_t i = 0; i < block->cell_count; i++)
            live += block_cell(block, i)->marked;
        sizes[size_class(block->cell_bytes)].objects += live;
        sizes[size_class(block->cell_bytes)].bytes += live * block->cell_bytes;
    }
    for (size_t i = 0; i < SIZE_CLASSES; i++) {
        char name[32] = "large cells";
        if (i > 0)
            snprintf(name, sizeof name, "%zu-byte cells", i * WORD_BYTES);
        if (sizes[i].objects > 0)
            gctap_census(heap->tap, name, sizes[i].objects, sizes[i].bytes);
    }
}

static void collect(ms_heap *heap, gctap_cause cause, size_t requested_bytes) {
    gctap_pause_begin(heap->tap, cause, requested_bytes);
    gctap_heap_before(heap->tap, heap->used_bytes, heap->heap_bytes);

    gctap_phase_begin(heap->tap, GCTAP_MARK);
    mark(heap);
    gctap_phase_end(heap->tap, GCTAP_MARK);

    if (gctap_census_wanted(heap->tap))
        report_census(heap);

    gctap_phase_begin(heap->tap, GCTAP_SWEEP);
    sweep(heap);
    gctap_phase_end(heap->tap, GCTAP_SWEEP);

    gctap_heap_after(heap->tap, heap->used_bytes, heap->heap_bytes);
    gctap_pause_end(heap->tap);

    heap->limit_bytes = 2 * heap->used_bytes + FIRST_LIMIT_BYTES;
}

static void add_block(ms_heap *heap, size_t cell_bytes) {
    size_t cell_count = cell_bytes <= SMALL_CELL_BYTES ? BLOCK_BYTES / cell_bytes : 1;
    struct block *block = malloc(sizeof *block + cell_count * cell_bytes);
    if (!block)
        return;
    *block = (struct block){heap->blocks, cell_bytes, cell_count};
    heap->blocks = block;
    heap->heap_bytes += cell_count * cell_bytes;
    struct cell **list = free_list(heap, cell_bytes);
    for (size_t i = cell_count; i-- > 0;) {
        *block_cell(block, i) = (struct cell){.next = *list};
        *list = block_cell(block, i);
    }
}

static struct cell *take_cell(ms_heap *heap, size_t cell_bytes) {
    struct cell **list = free_list(heap, cell_bytes);
    if (!*list)
        add_block(heap, cell_bytes);
    struct cell *cell = *list;
    if (cell) {
        *list = cell->next;
        heap->used_bytes += cell_bytes;
    }
    return cell;
}

void *ms_alloc(ms_heap *heap, size_t bytes, size_t references) {
    struct cell *cell = NULL;
    if (bytes <= PTRDIFF_MAX / 2 && references <= UINT32_MAX) {
        size_t cell_bytes = sizeof *cell + (bytes + WORD_BYTES - 1) / WORD_BYTES * WORD_BYTES;
        if (heap->used_bytes + cell_bytes <= heap->limit_bytes)
            cell = take_cell(heap, cell_bytes);
        if (!cell) {
            collect(heap, GCTAP_ALLOCATION_FAILURE, cell_bytes);
            cell = take_cell(heap, cell_bytes);
        }
    }
    if (!cell) {
        gctap_out_of_memory(heap->tap, bytes);
        return NULL;
    }
    cell->references = (uint32_t)references;
    return memset(cell + 1, 0, bytes);
}

void ms_collect(ms_heap *heap) {
    collect(heap, GCTAP_EXPLICIT, 0);
}

ms_heap *ms_create(ms_root *const *roots) {
    ms_heap *heap = malloc(sizeof *heap);
    if (heap) {
        *heap = (ms_heap){.roots = roots, .limit_bytes = FIRST_LIMIT_BYTES};
        heap->tap = gctap_open("marksweep", "1.0");
    }
    return heap;
}

void ms_destroy(ms_heap *heap) {
    gctap_close(heap->tap);
    for (struct block *block = heap->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    free(heap);
}
