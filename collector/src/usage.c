/* Invariant: the three areas of a usage reading add up to the heap's size, and whatever no object
 * holds counts as free, even a scrap that is too small to allocate from. */
#include "usage.h"

#include "budget.h"

/* The nursery has all free space but the gaps among old objects that are in use. */
mc_usage mc_usage_now(const struct thread *thread) {
    const mc_heap *heap = thread->heap;
    const struct small_space *small = heap->small;
    size_t old = small->old_used, young = small->young_used,
           total = heap->budget->size - heap->large->bytes;
    *(thread->buffer < small->young_start ? &old : &young) +=
        thread->inlined.cursor - thread->buffer;
    mc_usage usage = {.large = {heap->large->bytes - heap->large->used, heap->large->bytes}};
    if (!heap_is_generational(heap)) {
        usage.small = (mc_area){total - old - young, total};
        return usage;
    }
    size_t old_total =
        smaller(small->young_start - small->bottom - small->shelved_gaps.bytes, total - young);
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
