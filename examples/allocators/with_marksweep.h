/* The example collector. It knows no threads, so each thread has a heap of its own. */
#include <marksweep.h>

typedef struct mutator {
    ms_heap *heap;
    ms_root *roots;
} mutator;

#define HAS_MUTATORS
#define HAS_ROOTS
#define HAS_COLLECTOR
#include "defaults.h"

#define ROOT(self, variable)                                \
    ms_root root_##variable = {(self)->roots, &(variable)}; \
    (self)->roots = &root_##variable
#define UNROOT(self, variable) ((self)->roots = root_##variable.outer)

static inline mutator *mutator_attach(UNUSED heap *shared) {
    mutator *self = or_out_of_memory(calloc(1, sizeof *self));
    self->heap = or_out_of_memory(ms_create(&self->roots));
    return self;
}

static inline void mutator_detach(mutator *self) {
    ms_destroy(self->heap);
    free(self);
}

static inline void *new_object(mutator *self, const shape *kind) {
    return or_out_of_memory(ms_alloc(self->heap, kind->bytes, kind->references));
}

static inline void *new_references(mutator *self, size_t length) {
    return or_out_of_memory(ms_alloc(self->heap, length * sizeof(void *), length));
}

static inline void *new_bytes(mutator *self, size_t length) {
    return or_out_of_memory(ms_alloc(self->heap, length, 0));
}

static inline void collect(mutator *self) {
    ms_collect(self->heap);
}
