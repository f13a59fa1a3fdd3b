/* Invariant: after marking, every object with a finalizer is marked. The queue has room for every
 * finalizer, so a collection needs no memory. */
#include "finalizers.h"

#include "mark.h"
#include "threads.h"

#include <stdlib.h>

bool mc_finalizer_add(mc_thread *thread, void *object, mc_finalizer_fn *finalizer, void *context) {
    mc_heap *heap = lock_heap_of(thread);
    struct ledger *registered = &heap->finalizers->registered, *queued = &heap->finalizers->queued;
    bool added = mc_ledger_reserve(registered, registered->count + 1) &&
                 mc_ledger_reserve(queued, queued->count + registered->count + 1);
    if (added)
        registered->records[registered->count++] =
            (struct record){(uintptr_t)object, .finalizer = {finalizer, context}};
    pthread_mutex_unlock(&heap->lock);
    return added;
}

/* Picks them all before reviving any, so that a dead cycle is finalized together. */
void mc_finalizers_queue(struct collection *collection) {
    struct finalizers *finalizers = collection->heap->finalizers;
    struct ledger *registered = &finalizers->registered, *queued = &finalizers->queued;
    if (!collection->event.nursery)
        registered->old_count = queued->old_count = 0;
    size_t first = queued->count, kept = registered->old_count;
    for (size_t i = kept; i < registered->count; i++) {
        struct record record = registered->records[i];
        if (mc_is_unmarked(collection, record.object - WORD))
            queued->records[queued->count++] = record;
        else
            registered->records[kept++] = record;
    }
    registered->count = kept;
    for (size_t i = first; i < queued->count; i++)
        mc_mark_object(collection, &queued->records[i].object);
    collection->event.finalizers_queued = queued->count - first;
}

void mc_finalizers_visit(const struct finalizers *finalizers, bool nursery, slot_fn *visit,
                         void *context) {
    mc_ledger_visit(&finalizers->registered, nursery, visit, context);
    mc_ledger_visit(&finalizers->queued, nursery, visit, context);
}

void mc_finalizers_settle(struct finalizers *finalizers, struct range young) {
    mc_ledger_settle(&finalizers->registered, young);
    mc_ledger_settle(&finalizers->queued, young);
}

static bool take_queued(mc_thread *thread, struct record *record) {
    mc_heap *heap = lock_heap_of(thread);
    struct ledger *queued = &heap->finalizers->queued;
    mc_world_yield(heap);
    bool any = queued->count;
    if (any) {
        *record = queued->records[--queued->count];
        queued->old_count = smaller(queued->old_count, queued->count);
    }
    pthread_mutex_unlock(&heap->lock);
    return any;
}

size_t mc_finalizers_run(mc_thread *thread) {
    size_t count = 0;
    for (struct record next; take_queued(thread, &next); count++)
        next.finalizer.run(thread, (void *)next.object, next.finalizer.context);
    return count;
}

void mc_finalizers_close(struct finalizers *finalizers) {
    free(finalizers->registered.records);
    free(finalizers->queued.records);
}
