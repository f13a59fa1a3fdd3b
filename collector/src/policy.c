/* When to collect fully, and how big the heap should be.
 *
 * Invariant: min_bytes <= size <= max_bytes, and the size changes only in a collection. Growth aims
 * at twice what the last full collection left occupied. */
#include "heap.h"

enum {
    /* Dead old objects must not keep their memory for ever. A full collection looks for them soon
     * after a resize, and ever more seldom while the size proves right. */
    SHORTEST_NURSERY_STREAK = 8,
    LONGEST_NURSERY_STREAK = 128,
    FUTILE_STREAK_LIMIT = 3,
    MOST_EXTRA_BYTES = 16 * MIB,
};

mc_reason mc_policy_percolation(const mc_heap *heap) {
    if (mc_in_critical_region(heap))
        return MC_PERCOLATE_CRITICAL_REGION;
    if (heap->old_space_full)
        return MC_PERCOLATE_OLD_SPACE_FULL;
    bool can_shrink = heap->size > heap->config.min_bytes;
    if (heap->nursery_streak >= (can_shrink ? heap->streak_limit : LONGEST_NURSERY_STREAK))
        return MC_PERCOLATE_NURSERY_COLLECTION_LIMIT;
    return MC_REASON_NONE;
}

static void resize(mc_heap *heap, size_t bytes, mc_reason reason) {
    const mc_config *config = &heap->config;
    mc_resize_event event = {reason, heap->size, round_up(bytes, heap->page), 0};
    event.new_bytes = smaller(larger(event.new_bytes, config->min_bytes), config->max_bytes);
    if (event.new_bytes == event.old_bytes)
        return;
    uint64_t began = mc_now_ns();
    heap->size = event.new_bytes;
    heap->streak_limit = SHORTEST_NURSERY_STREAK;
    if (event.new_bytes < event.old_bytes)
        mc_small_trim(heap);
    event.duration_ns = mc_now_ns() - began;
    mc_raise(heap, (mc_event){.kind = MC_EVENT_RESIZE, .as.resize = event});
}

/* Where nursery collections keep finding much alive, objects need longer to die. A larger nursery
 * is then worth some memory, and if that does not help, a look for garbage among the promoted. */
void mc_policy_after_nursery(mc_heap *heap, enum cause cause, size_t collected, size_t survived) {
    bool costly = cause == CAUSE_ALLOCATION && survived > collected / 4;
    size_t live = heap->occupied_after_full, roomy = 2 * live + smaller(2 * live, MOST_EXTRA_BYTES);
    heap->costly_streak = costly ? heap->costly_streak + 1 : 0;
    if (heap->costly_streak >= 2 && heap->size < roomy - roomy / 8)
        resize(heap, roomy, MC_EXPAND_LOW_FREE_SPACE);
    size_t promoted = less_or_zero(heap_occupied(heap) - heap->young_used, live);
    heap->old_space_full = heap_room(heap) < less_or_zero(heap->size, live) / 3 ||
                           (heap->costly_streak >= 3 && promoted > heap->size / 8);
    heap->nursery_streak++;
    heap->futile_streak = 0;
}

/* The thresholds lie well apart, so that a steady program does not resize. Unless the program
 * asked, shrinking goes by halves: a dip in live data is often brief, and pages are dear to get
 * back. A critical region grows the heap once, and after that its gaps are reused. */
void mc_policy_after_full(mc_heap *heap, enum cause cause, size_t wanted, bool prevented) {
    size_t needed = heap_occupied(heap) + wanted, size = heap->size;
    bool failed = cause == CAUSE_ALLOCATION;
    if (heap->nursery_streak >= heap->streak_limit)
        heap->streak_limit = smaller(2 * heap->streak_limit, LONGEST_NURSERY_STREAK);
    if (needed > heap->config.max_bytes)
        needed -= wanted; /* growing for it would be in vain */
    if (needed > size)
        resize(heap, 2 * needed, MC_EXPAND_TO_MEET_ALLOCATION);
    else if (failed && prevented && !heap->was_prevented)
        resize(heap, larger(size + size / 2, 2 * needed), MC_EXPAND_TO_MEET_ALLOCATION);
    else if (failed && needed > size / 5 * 3)
        resize(heap, 2 * needed, MC_EXPAND_LOW_FREE_SPACE);
    else if (!prevented && needed < size / (failed ? 6 : 3))
        resize(heap, failed ? size / 2 : 2 * needed, MC_CONTRACT_EXCESS_FREE_SPACE);

    heap->was_prevented = prevented && (failed || heap->was_prevented);
    heap->occupied_after_full = heap_occupied(heap);
    heap->nursery_streak = heap->costly_streak = 0;
    heap->old_space_full = heap_is_nearly_full(heap);
}

/* Several full collections in a row have each left under 5% of a heap that cannot grow. */
bool mc_policy_is_excessive(mc_heap *heap) {
    heap->futile_streak = heap->old_space_full ? heap->futile_streak + 1 : 0;
    return heap->futile_streak >= FUTILE_STREAK_LIMIT;
}
