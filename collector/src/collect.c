/* Invariant: events follow the grammar in mcheap_hooks.h, and while a collection runs no thread
 * holds a buffer or an unflushed store. */
#include "collect.h"

#include "budget.h"
#include "compact.h"
#include "events.h"
#include "external.h"
#include "finalizers.h"
#include "hashes.h"
#include "inspect.h"
#include "mark.h"
#include "pins.h"
#include "policy.h"
#include "remember.h"
#include "stress.h"
#include "usage.h"
#include "verify.h"

#include <errno.h>

struct pause {
    mc_heap *heap;
    struct thread *thread;
    enum cause cause;
    struct request *request; /* NULL in an explicit collection */
    size_t wanted;           /* what the request takes from the heap's budget */
};

static void raise_plain(mc_heap *heap, mc_event_kind kind) {
    mc_raise(heap, (mc_event){.kind = kind});
}

static mc_reason compaction_reason(const struct pause *pause) {
    if (mc_in_critical_region(pause->heap))
        return MC_COMPACT_PREVENTED_BY_CRITICAL_REGION;
    if (pause->cause == CAUSE_STRESS)
        return MC_COMPACT_STRESS;
    return pause->request ? MC_COMPACT_TO_MEET_ALLOCATION : MC_COMPACT_EXPLICIT;
}

static void run_phases(struct collection *collection, mc_reason reason) {
    mc_heap *heap = collection->heap;
    bool prevented = reason == MC_COMPACT_PREVENTED_BY_CRITICAL_REGION;
    raise_plain(heap, MC_EVENT_MARK_START);
    mc_mark(collection);
    mc_hashes_sweep(collection);
    raise_plain(heap, MC_EVENT_MARK_END);

    if (!collection->event.nursery) {
        raise_plain(heap, MC_EVENT_SWEEP_START);
        mc_large_sweep(heap);
        if (prevented)
            mc_sweep_in_place(collection);
        raise_plain(heap, MC_EVENT_SWEEP_END);
    }

    mc_raise(heap, (mc_event){.kind = MC_EVENT_COMPACT_START, .as.compact.reason = reason});
    if (!prevented)
        mc_compact(collection);
    mc_raise(heap,
             (mc_event){.kind = MC_EVENT_COMPACT_END, .as.compact = {reason, collection->moved}});
}

static void count_survivors(struct collection *collection) {
    mc_heap *heap = collection->heap;
    mc_collection_event *event = &collection->event;
    mc_count old = {collection->live.objects - event->kept_young.objects,
                    collection->live.bytes - event->kept_young.bytes};
    heap->small->young_used = event->kept_young.bytes;
    if (event->nursery) {
        heap->small->old_used += old.bytes;
        event->promoted = old;
    } else {
        heap->small->old_used = old.bytes;
        event->kept_young = (mc_count){0};
    }
}

static void settle_records(mc_heap *heap) {
    struct range young = range_between(heap->small->young_start, heap->small->top);
    mc_pins_settle(heap->pins, young);
    mc_finalizers_settle(heap->finalizers, young);
    mc_hashes_settle(heap->hashes, young);
}

static void collect(const struct pause *pause, bool nursery) {
    mc_heap *heap = pause->heap;
    mc_reason reason = compaction_reason(pause);
    struct collection collection = {.heap = heap,
                                    .event.nursery = nursery,
                                    .young_bytes = heap->small->young_used,
                                    .from =
                                        nursery ? heap->small->young_start : heap->small->bottom};
    bool had_shelved = heap->small->shelved_gaps.bytes;
    mc_stress_begin_collection(heap, pause->wanted);

    mc_raise(heap,
             (mc_event){.kind = MC_EVENT_COLLECTION_START, .as.collection = collection.event});
    mc_verify(heap, "before");
    run_phases(&collection, reason);
    count_survivors(&collection);
    settle_records(heap);
    mc_external_after_collection(heap->external, nursery);
    if (nursery)
        mc_policy_after_nursery(&collection, pause->cause);
    else
        mc_policy_after_full(&collection, pause->cause, pause->wanted,
                             reason == MC_COMPACT_PREVENTED_BY_CRITICAL_REGION);
    /* Allocation returns to gaps that were shelved, and leaves the pages above them behind. */
    if (had_shelved && !heap->small->shelved_gaps.bytes)
        mc_small_trim(heap);
    mc_verify(heap, "after");
    mc_usage usage = mc_usage_now(pause->thread);
    mc_raise(heap, (mc_event){.kind = MC_EVENT_COLLECTION_END,
                              .usage = &usage,
                              .as.collection = collection.event});
}

static bool serve(const struct pause *pause) {
    return !pause->request || mc_request_serve(pause->request);
}

static bool collect_and_serve(const struct pause *pause, bool nursery) {
    mc_heap *heap = pause->heap;
    if (nursery) {
        mc_reason percolation = mc_policy_percolation(heap, pause->cause);
        if (!percolation) {
            collect(pause, true);
            if (!heap_is_nearly_full(heap) && serve(pause))
                return true;
            percolation = MC_PERCOLATE_OLD_SPACE_FULL;
        }
        mc_raise(heap, (mc_event){.kind = MC_EVENT_PERCOLATE, .as.percolate = percolation});
    }
    collect(pause, false);
    if (pause->cause == CAUSE_ALLOCATION && mc_policy_is_excessive(heap))
        raise_plain(heap, MC_EVENT_EXCESSIVE_GC);
    return serve(pause);
}

static void open_pause(const struct pause *pause, bool nursery) {
    mc_heap *heap = pause->heap;
    mc_world_stop(heap);
    for (struct thread *thread = heap->world->threads; thread; thread = thread->next) {
        mc_buffer_give_up(thread);
        mc_remembered_flush(thread);
    }
    mc_usage usage = mc_usage_now(pause->thread);
    mc_event event = {
        .kind = MC_EVENT_EXPLICIT_START, .usage = &usage, .as.pause = heap->world->pause};
    if (pause->request) {
        event.kind = MC_EVENT_ALLOCATION_FAILURE_START;
        event.as.pause.requested_bytes = pause->request->bytes;
        event.as.pause.nursery = nursery;
    }
    if (pause->cause == CAUSE_EXTERNAL_MEMORY)
        event.external_bytes = external_growth(heap->external);
    heap->world->pause = (mc_pause_event){0};
    mc_raise(heap, event);
}

/* The other threads run again before the listeners hear of it. None of them can finish starting
 * the next pause meanwhile, because that waits for this thread. */
static void close_pause(const struct pause *pause, bool served) {
    mc_heap *heap = pause->heap;
    mc_usage usage = mc_usage_now(pause->thread);
    if (heap->events->inspected)
        mc_inspect(pause->thread);
    mc_world_restart(heap);
    pthread_mutex_unlock(&heap->lock);
    mc_event_kind kind = pause->request ? MC_EVENT_ALLOCATION_FAILURE_END : MC_EVENT_EXPLICIT_END;
    mc_raise(heap, (mc_event){.kind = kind, .usage = &usage});
    if (pause->request && !served)
        mc_raise_out_of_memory(heap, pause->request->bytes);
    pthread_mutex_unlock(&heap->events->lock);
}

void mc_pause(struct thread *thread, enum cause cause, struct request *request) {
    mc_heap *heap = thread->heap;
    size_t bytes = request ? request->bytes : 0;
    bool large = bytes >= MC_LARGE_BYTES;
    bool nursery =
        heap_is_generational(heap) && !large && cause != CAUSE_STRESS && cause != CAUSE_EXPLICIT;
    struct pause pause = {heap, thread, cause, request,
                          large ? mc_large_block_bytes(heap, bytes) : bytes};
    open_pause(&pause, nursery);
    close_pause(&pause, collect_and_serve(&pause, nursery));
}

static void collect_explicitly(mc_thread *thread, enum cause cause) {
    int saved_errno = errno;
    for (mc_heap *heap = lock_heap_of(thread); heap->world->stopping;)
        mc_world_yield(heap);
    mc_pause(thread_of(thread), cause, NULL);
    errno = saved_errno;
}

void mc_collect(mc_thread *thread) {
    collect_explicitly(thread, CAUSE_EXPLICIT);
}

void mc_collect_nursery(mc_thread *thread) {
    collect_explicitly(thread, CAUSE_EXPLICIT_NURSERY);
}
