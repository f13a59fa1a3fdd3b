/* Weak references and finalizers, which are settled at the end of marking.
 *
 * Invariant: after marking, no marked weak reference has an unmarked target, and every object with
 * a finalizer is marked. Weak references are cleared first, so they never see a revived object. */
#include "heap.h"

/* Compaction and the write barrier treat the target like any slot. */
static const mc_type weak_type = {"weak", sizeof(mc_weak), WEAK_FLAG, MC_REF(mc_weak, target)};
_Static_assert(MC_OBJECT_BYTES(sizeof(mc_weak)) == MC_WEAK_BYTES, "the header states this size");

mc_weak *mc_weak_create(mc_thread *thread, void *target) {
    mc_scope scope = mc_scope_open(thread);
    MC_ROOT(thread, target);
    mc_weak *weak = mc_alloc_array(thread, &weak_type, 0);
    mc_scope_close(thread, scope);
    if (weak)
        mc_store(thread, &weak->target, target);
    return weak;
}

void *mc_weak_get(const mc_weak *weak) {
    return (void *)weak->target;
}

void mc_weaks_clear(struct collection *collection) {
    for (mc_weak *weak = collection->weaks; weak; weak = weak->next_found) {
        if (mc_is_unmarked(collection, weak->target)) {
            weak->target = 0;
            collection->event.weak_cleared++;
        }
    }
    collection->weaks = NULL;
}

bool mc_finalizer_add(mc_thread *thread, void *object, mc_finalizer_fn *finalizer, void *context) {
    mc_heap *heap = lock_heap_of(thread);
    bool added = mc_array_reserve(&heap->finalizers, &heap->finalizer_capacity,
                                  heap->finalizer_count + 1, sizeof *heap->finalizers);
    if (added)
        heap->finalizers[heap->finalizer_count++] =
            (struct finalizer){(uintptr_t)object, finalizer, context};
    pthread_mutex_unlock(&heap->lock);
    return added;
}

/* Picks them all before reviving any, so that a dead cycle is finalized together. */
void mc_finalizers_queue(struct collection *collection) {
    mc_heap *heap = collection->heap;
    size_t first = heap->finalizers_queued;
    for (size_t i = first; i < heap->finalizer_count; i++) {
        struct finalizer finalizer = heap->finalizers[i];
        if (mc_is_unmarked(collection, finalizer.object)) {
            heap->finalizers[i] = heap->finalizers[heap->finalizers_queued];
            heap->finalizers[heap->finalizers_queued++] = finalizer;
        }
    }
    for (size_t i = first; i < heap->finalizers_queued; i++)
        mc_mark_slot(collection, &heap->finalizers[i].object);
    collection->event.finalizers_queued = heap->finalizers_queued - first;
}

static bool take_queued(mc_thread *thread, struct finalizer *finalizer) {
    mc_heap *heap = lock_heap_of(thread);
    mc_world_yield(heap);
    bool any = heap->finalizers_queued;
    if (any) {
        *finalizer = heap->finalizers[--heap->finalizers_queued];
        heap->finalizers[heap->finalizers_queued] = heap->finalizers[--heap->finalizer_count];
    }
    pthread_mutex_unlock(&heap->lock);
    return any;
}

size_t mc_finalizers_run(mc_thread *thread) {
    size_t count = 0;
    for (struct finalizer next; take_queued(thread, &next); count++)
        next.run(thread, (void *)next.object, next.context);
    return count;
}
