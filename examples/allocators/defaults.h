/* The parts of allocator.h that mean nothing to most allocators. An adapter defines its types and
 * the HAS_ names of the parts that it supplies itself, and then includes this file. */
#ifndef ALLOCATOR_DEFAULTS_H
#define ALLOCATOR_DEFAULTS_H

#include <string.h>

#ifndef HAS_SHAPES
typedef struct shape {
    size_t bytes, references;
} shape;
#define SHAPE(type, references) \
    { sizeof(type), references }
#endif

#ifndef HAS_SHARED_HEAP
typedef void heap;

static inline heap *heap_open(void) {
    return NULL;
}

static inline void heap_close(UNUSED heap *shared) {}
#endif

#ifndef HAS_MUTATORS
typedef void mutator;

static inline mutator *mutator_attach(UNUSED heap *shared) {
    return NULL;
}

static inline void mutator_detach(UNUSED mutator *self) {}
#endif

#ifndef HAS_ROOTS
#define ROOT(self, variable) ((void)0)
#define UNROOT(self, variable) ((void)0)
#endif

#ifndef HAS_MOVING_OBJECTS
static inline void store(UNUSED mutator *self, void *slot, void *object) {
    memcpy(slot, &object, sizeof object);
}

static inline void pin(UNUSED mutator *self, UNUSED void *object) {}
static inline void unpin(UNUSED mutator *self, UNUSED void *object) {}
#endif

#ifdef HAS_RELEASE
#define RELEASES_BY_HAND true
#else
#define RELEASES_BY_HAND false
static inline void release(UNUSED mutator *self, UNUSED void *object) {}
#endif

#ifndef HAS_DISCARD
static inline void discard(UNUSED mutator *self, UNUSED void *object) {}
#endif

#ifndef HAS_REGIONS
typedef void *region;

static inline region region_open(UNUSED mutator *self) {
    return NULL;
}

static inline void region_close(UNUSED mutator *self, UNUSED region start) {}
#endif

#ifndef HAS_COLLECTOR
static inline void collect(UNUSED mutator *self) {}
#endif

#endif
