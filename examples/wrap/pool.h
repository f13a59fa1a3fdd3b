/* A pool of equal-sized objects. It knows nothing of gctap, which can still log pool_trim:
 *
 *     GCTAP_WRAP='pool_trim:size(ptr)' */
#ifndef POOL_H
#define POOL_H

#include <stddef.h>

enum { POOL_SLAB_BYTES = 256 * 1024, POOL_MAX_OBJECT_BYTES = 4096 };

struct pool;

/* NULL if memory is short, or the size is 0 or above POOL_MAX_OBJECT_BYTES. */
struct pool *pool_create(size_t object_bytes);
void pool_destroy(struct pool *pool);

/* NULL if memory is short. */
void *pool_alloc(struct pool *pool);
void pool_free(struct pool *pool, void *object);

/* Gives the slabs that hold no object back to the system, and returns their size. */
size_t pool_trim(struct pool *pool);

#endif
