/* The Boehm-Demers-Weiser collector with its default settings. It finds roots by itself. */
#define GC_THREADS /* makes pthread_create register the new thread */
#include <gc.h>

typedef void heap;

#define HAS_SHARED_HEAP
#define HAS_DISCARD
#define HAS_COLLECTOR
#include "defaults.h"

static inline heap *heap_open(void) {
    GC_INIT();
    return NULL;
}

static inline void heap_close(UNUSED heap *shared) {}

static inline void *new_object(UNUSED mutator *self, const shape *kind) {
    return or_out_of_memory(GC_MALLOC(kind->bytes));
}

static inline void *new_references(UNUSED mutator *self, size_t length) {
    return or_out_of_memory(GC_MALLOC(length * sizeof(void *)));
}

static inline void *new_bytes(UNUSED mutator *self, size_t length) {
    return or_out_of_memory(GC_MALLOC_ATOMIC(length));
}

static inline void discard(UNUSED mutator *self, void *object) {
    GC_FREE(object);
}

static inline void collect(UNUSED mutator *self) {
    GC_gcollect();
}
