/* What a workload asks of its allocator. The build names one adapter in ALLOCATOR_HEADER. Adapters
 * are inline, so what an allocator does not need (a root, a barrier, a release) costs it nothing.
 *
 * Workloads follow the strictest rules of all: objects may move at every allocation, and each is
 * released by hand once it is dead. An allocation that fails ends the program. */
#ifndef ALLOCATOR_H
#define ALLOCATOR_H

#include <errno.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#define UNUSED __attribute__((unused))

static inline void *or_out_of_memory(void *allocation) {
    if (__builtin_expect(allocation == NULL, 0)) {
        fprintf(stderr, "%s: out of memory\n", program_invocation_short_name);
        exit(EXIT_FAILURE);
    }
    return allocation;
}

/* An adapter defines the functions below, the types `heap`, `mutator`, `shape` and `region`, and:
 *
 *   SHAPE(type, references)   a shape's initializer, for a struct whose references come first
 *   ROOT(self, variable)      keeps the variable's object, and follows it when it moves
 *   UNROOT(self, variable)    drops that root, and those made after it
 *   RELEASES_BY_HAND          false if `release` does nothing, so that a walk can be spared */
#include ALLOCATOR_HEADER

/* NOLINTBEGIN(readability-redundant-declaration): these hold every adapter to one interface. */
static inline heap *heap_open(void);
static inline void heap_close(heap *shared);

/* One mutator for each thread. Threads never pass objects to each other. */
static inline mutator *mutator_attach(heap *shared);
static inline void mutator_detach(mutator *self);

/* The caller sets every member before it allocates again. */
static inline void *new_object(mutator *self, const shape *kind);
/* An object that starts with these two references, of which only `first` needs a root. The rest
 * of it is zero. */
static inline void *new_parent(mutator *self, const shape *kind, void *first, void *second);
/* An array of NULLs, and raw data of any content. */
static inline void *new_references(mutator *self, size_t length);
static inline void *new_bytes(mutator *self, size_t length);

static inline void store(mutator *self, void *slot, void *object);
static inline void release(mutator *self, void *object);
/* Names a dead object so large that a conservative collector is bound to keep it. */
static inline void discard(mutator *self, void *object);

/* All that is allocated within a region is dead when the region closes. */
static inline region region_open(mutator *self);
static inline void region_close(mutator *self, region start);

/* A pinned object does not move. */
static inline void pin(mutator *self, void *object);
static inline void unpin(mutator *self, void *object);

static inline void collect(mutator *self);
/* NOLINTEND(readability-redundant-declaration) */

/* For allocators that move nothing. */
#ifndef HAS_MOVING_OBJECTS
static inline void *new_parent(mutator *self, const shape *kind, void *first, void *second) {
    ROOT(self, second);
    void **parent = new_object(self, kind);
    /* Clearing all of it would let the compiler turn malloc into the slower calloc. */
    memset(parent + 2, 0, kind->bytes - 2 * sizeof *parent);
    store(self, &parent[0], first);
    store(self, &parent[1], second);
    UNROOT(self, second);
    return parent;
}
#endif

#endif
