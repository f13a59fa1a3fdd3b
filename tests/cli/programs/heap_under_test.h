/* The few calls in which a test program differs between libgc (WITH_LIBGC) and mcheap. */
#ifndef TESTS_HEAP_UNDER_TEST_H
#define TESTS_HEAP_UNDER_TEST_H

#include <stdlib.h>

enum { KIB = 1024, MIB = 1024 * KIB };

/* It takes 64 bytes in either heap. */
struct node {
    struct node *next;
    char payload[48];
};

#ifdef WITH_LIBGC
#include <gc.h>

/* The roots must be static. */
static inline void start(void *roots, size_t count) {
    (void)roots, (void)count;
    GC_INIT();
}

static inline struct node *new_node(void) {
    return GC_MALLOC(sizeof(struct node));
}

/* It takes 1 KiB, and holds no pointers. */
static inline void *new_block(void) {
    return GC_MALLOC_ATOMIC(KIB - 16);
}

static inline void collect(void) {
    GC_gcollect();
}
#else
#include <mcheap.h>

static mc_heap *heap;
static mc_thread *thread;

static inline void start(void *roots, size_t count) {
    heap = mc_heap_create(NULL);
    thread = heap ? mc_thread_attach(heap) : NULL;
    if (!thread || !mc_global_add(thread, roots, count))
        abort();
}

static inline struct node *new_node(void) {
    static const mc_type type = {"node", sizeof(struct node), 0, MC_REF(struct node, next)};
    return mc_alloc(thread, &type);
}

static inline void *new_block(void) {
    return mc_alloc_bytes(thread, KIB - 16);
}

static inline void collect(void) {
    mc_collect(thread);
}
#endif

#endif
