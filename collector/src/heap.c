/* Making, measuring and destroying a heap.
 *
 * Invariant: the three areas of a usage reading add up to the heap's size, and whatever no object
 * holds counts as free, even a scrap that is too small to allocate from. */
#include "heap.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

mc_heap *mc_heap_create(const mc_config *config) {
    int saved_errno = errno;
    mc_heap *heap = malloc(sizeof *heap);
    if (!heap)
        return NULL;
    *heap = (mc_heap){.page = (size_t)sysconf(_SC_PAGESIZE),
                      .lock = PTHREAD_MUTEX_INITIALIZER,
                      .events_lock = PTHREAD_MUTEX_INITIALIZER,
                      .all_stopped = PTHREAD_COND_INITIALIZER,
                      .restarted = PTHREAD_COND_INITIALIZER,
                      .mark_stack = malloc(MARK_STACK_ENTRIES * sizeof *heap->mark_stack)};
    bool valid = mc_settings_resolve(&heap->config, config, heap->page);
    if (!valid || !heap->mark_stack || !mc_memory_reserve(heap) || !mc_events_open(heap)) {
        mc_heap_destroy(heap);
        errno = valid ? ENOMEM : EINVAL;
        return NULL;
    }
    heap->size = heap->config.min_bytes;
    errno = saved_errno;
    return heap;
}

void mc_heap_destroy(mc_heap *heap) {
    if (!heap)
        return;
    mc_events_close(heap);
    for (struct thread *thread = heap->threads, *next; thread; thread = next) {
        next = thread->next;
        free(thread);
    }
    if (heap->mapping)
        munmap(heap->mapping, heap->mapping_bytes);
    free(heap->globals.entries);
    free(heap->pins.entries);
    free(heap->sorted_pins);
    free(heap->finalizers);
    free(heap->mark_stack);
    pthread_cond_destroy(&heap->all_stopped);
    pthread_cond_destroy(&heap->restarted);
    pthread_mutex_destroy(&heap->events_lock);
    pthread_mutex_destroy(&heap->lock);
    free(heap);
}

/* The nursery has all free space but the gaps among old objects. */
mc_usage mc_usage_now(const struct thread *thread) {
    const mc_heap *heap = thread->heap;
    size_t old = heap->old_used, young = heap->young_used, total = heap->size - heap->large_bytes;
    *(thread->buffer < heap->young_start ? &old : &young) +=
        thread->inlined.cursor - thread->buffer;
    mc_usage usage = {.large = {heap->large_bytes - heap->large_used, heap->large_bytes}};
    if (!heap_is_generational(heap)) {
        usage.small = (mc_area){total - old - young, total};
        return usage;
    }
    size_t old_total = smaller(heap->young_start - heap->bottom, total - young);
    usage.small = (mc_area){old_total - old, old_total};
    usage.nursery = (mc_area){total - old_total - young, total - old_total};
    return usage;
}

mc_usage mc_heap_usage(mc_thread *handle) {
    mc_heap *heap = lock_heap_of(handle);
    mc_usage usage = mc_usage_now(thread_of(handle));
    pthread_mutex_unlock(&heap->lock);
    return usage;
}
