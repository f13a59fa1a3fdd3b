/* Invariant: min_bytes <= size <= max_bytes, and the size changes only in a collection. Growth aims
 * at twice what the last full collection left occupied. */
#include "policy.h"

#include "budget.h"
#include "events.h"
#include "external.h"
#include "threads.h"

enum {
    /* Dead old objects must not keep their memory for ever. A full collection looks for them soon
     * after a resize, and ever more seldom while the size proves right. */
    SHORTEST_NURSERY_STREAK = 8,
    LONGEST_NURSERY_STREAK = 128,
    FUTILE_STREAK_LIMIT = 3,
    MOST_EXTRA_BYTES = 16 * MIB,
};

mc_reason mc_policy_percolation(const mc_heap *heap) {
    const struct policy *policy = heap->policy;
    if (mc_in_critical_region(heap))
        return MC_PERCOLATE_CRITICAL_REGION;
    if (policy->old_space_full)
        return MC_PERCOLATE_OLD_SPACE_FULL;
    if (mc_external_needs_full(heap))
        return MC_PERCOLATE_EXTERNAL_MEMORY;
    bool can_shrink = heap->budget->size > heap->config.min_bytes;
    if (policy->nursery_streak >= (can_shrink ? policy->streak_limit : LONGEST_NURSERY_STREAK))
        return MC_PERCOLATE_NURSERY_COLLECTION_LIMIT;
    return MC_REASON_NONE;
}

static void resize(mc_heap *heap, size_t bytes, mc_reason reason) {
    const mc_config *config = &heap->config;
    mc_resize_event event = {reason, heap->budget->size, round_up(bytes, heap->page), 0};
    event.new_bytes = smaller(larger(event.new_bytes, config->min_bytes), config->max_bytes);
    if (event.new_bytes == event.old_bytes)
        return;
    uint64_t began = mc_now_ns();
    heap->budget->size = event.new_bytes;
    heap->policy->streak_limit = SHORTEST_NURSERY_STREAK;
    if (event.new_bytes < event.old_bytes)
        mc_small_trim(heap);
    event.duration_ns = mc_now_ns() - began;
    mc_raise(heap, (mc_event){.kind = MC_EVENT_RESIZE, .as.resize = event});
}

/* Where nursery collections keep finding much alive, objects need longer to die. A larger nursery
 * is then worth some memory, and if that does not help, a look for garbage among the promoted. */
void mc_policy_after_nursery(mc_heap *heap, enum cause cause, size_t collected, size_t survived) {
    struct policy *policy = heap->policy;
    bool costly = cause == CAUSE_ALLOCATION && survived > collected / 4;
    size_t live = policy->occupied_after_full,
           roomy = 2 * live + smaller(2 * live, MOST_EXTRA_BYTES);
    policy->costly_streak = costly ? policy->costly_streak + 1 : 0;
    if (policy->costly_streak >= 2 && heap->budget->size < roomy - roomy / 8)
        resize(heap, roomy, MC_EXPAND_LOW_FREE_SPACE);
    size_t promoted = less_or_zero(heap_occupied(heap) - heap->small->young_used, live);
    policy->old_space_full = heap_room(heap) < less_or_zero(heap->budget->size, live) / 3 ||
                             (policy->costly_streak >= 3 && promoted > heap->budget->size / 8);
    policy->nursery_streak++;
    policy->futile_streak = 0;
}

/* Gaps among old objects fill up with objects that no nursery collection frees. The heap grows by
 * as much, within reason, or a heap with many pins would be left with no nursery. */
static size_t lost_to_nursery(const mc_heap *heap) {
    if (!heap_is_generational(heap))
        return 0;
    return smaller(heap->small->old_gaps.bytes, heap_occupied(heap));
}

/* The thresholds lie well apart, so that a steady program does not resize. Unless the program
 * asked, shrinking goes by halves: a dip in live data is often brief, and pages are dear to get
 * back. A critical region grows the heap once, and after that its gaps are reused. */
void mc_policy_after_full(mc_heap *heap, enum cause cause, size_t wanted, bool prevented) {
    struct policy *policy = heap->policy;
    size_t lost = prevented ? 0 : lost_to_nursery(heap), size = heap->budget->size;
    size_t needed = heap_occupied(heap) + wanted;
    bool failed = cause == CAUSE_ALLOCATION || cause == CAUSE_EXTERNAL_MEMORY;
    if (policy->nursery_streak >= policy->streak_limit)
        policy->streak_limit = smaller(2 * policy->streak_limit, LONGEST_NURSERY_STREAK);
    if (needed > heap->config.max_bytes)
        needed -= wanted; /* growing for it would be in vain */
    needed += lost / 2;
    if (needed > size)
        resize(heap, 2 * needed, MC_EXPAND_TO_MEET_ALLOCATION);
    else if (failed && prevented && !policy->was_prevented)
        resize(heap, larger(size + size / 2, 2 * needed), MC_EXPAND_TO_MEET_ALLOCATION);
    else if (failed && needed > size / 5 * 3)
        resize(heap, 2 * needed, MC_EXPAND_LOW_FREE_SPACE);
    else if (!prevented && needed < size / (failed ? 6 : 3))
        resize(heap, failed ? size / 2 : 2 * needed, MC_CONTRACT_EXCESS_FREE_SPACE);

    policy->was_prevented = prevented && (failed || policy->was_prevented);
    policy->occupied_after_full = heap_occupied(heap) + lost;
    policy->nursery_streak = policy->costly_streak = 0;
    policy->old_space_full = heap_is_nearly_full(heap);
}

/* Several full collections in a row have each left under 5% of a heap that cannot grow. */
bool mc_policy_is_excessive(mc_heap *heap) {
    struct policy *policy = heap->policy;
    policy->futile_streak = policy->old_space_full ? policy->futile_streak + 1 : 0;
    return policy->futile_streak >= FUTILE_STREAK_LIMIT;
}
