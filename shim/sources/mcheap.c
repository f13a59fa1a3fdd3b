/* The bundled collector's hooks. */
#include "events/heap.h"
#include "export.h"
#include "host/text.h"

#include <mcheap_hooks.h>

static const char *reason_text(mc_reason reason) {
    static const char *const texts[] = {
        [MC_REASON_NONE] = "unknown",
        [MC_COMPACT_TO_MEET_ALLOCATION] = "compact to meet allocation",
        [MC_COMPACT_EXPLICIT] = "forced gc with compaction",
        [MC_COMPACT_STRESS] = "forced compaction",
        [MC_COMPACT_PREVENTED_BY_CRITICAL_REGION] =
            "compaction prevented due to active critical regions",
        [MC_EXPAND_LOW_FREE_SPACE] = "insufficient free space following gc",
        [MC_EXPAND_TO_MEET_ALLOCATION] = "satisfy allocation request",
        [MC_CONTRACT_EXCESS_FREE_SPACE] = "excess free space following gc",
        [MC_PERCOLATE_OLD_SPACE_FULL] = "insufficient remaining tenure space",
        [MC_PERCOLATE_CRITICAL_REGION] = "active critical regions",
        [MC_PERCOLATE_NURSERY_COLLECTION_LIMIT] =
            "maximum number of scavenges before global reached",
    };
    return texts[(size_t)reason < sizeof texts / sizeof *texts ? reason : MC_REASON_NONE];
}

static const char GENERATIONAL[] = "generational mark-compact";

static struct reading reading_from(const struct heap *heap, const mc_usage *usage) {
    bool has_nursery = heap->description.policy == GENERATIONAL;
    return (struct reading){
        .nursery = {usage->nursery.free, has_nursery ? usage->nursery.total : UNKNOWN},
        .tenured = {usage->small.free + usage->large.free, usage->small.total + usage->large.total},
        .large = {usage->large.free, usage->large.total},
    };
}

static struct count count_from(mc_count count) {
    return (struct count){count.objects, count.bytes};
}

static void describe(struct description *description, const mc_initialized_event *event) {
    text_copy(description->version, sizeof description->version, event->version);
    description->policy = event->generational ? GENERATIONAL : "mark-compact";
    description->initial_bytes = event->initial_bytes;
    description->max_bytes = event->max_bytes;
    description->threads = 1;
    const struct setting settings[] = {
        {"MCHEAP_MIN", .number = event->min_bytes},
        {"MCHEAP_MAX", .number = event->max_bytes},
        {"MCHEAP_MODE", .text = event->generational ? "generational" : "full"},
        {"MCHEAP_STRESS", .number = event->stress_interval},
        {"MCHEAP_VERIFY", .number = event->verify},
    };
    memcpy(description->settings, settings, sizeof settings);
}

/* The event comes once the world has stopped, but the pause began with the request to stop. */
static void start_pause(struct heap *heap, enum series series, const mc_event *event) {
    const mc_pause_event *pause = &event->as.pause;
    heap_abandon_open_pause(heap);
    struct pause_start *start = chain_start_pause(&heap->chain, series, 0);
    start->requested_bytes = pause->requested_bytes;
    start->stop_ns = pause->stop_ns;
    start->mean_idle_ns = pause->mean_idle_ns;
    start->stopped_threads = pause->stopped_threads;
    start->last_thread_id = pause->last_thread_id;
    text_copy(start->last_thread_name, sizeof start->last_thread_name, pause->last_thread_name);
    start->heap = reading_from(heap, event->usage);
    start->buffers = (struct count){pause->buffers_taken, pause->buffer_bytes};
    start->buffer_bytes_used = pause->buffer_bytes_used;
    start->outside_buffers = count_from(pause->outside_buffers);
    heap->records[0].ns = clock_ns() - pause->stop_ns;
}

static void end_pause(struct heap *heap, const mc_event *event) {
    struct pause_end *end = chain_end_pause(&heap->chain, clock_ns());
    const struct pause_start *start = &heap->records[0].pause_start;
    end->heap = reading_from(heap, event->usage);
    end->allocated_bytes = start->buffer_bytes_used + start->outside_buffers.bytes;
    heap_flush(heap);
}

static void end_collection(struct heap *heap, const mc_event *event) {
    const mc_collection_event *collection = &event->as.collection;
    struct collection_end *end = chain_end_collection(&heap->chain, clock_ns());
    end->heap = reading_from(heap, event->usage);
    end->kept_young = count_from(collection->kept_young);
    end->promoted = count_from(collection->promoted);
    end->weak_cleared = collection->weak_cleared;
    end->finalizers_queued = collection->finalizers_queued;
    end->mark_stack_overflows = collection->mark_stack_overflows;
    end->can_compact = true;
}

static void phase_edge(struct chain *chain, enum record_kind edge, enum phase phase) {
    chain_add(chain, edge, clock_ns())->phase = phase;
}

static void compaction_edge(struct chain *chain, const mc_event *event) {
    const mc_compact_event *compact = &event->as.compact;
    bool ended = event->kind == MC_EVENT_COMPACT_END;
    if (compact->reason == MC_COMPACT_PREVENTED_BY_CRITICAL_REGION) {
        if (ended)
            chain_add(chain, RECORD_WARNING, clock_ns())->text = reason_text(compact->reason);
        return;
    }
    uint64_t now = clock_ns();
    chain_add(chain, ended ? RECORD_PHASE_END : RECORD_PHASE_START, now)->phase = PHASE_COMPACT;
    if (ended)
        chain_add(chain, RECORD_COMPACTION, now)->compaction =
            (struct compaction){count_from(compact->moved), reason_text(compact->reason)};
}

static void on_event(void *context, const mc_event *event) {
    struct heap *heap = context;
    struct chain *chain = &heap->chain;
    switch (event->kind) {
    case MC_EVENT_INITIALIZED:
        describe(&heap->description, &event->as.initialized);
        heap_flush(heap);
        break;
    case MC_EVENT_DESTROYED:
        heap_destroy(heap);
        break;
    case MC_EVENT_ALLOCATION_FAILURE_START:
        start_pause(heap, event->as.pause.nursery ? SERIES_NURSERY_FAILURE : SERIES_TENURED_FAILURE,
                    event);
        break;
    case MC_EVENT_EXPLICIT_START:
        start_pause(heap, SERIES_EXPLICIT, event);
        break;
    case MC_EVENT_ALLOCATION_FAILURE_END:
    case MC_EVENT_EXPLICIT_END:
        end_pause(heap, event);
        break;
    case MC_EVENT_COLLECTION_START:
        chain_start_collection(
            chain, event->as.collection.nursery ? SERIES_SCAVENGE : SERIES_GLOBAL, clock_ns());
        break;
    case MC_EVENT_COLLECTION_END:
        end_collection(heap, event);
        break;
    case MC_EVENT_MARK_START:
        phase_edge(chain, RECORD_PHASE_START, PHASE_MARK);
        break;
    case MC_EVENT_MARK_END:
        phase_edge(chain, RECORD_PHASE_END, PHASE_MARK);
        break;
    case MC_EVENT_SWEEP_START:
        phase_edge(chain, RECORD_PHASE_START, PHASE_SWEEP);
        break;
    case MC_EVENT_SWEEP_END:
        phase_edge(chain, RECORD_PHASE_END, PHASE_SWEEP);
        break;
    case MC_EVENT_COMPACT_START:
    case MC_EVENT_COMPACT_END:
        compaction_edge(chain, event);
        break;
    case MC_EVENT_RESIZE:
        chain_add_resize(chain, event->as.resize.old_bytes, event->as.resize.new_bytes,
                         event->as.resize.duration_ns, reason_text(event->as.resize.reason));
        heap_flush(heap);
        break;
    case MC_EVENT_PERCOLATE:
        chain_add(chain, RECORD_PERCOLATE, clock_ns())->text = reason_text(event->as.percolate);
        break;
    case MC_EVENT_EXCESSIVE_GC:
        chain_add(chain, RECORD_WARNING, clock_ns())->text = "excessive gc activity detected";
        break;
    case MC_EVENT_OUT_OF_MEMORY:
        chain_add_notice(chain, NOTICE_OUT_OF_MEMORY, NULL)->first = event->as.out_of_memory_bytes;
        heap_flush(heap);
        break;
    default:
        break;
    }
}

EXPORT mc_discover_fn mc_listener_v1;
mc_listener_fn *mc_listener_v1(void **context) {
    struct heap *heap = heap_create("mcheap", NULL);
    *context = heap;
    return heap ? on_event : NULL;
}
