/* Objects are cut from slabs. A slab is aligned to its size, so an object's address names it. */
#include "pool.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

struct cell {
    struct cell *next;
};

struct slab {
    struct slab *next;
    size_t objects_in_use;
    alignas(max_align_t) char cells[];
};

struct pool {
    size_t cell_bytes;
    struct slab *slabs;
    struct cell *free_cells;
};

static struct slab *slab_of(const void *address) {
    return (struct slab *)((uintptr_t)address & ~(uintptr_t)(POOL_SLAB_BYTES - 1));
}

/* Maps twice the size, and keeps the aligned part. */
static struct slab *slab_map(void) {
    char *start =
        mmap(NULL, 2 * POOL_SLAB_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        return NULL;
    char *slab = (char *)slab_of(start + POOL_SLAB_BYTES - 1);
    size_t lead = (size_t)(slab - start);
    if (lead > 0)
        munmap(start, lead);
    munmap(slab + POOL_SLAB_BYTES, POOL_SLAB_BYTES - lead);
    return (struct slab *)(void *)slab;
}

static void pool_push(struct pool *pool, void *address) {
    struct cell *cell = address;
    cell->next = pool->free_cells;
    pool->free_cells = cell;
}

static void pool_grow(struct pool *pool) {
    struct slab *slab = slab_map();
    if (!slab)
        return;
    slab->next = pool->slabs;
    pool->slabs = slab;
    for (size_t index = (POOL_SLAB_BYTES - sizeof *slab) / pool->cell_bytes; index-- > 0;)
        pool_push(pool, slab->cells + index * pool->cell_bytes);
}

struct pool *pool_create(size_t object_bytes) {
    if (object_bytes == 0 || object_bytes > POOL_MAX_OBJECT_BYTES)
        return NULL;
    struct pool *pool = calloc(1, sizeof *pool);
    if (pool)
        pool->cell_bytes = (object_bytes + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    return pool;
}

void pool_destroy(struct pool *pool) {
    for (struct slab *slab = pool->slabs, *next; slab; slab = next) {
        next = slab->next;
        munmap(slab, POOL_SLAB_BYTES);
    }
    free(pool);
}

void *pool_alloc(struct pool *pool) {
    if (!pool->free_cells)
        pool_grow(pool);
    struct cell *cell = pool->free_cells;
    if (cell) {
        pool->free_cells = cell->next;
        slab_of(cell)->objects_in_use++;
    }
    return cell;
}

void pool_free(struct pool *pool, void *object) {
    slab_of(object)->objects_in_use--;
    pool_push(pool, object);
}

static void pool_forget_cells_of_empty_slabs(struct pool *pool) {
    for (struct cell **link = &pool->free_cells; *link;) {
        if (slab_of(*link)->objects_in_use == 0)
            *link = (*link)->next;
        else
            link = &(*link)->next;
    }
}

size_t pool_trim(struct pool *pool) {
    pool_forget_cells_of_empty_slabs(pool);
    size_t released = 0;
    for (struct slab **link = &pool->slabs; *link;) {
        struct slab *slab = *link;
        if (slab->objects_in_use > 0) {
            link = &slab->next;
            continue;
        }
        *link = slab->next;
        munmap(slab, POOL_SLAB_BYTES);
        released += POOL_SLAB_BYTES;
    }
    return released;
}
