/* malloc and free: the C library's, or those of a preloaded allocator. */
#define HAS_RELEASE
#include "defaults.h"

static inline void *new_object(UNUSED mutator *self, const shape *kind) {
    return or_out_of_memory(malloc(kind->bytes));
}

static inline void *new_references(UNUSED mutator *self, size_t length) {
    return or_out_of_memory(calloc(length, sizeof(void *)));
}

static inline void *new_bytes(UNUSED mutator *self, size_t length) {
    return or_out_of_memory(malloc(length));
}

static inline void release(UNUSED mutator *self, void *object) {
    free(object);
}
