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
    MOST_BLIND_SKIPS = 8,
    FUTILE_STREAK_LIMIT = 3,
    MOST_EXTRA_BYTES = 16 * MIB,
    /* Keeping an object takes about as long as allocating this many bytes. */
    BYTES_PER_SURVIVOR = 128,
};

mc_reason mc_policy_percolation(const mc_heap *heap, enum cause cause) {
    const struct policy *policy = heap->policy;
    if (mc_in_critical_region(heap))
        return MC_PERCOLATE_CRITICAL_REGION;
    if (policy->old_space_full)
        return MC_PERCOLATE_OLD_SPACE_FULL;
    if (mc_external_needs_full(heap))
        return MC_PERCOLATE_EXTERNAL_MEMORY;
    if (policy->nursery_skips && cause == CAUSE_ALLOCATION)
        return MC_PERCOLATE_HIGH_SURVIVAL;
    bool can_shrink = heap->budget->size > heap->config.min_bytes;
    if (policy->nursery_streak >= (can_shrink ? policy->streak_limit : LONGEST_NURSERY_STREAK))
        return MC_PERCOLATE_NURSERY_COLLECTION_LIMIT;
    return MC_REASON_NONE;
}

bool mc_policy_uses_nursery(const mc_heap *heap) {
    return heap_is_generational(heap) && !heap->policy->nursery_skips;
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

/* Whether so many objects survived that keeping them took longer than filling the room again. */
static bool was_costly(const struct collection *collection) {
    return collection->live.objects * BYTES_PER_SURVIVOR >
           larger(collection->young_bytes, heap_room(collection->heap));
}

/* Where collections keep finding many young objects alive, those need longer to die, and more room
 * is worth some memory. Returns the size to grow to, or 0. */
static size_t roomier_size(const mc_heap *heap) {
    size_t live = heap->policy->occupied_after_full,
           roomy = 2 * live + smaller(2 * live, MOST_EXTRA_BYTES);
    return heap->policy->costly_streak >= 2 && heap->budget->size < roomy - roomy / 8 ? roomy : 0;
}

/* If more room does not help, a full collection looks for garbage among the promoted. */
void mc_policy_after_nursery(const struct collection *collection, enum cause cause) {
    mc_heap *heap = collection->heap;
    struct policy *policy = heap->policy;
    size_t live = policy->occupied_after_full;
    bool costly = cause == CAUSE_ALLOCATION && was_costly(collection);
    policy->costly_streak = costly ? policy->costly_streak + 1 : 0;
    if (roomier_size(heap))
        resize(heap, roomier_size(heap), MC_EXPAND_LOW_FREE_SPACE);
    size_t promoted = less_or_zero(heap_occupied(heap) - heap->small->young_used, live);
    policy->old_space_full = heap_room(heap) < less_or_zero(heap->budget->size, live) / 3 ||
                             (policy->costly_streak >= 3 && promoted > heap->budget->size / 8);
    policy->nursery_streak++;
    policy->has_just_grown = false;
    policy->futile_streak = 0;
}

/* Judges by what the young objects did in a full collection. Nursery collections would have kept
 * each survivor twice before promoting it, and freed only the rest. They are skipped while that is
 * more work for each byte freed than a full collection in a heap of the usual size, or a larger. */
static bool is_nursery_dearer(const struct collection *full) {
    size_t live = full->live.bytes, kept = full->young_live, died = full->young_bytes - kept;
    size_t freed = larger(heap_room(full->heap), live);
    return kept > died / 4 && 2.0 * (double)kept * (double)freed > (double)live * (double)died;
}

/* Where the gaps among old objects took nearly all allocation, there is nothing to judge by, and
 * the last verdict stands for a while. */
static size_t skips_after(const struct collection *full) {
    if (full->young_bytes < full->heap->budget->size / 64)
        return less_or_zero(full->heap->policy->nursery_skips, 1);
    return is_nursery_dearer(full) ? MOST_BLIND_SKIPS : 0;
}

/* Gaps among old objects fill up with objects that no nursery collection frees. The heap grows by
 * as much, within reason, or a heap with many pins would be left with no nursery. */
static size_t lost_to_nursery(const mc_heap *heap) {
    if (!mc_policy_uses_nursery(heap))
        return 0;
    return smaller(heap->small->old_gaps.bytes, heap_occupied(heap));
}

/* Room does not help objects that all live on, as they do while a program builds its data. */
static void judge_survival(const struct collection *full, bool for_allocation) {
    struct policy *policy = full->heap->policy;
    policy->nursery_skips = for_allocation ? skips_after(full) : 0;
    bool costly =
        policy->nursery_skips && was_costly(full) && full->young_live < full->young_bytes / 8 * 7;
    policy->costly_streak = costly ? policy->costly_streak + 1 : 0;
}

/* A dip in live data is often brief, and pages are dear to get back. So a collection that was
 * forced on the program never undoes the growth of a full one just before it. */
static bool is_oversized(const mc_heap *heap, size_t needed, bool forced) {
    size_t size = heap->budget->size;
    return forced ? needed < size / 6 && !heap->policy->has_just_grown : needed < size / 3;
}

/* The thresholds lie well apart, so that a steady program does not resize. Unless the program
 * asked, shrinking goes by halves. A critical region grows the heap once, and after that its gaps
 * are reused. */
void mc_policy_after_full(const struct collection *full, enum cause cause, size_t wanted,
                          bool prevented) {
    mc_heap *heap = full->heap;
    struct policy *policy = heap->policy;
    bool failed = cause == CAUSE_ALLOCATION || cause == CAUSE_EXTERNAL_MEMORY;
    bool was_skipping = policy->nursery_skips;
    judge_survival(full, cause == CAUSE_ALLOCATION && !prevented && heap_is_generational(heap));
    size_t lost = prevented || was_skipping ? 0 : lost_to_nursery(heap);
    size_t size = heap->budget->size, needed = heap_occupied(heap) + wanted;
    policy->occupied_after_full = heap_occupied(heap) + lost;
    if (policy->nursery_streak >= policy->streak_limit)
        policy->streak_limit = smaller(2 * policy->streak_limit, LONGEST_NURSERY_STREAK);
    if (needed > heap->config.max_bytes)
        needed -= wanted; /* growing for it would be in vain */
    needed += lost / 2;
    if (needed > size)
        resize(heap, 2 * needed, MC_EXPAND_TO_MEET_ALLOCATION);
    else if (failed && prevented && !policy->was_prevented)
        resize(heap, larger(size + size / 2, 2 * needed), MC_EXPAND_TO_MEET_ALLOCATION);
    else if (roomier_size(heap) || (failed && needed > size / 5 * 3))
        resize(heap, larger(roomier_size(heap), 2 * needed), MC_EXPAND_LOW_FREE_SPACE);
    else if (!prevented && is_oversized(heap, needed, failed))
        resize(heap, failed ? size / 2 : 2 * needed, MC_CONTRACT_EXCESS_FREE_SPACE);

    policy->has_just_grown = heap->budget->size > size;
    policy->was_prevented = prevented && (failed || policy->was_prevented);
    policy->nursery_streak = 0;
    policy->old_space_full = heap_is_nearly_full(heap);
}

/* Several full collections in a row have each left under 5% of a heap that cannot grow. */
bool mc_policy_is_excessive(mc_heap *heap) {
    struct policy *policy = heap->policy;
    policy->futile_streak = policy->old_space_full ? policy->futile_streak + 1 : 0;
    return policy->futile_streak >= FUTILE_STREAK_LIMIT;
}
