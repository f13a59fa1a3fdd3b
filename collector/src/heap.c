/* Making and destroying a heap. This is the one file that knows every module's state. */
#include "budget.h"
#include "events.h"
#include "external.h"
#include "finalizers.h"
#include "hashes.h"
#include "mark.h"
#include "memory.h"
#include "pins.h"
#include "policy.h"
#include "roots.h"
#include "settings.h"
#include "stress.h"
#include "tags.h"
#include "threads.h"
#include "traced.h"

#include <errno.h>
#include <stdlib.h>

struct parts {
    mc_heap heap; /* first, so that freeing the heap frees them all */
    struct tags tags;
    struct budget budget;
    struct events events;
    struct external external;
    struct finalizers finalizers;
    struct hashes hashes;
    struct large_space large;
    struct memory memory;
    struct pins pins;
    struct policy policy;
    struct roots roots;
    struct small_space small;
    struct stress stress;
    struct traced traced;
    struct world world;
};

static void assemble(struct parts *parts) {
    *parts = (struct parts){
        .heap = {.page = (size_t)sysconf(_SC_PAGESIZE),
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .budget = &parts->budget,
                 .events = &parts->events,
                 .external = &parts->external,
                 .finalizers = &parts->finalizers,
                 .hashes = &parts->hashes,
                 .large = &parts->large,
                 .mark_stack = malloc(sizeof(struct mark_stack)),
                 .memory = &parts->memory,
                 .pins = &parts->pins,
                 .policy = &parts->policy,
                 .roots = &parts->roots,
                 .small = &parts->small,
                 .stress = &parts->stress,
                 .traced = &parts->traced,
                 .world = &parts->world},
        .events.lock = PTHREAD_MUTEX_INITIALIZER,
        .world = {.all_stopped = PTHREAD_COND_INITIALIZER, .restarted = PTHREAD_COND_INITIALIZER},
    };
}

/* Returns 0, or a value for errno. */
static int open_parts(struct parts *parts, const mc_config *config) {
    mc_heap *heap = &parts->heap;
    if (!mc_settings_resolve(&heap->config, config, heap->page) ||
        !mc_tags_read(&parts->tags, &heap->config))
        return EINVAL;
    heap->tags = parts->tags.mask ? &parts->tags : NULL;
    if (!heap->mark_stack || !mc_memory_reserve(heap) || !mc_large_open(heap))
        return ENOMEM;
    /* Some processors have addresses of 48 bits. */
    if (heap->memory->end & (parts->tags.mask | spare_bit(heap->tags)))
        return EINVAL;
    mc_small_open(heap);
    heap->budget->size = heap->config.min_bytes;
    return mc_events_open(heap) ? 0 : ENOMEM;
}

mc_heap *mc_heap_create(const mc_config *config) {
    int saved_errno = errno;
    struct parts *parts = malloc(sizeof *parts);
    if (!parts)
        return NULL;
    assemble(parts);
    int error = open_parts(parts, config);
    if (error)
        mc_heap_destroy(&parts->heap);
    errno = error ? error : saved_errno;
    return error ? NULL : &parts->heap;
}

void mc_heap_destroy(mc_heap *heap) {
    if (!heap)
        return;
    mc_events_close(heap);
    mc_world_close(heap->world);
    mc_large_close(heap->large);
    mc_memory_close(heap->memory);
    mc_pins_close(heap->pins);
    mc_finalizers_close(heap->finalizers);
    mc_hashes_close(heap->hashes);
    free(heap->roots->globals.entries);
    free(heap->mark_stack);
    pthread_mutex_destroy(&heap->lock);
    free(heap);
}
