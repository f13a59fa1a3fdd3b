/* Turns the events of the bundled collector into pauses. */
#include "base/export.h"
#include "base/memory.h"
#include "log/heap.h"
#include "settings/settings.h"
#include "sources/mcheap/hunt.h"
#include "sources/sources.h"

#include <mcheap_hooks.h>

struct listener {
    struct heap *heap;
    struct chain *chain;
    bool has_nursery;
    bool in_nursery_collection;

    struct hunt *hunt;        /* NULL without GCTAP_LEAKS */
    struct opportunity pause; /* what the pause that is under way offers the hunt */
};

static enum motive motive_from(mc_reason reason) {
    static const enum motive motives[] = {
        [MC_COMPACT_TO_MEET_ALLOCATION] = MOTIVE_REQUEST,
        [MC_COMPACT_EXPLICIT] = MOTIVE_EXPLICIT,
        [MC_COMPACT_STRESS] = MOTIVE_STRESS,
        [MC_COMPACT_PREVENTED_BY_CRITICAL_REGION] = MOTIVE_CRITICAL_REGION,
        [MC_EXPAND_LOW_FREE_SPACE] = MOTIVE_LITTLE_FREE,
        [MC_EXPAND_TO_MEET_ALLOCATION] = MOTIVE_REQUEST,
        [MC_CONTRACT_EXCESS_FREE_SPACE] = MOTIVE_MUCH_FREE,
        [MC_PERCOLATE_OLD_SPACE_FULL] = MOTIVE_OLD_SPACE_FULL,
        [MC_PERCOLATE_CRITICAL_REGION] = MOTIVE_CRITICAL_REGION,
        [MC_PERCOLATE_NURSERY_COLLECTION_LIMIT] = MOTIVE_NURSERY_COLLECTION_LIMIT,
        [MC_PERCOLATE_EXTERNAL_MEMORY] = MOTIVE_EXTERNAL_MEMORY,
        [MC_PERCOLATE_HIGH_SURVIVAL] = MOTIVE_HIGH_SURVIVAL,
    };
    return (size_t)reason < sizeof motives / sizeof *motives ? motives[reason] : MOTIVE_UNKNOWN;
}

static struct occupancy occupancy_from(const struct listener *listener, const mc_usage *usage) {
    return (struct occupancy){
        .nursery = {usage->nursery.free, listener->has_nursery ? usage->nursery.total : UNKNOWN},
        .main = {usage->small.free + usage->large.free, usage->small.total + usage->large.total},
        .large = {usage->large.free, usage->large.total},
        .objects = UNKNOWN,
    };
}

static uint64_t used_bytes(const mc_usage *usage) {
    return usage->nursery.total - usage->nursery.free + usage->small.total - usage->small.free +
           usage->large.total - usage->large.free;
}

static struct count count_from(mc_count count) {
    return (struct count){count.objects, count.bytes};
}

static void announce(struct listener *listener, const mc_event *event) {
    const mc_initialized_event *initialized = &event->as.initialized;
    struct description description = description_of("mcheap", initialized->version);
    description.policy = initialized->generational ? "generational mark-compact" : "mark-compact";
    description.initial_bytes = initialized->initial_bytes;
    description.max_bytes = initialized->max_bytes;
    description.threads = 1;
    const struct setting in_effect[] = {
        {"MCHEAP_MIN", .number = initialized->min_bytes},
        {"MCHEAP_MAX", .number = initialized->max_bytes},
        {"MCHEAP_MODE", .text = initialized->generational ? "generational" : "full"},
        {"MCHEAP_STRESS", .number = initialized->stress_interval},
        {"MCHEAP_VERIFY", .number = initialized->verify},
    };
    memcpy(description.settings, in_effect, sizeof in_effect);
    listener->has_nursery = initialized->generational;
    /* The library of 0.1 takes none. */
    mc_wishes *wishes = event->size > offsetof(mc_event, wishes) ? event->wishes : NULL;
    if (wishes)
        wishes->name_thread_after_ns = heap_min_pause_ns(listener->heap);
    if (settings->leaks)
        listener->hunt = hunt_begin(listener->heap, wishes);
    heap_announce(listener->heap, &description);
}

static struct trigger trigger_from(const mc_event *event) {
    if (event->kind == MC_EVENT_EXPLICIT_START)
        return trigger_of(CAUSE_EXPLICIT, NULL);
    if (event->size > offsetof(mc_event, external_bytes) && event->external_bytes > 0)
        return trigger_of(CAUSE_RUNTIME, "external memory");
    return trigger_of(event->as.pause.nursery ? CAUSE_NURSERY : CAUSE_ALLOCATION, NULL);
}

/* The event comes once the world has stopped, but the pause began with the request to stop. */
static void begin_pause(struct listener *listener, const mc_event *event) {
    const mc_pause_event *pause = &event->as.pause;
    struct chain *chain = listener->chain;
    struct trigger trigger = trigger_from(event);
    if (trigger.cause != CAUSE_RUNTIME)
        trigger.requested_bytes = pause->requested_bytes;
    chain_begin_pause(chain, trigger, clock_ns() - pause->stop_ns);
    listener->pause.asked = trigger.cause == CAUSE_EXPLICIT;

    struct stop stop = NO_STOP;
    stop.stopping_ns = pause->stop_ns;
    stop.mean_idle_ns = pause->mean_idle_ns;
    stop.threads = pause->stopped_threads;
    stop.last_thread_id = pause->last_thread_id > 0 ? pause->last_thread_id : UNKNOWN;
    text_copy(stop.last_thread_name, sizeof stop.last_thread_name, pause->last_thread_name);
    chain_set_stop(chain, &stop);

    chain_set_before(chain, occupancy_from(listener, event->usage));
    uint64_t allocated_bytes = pause->buffer_bytes_used + pause->outside_buffers.bytes;
    listener->pause.allocated_bytes += allocated_bytes;
    chain_add_total(chain, TOTAL_ALLOCATED, (struct count){UNKNOWN, allocated_bytes});
    chain_add_total(chain, TOTAL_BUFFERS,
                    (struct count){pause->buffers_taken, pause->buffer_bytes});
    chain_add_total(chain, TOTAL_OUTSIDE_BUFFERS, count_from(pause->outside_buffers));
}

static void end_pause(struct listener *listener, const mc_event *event) {
    chain_set_after(listener->chain, occupancy_from(listener, event->usage));
    chain_end_pause(listener->chain, clock_ns());
    heap_flush(listener->heap);
    if (listener->hunt)
        hunt_log_tables(listener->hunt);
}

/* A nursery collection is one phase as a whole, so that the time to mark, sweep and compact is that
 * of full collections. */
static void begin_collection(struct listener *listener, bool in_nursery) {
    uint64_t now = clock_ns();
    listener->in_nursery_collection = in_nursery;
    chain_begin_collection(listener->chain, now);
    if (in_nursery)
        chain_begin_phase(listener->chain, PHASE_SCAVENGE, now);
}

static void end_collection(struct listener *listener, const mc_event *event) {
    const mc_collection_event *collection = &event->as.collection;
    uint64_t now = clock_ns();
    bool in_nursery = listener->in_nursery_collection;
    struct outcome outcome = outcome_of(in_nursery ? COLLECTION_PARTIAL : COLLECTION_FULL,
                                        occupancy_from(listener, event->usage));
    if (in_nursery) {
        chain_end_phase(listener->chain, PHASE_SCAVENGE, now);
        outcome.kept_young = count_from(collection->kept_young);
        outcome.promoted = count_from(collection->promoted);
    }
    outcome.in_nursery = in_nursery;
    outcome.can_compact = true;
    outcome.weak_cleared = collection->weak_cleared;
    outcome.finalizers_queued = collection->finalizers_queued;
    outcome.mark_stack_overflows = collection->mark_stack_overflows;
    chain_end_collection(listener->chain, &outcome, now);
    listener->pause.asked &= !in_nursery;
    listener->pause.live_bytes = used_bytes(event->usage);
}

static void phase_edge(struct listener *listener, enum phase phase, bool ends) {
    if (listener->in_nursery_collection)
        return;
    if (ends)
        chain_end_phase(listener->chain, phase, clock_ns());
    else
        chain_begin_phase(listener->chain, phase, clock_ns());
}

static void compaction_edge(struct listener *listener, const mc_compact_event *compact, bool ends) {
    enum motive motive = motive_from(compact->reason);
    if (motive == MOTIVE_CRITICAL_REGION) {
        if (ends)
            chain_add_step(listener->chain, STEP_COMPACTION_PREVENTED, motive);
        return;
    }
    phase_edge(listener, PHASE_COMPACT, ends);
    if (ends && !listener->in_nursery_collection)
        chain_add_compaction(listener->chain, motive, count_from(compact->moved));
}

static void note_resize(struct listener *listener, const mc_resize_event *resize) {
    chain_add_resize(listener->chain, motive_from(resize->reason), resize->old_bytes,
                     resize->new_bytes, resize->duration_ns);
    heap_flush(listener->heap);
}

static void note_out_of_memory(struct listener *listener, size_t requested_bytes) {
    struct incident incident = incident_out_of_memory(CODE_NONE, requested_bytes);
    chain_add_incident(listener->chain, &incident);
    heap_flush(listener->heap);
}

static void hunt_within_pause(struct listener *listener, const mc_event *event) {
    uint64_t began_ns = clock_ns();
    listener->pause.ns = began_ns;
    if (event->kind == MC_EVENT_FOLLOW)
        hunt_follow(listener->hunt, event->as.follow);
    else
        hunt_inspect(listener->hunt, event->as.inspector, listener->pause);
    chain_exclude_own_time(listener->chain, clock_ns() - began_ns);
}

static void on_event(void *context, const mc_event *event) {
    struct listener *listener = context;
    switch (event->kind) {
    case MC_EVENT_INITIALIZED:
        announce(listener, event);
        break;
    case MC_EVENT_DESTROYED:
        hunt_end(listener->hunt);
        heap_destroy(listener->heap);
        memory_return(listener, sizeof *listener);
        break;
    case MC_EVENT_ALLOCATION_FAILURE_START:
    case MC_EVENT_EXPLICIT_START:
        begin_pause(listener, event);
        break;
    case MC_EVENT_ALLOCATION_FAILURE_END:
    case MC_EVENT_EXPLICIT_END:
        end_pause(listener, event);
        break;
    case MC_EVENT_COLLECTION_START:
        begin_collection(listener, event->as.collection.nursery);
        break;
    case MC_EVENT_COLLECTION_END:
        end_collection(listener, event);
        break;
    case MC_EVENT_MARK_START:
    case MC_EVENT_MARK_END:
        phase_edge(listener, PHASE_MARK, event->kind == MC_EVENT_MARK_END);
        break;
    case MC_EVENT_SWEEP_START:
    case MC_EVENT_SWEEP_END:
        phase_edge(listener, PHASE_SWEEP, event->kind == MC_EVENT_SWEEP_END);
        break;
    case MC_EVENT_COMPACT_START:
    case MC_EVENT_COMPACT_END:
        compaction_edge(listener, &event->as.compact, event->kind == MC_EVENT_COMPACT_END);
        break;
    case MC_EVENT_RESIZE:
        note_resize(listener, &event->as.resize);
        break;
    case MC_EVENT_PERCOLATE:
        chain_add_step(listener->chain, STEP_ESCALATION, motive_from(event->as.percolate));
        break;
    case MC_EVENT_EXCESSIVE_GC:
        chain_add_step(listener->chain, STEP_EXCESSIVE, MOTIVE_UNKNOWN);
        listener->pause.asked = true; /* this may be the last look at a heap that has filled up */
        break;
    case MC_EVENT_OUT_OF_MEMORY:
        note_out_of_memory(listener, event->as.out_of_memory_bytes);
        break;
    case MC_EVENT_SAMPLE:
        hunt_sample(listener->hunt, &event->as.sample);
        break;
    case MC_EVENT_FOLLOW:
    case MC_EVENT_INSPECT:
        hunt_within_pause(listener, event);
        break;
    default:
        break;
    }
}

EXPORT mc_discover_fn mc_listener_v1;
mc_listener_fn *mc_listener_v1(void **context) {
    struct description description = description_of("mcheap", NULL);
    struct heap *heap = source_is_on(&mcheap_source) ? heap_create(&description) : NULL;
    struct listener *listener = heap ? memory_take(sizeof *listener) : NULL;
    if (!listener) {
        if (heap)
            heap_destroy(heap);
        return NULL;
    }
    *listener = (struct listener){.heap = heap, .chain = heap_chain(heap)};
    *context = listener;
    return on_event;
}

/* Each heap finds the shim by itself, through the export above. */
const struct source mcheap_source = {0};
