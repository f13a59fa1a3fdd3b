/* The Boehm-Demers-Weiser collector. */
#include "collectors/collector.h"

#include <stdlib.h>

/* libgc collects after allocating about 2/divisor of what it traces. */
static void vary_divisor(struct plan *plan) {
    static const char name[] = "GC_FREE_SPACE_DIVISOR";
    const char *setting = heap_setting(plan->heap, name);
    double divisor = setting ? strtod(setting, NULL) : 3;
    if (plan->shrinking) {
        propose(plan, assign_number(name, divisor * 2, ""));
        propose(plan, assign_number(name, divisor * 6, ""));
    } else if (divisor > 1 && plan->peak * 2 <= plan->room) {
        propose(plan, assign_number(name, 1, ""));
    }
}

/* libgc collects before it enlarges its table of finalizers or of weak links, however empty the
 * heap is. Only turning collection off prevents that, which suits a run whose garbage all fits. */
static void try_without_collection(struct plan *plan) {
    double for_tables_ns = plan->paused_ns[CAUSE_FINALIZERS] + plan->paused_ns[CAUSE_RUNTIME];
    if (!plan_is_worth(plan, for_tables_ns) || !(plan->live + plan->allocated * 1.25 < plan->room))
        return;
    propose(plan, assign_number("GC_DONT_GC", 1, ""));
    propose_caution(plan, "This turns collection off: memory grows with all that is allocated, and "
                          "no finalizer runs. It suits only short runs of about this size.");
}

/* Each thread keeps free objects for itself, and libgc marks them so as not to hand them out twice.
 * The marks are all that the shim can count. */
static const char *blind_spot(const struct heap *heap) {
    for (size_t i = 0; i < heap->pause_count; i++)
        if (heap->pauses[i].threads > 0 && pause_live_bytes(&heap->pauses[i]) != UNKNOWN)
            return "Live bytes include the threads' free lists, which libgc marks as it does live "
                   "objects.";
    return NULL;
}

static const struct advice_row advice[] = {
    {ADVICE_RAISE_LIMIT, "Raise the limit: GC_MAXIMUM_HEAP_SIZE=SIZE, or in GC_set_max_heap_size."},
    {ADVICE_OUT_OF_MEMORY,
     "Check that the request's size is meant, then GC_MAXIMUM_HEAP_SIZE, any call of "
     "GC_set_max_heap_size, and the process's own limits (ulimit -v, the cgroup)."},
    {ADVICE_LIVE_SET_GROWING,
     "Unless the program is still building its data, this is a leak. Look for a cache or list that "
     "is never trimmed (GCTAP_STACKS=1 shows who allocates), and allocate pointer-free data with "
     "GC_MALLOC_ATOMIC, so that it keeps nothing alive by accident."},
    {ADVICE_HEAP_TOO_SMALL,
     "Start with a larger heap: GC_INITIAL_HEAP_SIZE=SIZE. Or let it grow sooner, with a lower "
     "GC_FREE_SPACE_DIVISOR. 'gctap tune' measures both."},
    {ADVICE_EXPLICIT_COLLECTIONS,
     "Remove the calls of GC_gcollect, or make them rarer; GCTAP_STACKS=1 shows who makes them."},
    {ADVICE_MEMORY_NOT_RETURNED,
     "Unmap free blocks sooner with GC_UNMAP_THRESHOLD=1, or call GC_gcollect_and_unmap after the "
     "peak. If that changes nothing, scattered survivors hold the blocks, and libgc cannot move "
     "them."},
    {ADVICE_LARGE_BLOCK,
     "Allocate that block with GC_malloc_ignore_off_page (GC_malloc_atomic_ignore_off_page if it "
     "holds no pointers) and keep a pointer to its start, or reuse one buffer. "
     "GC_LARGE_ALLOC_WARN_INTERVAL only hides the warning."},
    {ADVICE_CANNOT_START, "Lower GC_INITIAL_HEAP_SIZE, or raise GC_MAXIMUM_HEAP_SIZE and the "
                          "process's own limits (ulimit -v, the cgroup)."},
    {0},
};

const struct collector libgc_collector = {
    .name = "libgc",
    .library = "libgc.so",
    .static_mark = "GC_FULL_FREQUENCY",
    .static_advice = "link it with libgc.so or with -rdynamic, or use GC_PRINT_STATS=1",
    .least_size = "GC_INITIAL_HEAP_SIZE",
    .most_size = "GC_MAXIMUM_HEAP_SIZE",
    .vary_policy = vary_divisor,
    .avoid_unpaced_pauses = try_without_collection,
    .collects_at_start = true,
    .blind_spot = blind_spot,
    .how_to_count_live = "GCTAP_LIVE=exact",
    .advice = advice,
};
