#include "read/libgc_stats/collection.h"

struct stats_collection stats_collection_begin(const struct stats_message *message) {
    struct stats_collection collection = {.number = message->values[0], .line = message->line};
    collection.allocated_bytes = collection.heap_bytes = collection.unmapped_bytes = UNKNOWN;
    collection.pointer_bytes = collection.other_bytes = UNKNOWN;
    collection.timed_out_ns = collection.mark_ns = collection.total_ns = UNKNOWN;
    collection.finalize_ns = collection.sweep_ns = UNKNOWN;
    stats_collection_add(&collection, message);
    return collection;
}

static void set_once(struct stats_collection *collection, int64_t *figure, int64_t value) {
    collection->mixed |= *figure != UNKNOWN;
    *figure = value;
}

void stats_collection_add(struct stats_collection *collection,
                          const struct stats_message *message) {
    const int64_t *values = message->values;
    collection->cpu_time |= message->cpu_time;
    switch (message->kind) {
    case STATS_MARKING:
        collection->allocated_bytes = values[1];
        break;
    case STATS_TIMED_OUT:
        collection->timed_out_ns = values[0];
        break;
    case STATS_HEAP:
        collection->mixed |= values[0] != collection->number;
        set_once(collection, &collection->heap_bytes, values[1]);
        collection->unmapped_bytes = values[2];
        break;
    case STATS_MARKED:
        set_once(collection, &collection->mark_ns, values[0]);
        collection->other_includes_allocated = collection->heap_bytes == UNKNOWN;
        break;
    case STATS_IN_USE:
        /* After 8.2, libgc also says this whenever the heap is about to grow. */
        if (collection->heap_bytes == UNKNOWN || collection->pointer_bytes != UNKNOWN)
            break;
        collection->pointer_bytes = values[0];
        collection->other_bytes = values[1];
        collection->other_includes_allocated |= collection->mark_ns == UNKNOWN;
        break;
    case STATS_SWEPT:
        collection->finalize_ns = values[0];
        collection->sweep_ns = values[1];
        break;
    case STATS_COMPLETE:
        collection->total_ns = values[0];
        collection->full = true;
        break;
    default:
        break;
    }
}

static void set_used_bytes(const struct stats_collection *collection, struct pause *pause) {
    if (collection->pointer_bytes == UNKNOWN)
        return;
    int64_t other = collection->other_bytes, allocated = collection->allocated_bytes;
    /* A logger may put the lines out of order, and then these two still show an early version. */
    bool is_early = collection->cpu_time || (allocated != UNKNOWN && other + 1024 < allocated);
    bool includes_allocated = collection->other_includes_allocated && !is_early;
    if (includes_allocated && allocated == UNKNOWN)
        pause->after_accuracy = ACCURACY_UPPER_BOUND;
    else if (includes_allocated)
        other = other > allocated ? other - allocated : 0;
    int64_t used = collection->pointer_bytes + other;
    pause->used_after = used < NUMBER_LIMIT ? used : NUMBER_LIMIT;
}

const char *stats_collection_to_pause(const struct stats_collection *collection,
                                      struct pause *pause) {
    if (collection->mixed)
        return "it overlaps another; do several processes write here at once?";
    pause->cause = CAUSE_UNKNOWN;
    if (collection->timed_out_ns != UNKNOWN && collection->heap_bytes == UNKNOWN) {
        pause->duration_ns = collection->timed_out_ns;
        pause_add_phase(pause, PHASE_MARK, collection->timed_out_ns);
        pause_add_collection(pause, COLLECTION_SLICE);
        return NULL;
    }
    pause->duration_ns = collection->total_ns;
    if (pause->duration_ns == UNKNOWN) {
        if (collection->mark_ns == UNKNOWN || collection->sweep_ns == UNKNOWN)
            return "part of it is missing";
        pause->duration_ns = collection->mark_ns + collection->finalize_ns + collection->sweep_ns;
    }
    pause_add_phase(pause, PHASE_MARK, collection->mark_ns);
    pause_add_phase(pause, "finalize", collection->finalize_ns);
    pause_add_phase(pause, PHASE_SWEEP, collection->sweep_ns);
    pause_add_collection(pause, collection->full ? COLLECTION_FULL : COLLECTION_PARTIAL);
    pause->stopped_ns = collection->mark_ns < pause->duration_ns ? collection->mark_ns : UNKNOWN;
    pause->allocated_bytes = collection->allocated_bytes;
    pause->heap_after = collection->heap_bytes;
    set_used_bytes(collection, pause);
    return NULL;
}
