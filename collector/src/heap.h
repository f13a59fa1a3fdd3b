/* A heap is one reservation of address space:
 *
 *     base       floor       split  bottom        young_start       top       end
 *      |    <-    | large blocks |   | old objects  | young objects  |   ->    |
 *
 * All that is old lies below all that is young, so the write barrier is one comparison. `bottom`
 * leaves `split` only in stress mode.
 *
 * Each module's state is declared in its own header, and is opaque without it. So the includes of
 * a file list all that it may touch. */
#ifndef MCHEAP_HEAP_H
#define MCHEAP_HEAP_H

#include "object.h"

#include <pthread.h>

enum { KIB = 1024, MIB = 1024 * KIB };

struct mc_heap {
    /* Fixed once the heap is made. */
    mc_config config;
    const struct tags *tags; /* NULL if references are plain addresses */
    size_t page;

    /* Guards every module but `events`. A collection holds it throughout. */
    pthread_mutex_t lock;

    struct budget *budget;
    struct events *events;
    struct external *external;
    struct finalizers *finalizers;
    struct hashes *hashes;
    struct large_space *large;
    struct mark_stack *mark_stack;
    struct memory *memory;
    struct pins *pins;
    struct policy *policy;
    struct roots *roots;
    struct small_space *small;
    struct stress *stress;
    struct traced *traced;
    struct world *world;
};

/* Why a pause runs. */
enum cause {
    CAUSE_NONE,
    CAUSE_ALLOCATION,
    CAUSE_EXTERNAL_MEMORY,
    CAUSE_STRESS,
    CAUSE_EXPLICIT,
    CAUSE_EXPLICIT_NURSERY
};

static inline bool heap_is_generational(const mc_heap *heap) {
    return heap->config.mode == MC_MODE_GENERATIONAL;
}

#endif
