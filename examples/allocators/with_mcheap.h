/* mcheap with its default settings. All threads share one heap. */
#include <mcheap.h>

typedef mc_heap heap;
typedef mc_thread mutator;
typedef mc_type shape;

#define HAS_SHAPES
#define HAS_SHARED_HEAP
#define HAS_MUTATORS
#define HAS_ROOTS
#define HAS_MOVING_OBJECTS
#define HAS_COLLECTOR
#include "defaults.h"

#define SHAPE(type, references) \
    { .name = #type, .size = sizeof(type), .refs = (1u << (references)) - 1 }

#define ROOT(self, variable)                                \
    UNUSED mc_scope outer_##variable = mc_scope_open(self); \
    MC_ROOT(self, variable)
#define UNROOT(self, variable) mc_scope_close(self, outer_##variable)

static inline heap *heap_open(void) {
    return or_out_of_memory(mc_heap_create(NULL));
}

static inline void heap_close(heap *shared) {
    mc_heap_destroy(shared);
}

static inline mutator *mutator_attach(heap *shared) {
    return or_out_of_memory(mc_thread_attach(shared));
}

static inline void mutator_detach(mutator *self) {
    mc_thread_detach(self);
}

static UNUSED __attribute__((noinline, cold)) void *new_object_slowly(mutator *self,
                                                                      const shape *kind) {
    return or_out_of_memory(mc_alloc(self, kind));
}

static inline void *new_object(mutator *self, const shape *kind) {
    return mc_buffer_fits(self, kind) ? mc_buffer_take(self, kind) : new_object_slowly(self, kind);
}

static UNUSED __attribute__((noinline, cold)) void *
new_parent_slowly(mutator *self, const shape *kind, void *first, void *second) {
    ROOT(self, first);
    ROOT(self, second);
    void **parent = or_out_of_memory(mc_alloc(self, kind));
    mc_store(self, &parent[0], first);
    mc_store(self, &parent[1], second);
    UNROOT(self, first);
    return parent;
}

static inline void *new_parent(mutator *self, const shape *kind, void *first, void *second) {
    if (!mc_buffer_fits(self, kind))
        return new_parent_slowly(self, kind, first, second);
    void **parent = memset(mc_buffer_take(self, kind), 0, kind->size);
    parent[0] = first;
    parent[1] = second;
    return parent;
}

static inline void *new_references(mutator *self, size_t length) {
    return or_out_of_memory(mc_alloc_refs(self, length));
}

static inline void *new_bytes(mutator *self, size_t length) {
    return or_out_of_memory(mc_alloc_bytes(self, length));
}

static inline void store(mutator *self, void *slot, void *object) {
    mc_store(self, slot, object);
}

static inline void pin(mutator *self, void *object) {
    or_out_of_memory(mc_pin(self, object) ? object : NULL);
}

static inline void unpin(mutator *self, void *object) {
    mc_unpin(self, object);
}

static inline void collect(mutator *self) {
    mc_collect(self);
}
