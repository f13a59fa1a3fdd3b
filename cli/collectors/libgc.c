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

static bool is_set(const struct heap *heap, const char *name) {
    const char *value = heap_setting(heap, name);
    return value && strtod(value, NULL) > 0;
}

static const char *disabling_setting(const struct heap *heap) {
    return is_set(heap, "GC_DONT_GC") ? "GC_DONT_GC" : NULL;
}

/* Each thread keeps free objects for itself, and libgc marks them so as not to hand them out twice.
 * The marks are all that the shim can count. */
#define FREE_LISTS \
    "Live bytes include the threads' free lists, which libgc marks as it does live objects."
#define UNSEEN_SLICES                                                                           \
    "In incremental mode libgc also marks in slices within allocations, which raise no event: " \
    "the program was held up for longer than the log shows."

/* Threads that are blocked are not stopped, and so not counted, but they make the reading an
 * estimate. */
static bool counts_free_lists(const struct pause *pause) {
    return pause_live_bytes(pause) != UNKNOWN &&
           (pause->threads > 0 || pause->after_accuracy == ACCURACY_ESTIMATE);
}

static const char *blind_spot(const struct heap *heap) {
    bool incremental = is_set(heap, "GC_ENABLE_INCREMENTAL");
    for (size_t i = 0; i < heap->pause_count && !heap_is_timed(heap); i++)
        incremental |= pause_collection(&heap->pauses[i]) == COLLECTION_SLICE;
    for (size_t i = 0; i < heap->pause_count; i++)
        if (counts_free_lists(&heap->pauses[i]))
            return incremental ? FREE_LISTS " " UNSEEN_SLICES : FREE_LISTS;
    return incremental ? UNSEEN_SLICES : NULL;
}

static const struct advice_row advice[] = {
    {ADVICE_RAISE_LIMIT, "Raise the limit: GC_MAXIMUM_HEAP_SIZE=SIZE, or in GC_set_max_heap_size."},
    {ADVICE_OUT_OF_MEMORY,
     "Check that the request's size is meant, then GC_MAXIMUM_HEAP_SIZE, any call of "
     "GC_set_max_heap_size, and the process's own limits (ulimit -v, the cgroup)."},
    {ADVICE_LIVE_SET_GROWING,
     "Unless the program is still building its data, this is a leak. Look for a cache or list that "
     "is never trimmed, and allocate pointer-free data with "
     "GC_MALLOC_ATOMIC, so that it keeps nothing alive by accident."},
    {ADVICE_HEAP_TOO_SMALL,
     "Start with a larger heap: GC_INITIAL_HEAP_SIZE=SIZE. 'gctap tune' measures the gain."},
    {ADVICE_EXPLICIT_COLLECTIONS,
     "Remove the calls of GC_gcollect, or make them rarer; GCTAP_STACKS=1 shows who makes them."},
    {ADVICE_MEMORY_NOT_RETURNED,
     "Unmap free blocks sooner with GC_UNMAP_THRESHOLD=1, or call GC_gcollect_and_unmap after the "
     "peak."},
    {ADVICE_LARGE_BLOCK,
     "Allocate that block with GC_malloc_ignore_off_page (GC_malloc_atomic_ignore_off_page if it "
     "holds no pointers) and keep a pointer to its start, or reuse one buffer. "
     "GC_LARGE_ALLOC_WARN_INTERVAL only hides the warning."},
    {ADVICE_CANNOT_START, "Lower GC_INITIAL_HEAP_SIZE, or raise GC_MAXIMUM_HEAP_SIZE and the "
                          "process's own limits (ulimit -v, the cgroup)."},
    {ADVICE_START_SMALLER,
     "Lower GC_INITIAL_HEAP_SIZE: GC_INITIAL_HEAP_SIZE=SIZE fits within the limits in force."},
    {ADVICE_COLLECTION_DISABLED, "Calls of GC_disable nest: find the one that no GC_enable "
                                 "matches, as on a path that leaves by longjmp or an exception."},
    {ADVICE_DISABLING_SETTING,
     "Unset GC_DONT_GC (any value turns collection off, even 0), unless all that a run allocates "
     "fits in memory. A larger GC_INITIAL_HEAP_SIZE makes collections rare without that risk."},
    {ADVICE_FINALIZATION_CYCLES,
     "Register the finalizer with GC_register_finalizer_no_order if it needs nothing that the "
     "object points to, or with GC_register_finalizer_ignore_self if the object only points to "
     "itself. Or move it to a small object outside the cycle."},
    {ADVICE_FRAGMENTED_HEAP, "libgc cannot move objects, so no setting helps. Allocate the "
                             "long-lived objects together, before or after the short-lived ones, "
                             "or copy the survivors to new objects when a phase ends."},
    {ADVICE_FINALIZER_PRESSURE,
     "No heap size helps: libgc collects whenever its table of finalizers is full. Register fewer, "
     "by releasing resources explicitly or by giving many objects one owner with a finalizer, or "
     "put GC_disable and GC_enable around a burst of them."},
    {ADVICE_SLOW_TO_STOP,
     "libgc stops threads with a signal (SIGPWR on Linux). Look for a thread that blocks signals "
     "or waits for a disk, and run such work in GC_do_blocking; or for too few processors: an "
     "overloaded machine, or a cgroup's CPU quota."},
    {0},
};

/* Its own, and those through which C++ and Crystal call it. */
static const char *const functions[] = {"GC_",
                                        "gc::operator new",
                                        "operator new",
                                        "gc_allocator",
                                        "traceable_allocator",
                                        "GC::",
                                        "__crystal_malloc",
                                        "__crystal_realloc",
                                        NULL};

const struct collector libgc_collector = {
    .name = "libgc",
    .library = "libgc.so",
    .functions = functions,
    .static_mark = "GC_FULL_FREQUENCY",
    .static_advice =
        "keep its symbol table, link it with libgc.so, or use the option --libgc-stats",
    .least_size = "GC_INITIAL_HEAP_SIZE",
    .most_size = "GC_MAXIMUM_HEAP_SIZE",
    .vary_policy = vary_divisor,
    .avoid_unpaced_pauses = try_without_collection,
    .collects_at_start = true,
    .blind_spot = blind_spot,
    .how_to_count_live = "GCTAP_LIVE=exact",
    .how_to_collect_more = "with a smaller GC_INITIAL_HEAP_SIZE",
    .disabling_setting = disabling_setting,
    .advice = advice,
    .tells_leaks = true,
};
