/* What holds for any collector, such as one that reports through gctap.h. It has advice on every
 * topic. */
#include "collectors/collector.h"

static const struct advice_row advice[] = {
    {ADVICE_RAISE_LIMIT, "Raise the collector's limit on its heap to about SIZE."},
    {ADVICE_OUT_OF_MEMORY, "Check that the request's size is meant, then the collector's limit on "
                           "its heap and the process's own (ulimit -v, the cgroup)."},
    {ADVICE_LIVE_SET_GROWING, "Unless the program is still building its data, this is a leak, and "
                              "a larger heap only delays it. Look for a cache, list or queue that "
                              "is never trimmed."},
    {ADVICE_HEAP_TOO_SMALL, "Give the heap about SIZE, so that the collector runs less often."},
    {ADVICE_EXPLICIT_COLLECTIONS,
     "Remove the calls, or make them rarer; GCTAP_STACKS=1 shows who makes them."},
    {ADVICE_COMPACTION_PREVENTED, "Keep critical regions short, and do not allocate within them."},
    {ADVICE_MEMORY_NOT_RETURNED, "Have the collector shrink its heap and release the free pages "
                                 "(madvise, munmap) after a peak."},
    {ADVICE_GROWTH_OUTSIDE_HEAP, "No heap setting helps: the growth is in malloc, mmap or thread "
                                 "stacks. Find it with heaptrack or valgrind --tool=massif, and "
                                 "look for native memory that only a finalizer frees."},
    {ADVICE_LARGE_BLOCK, "Reuse one buffer, or tell the collector that only a pointer to the "
                         "block's start keeps it alive."},
    {ADVICE_NATIVE_MEMORY,
     "A larger heap would leave even less. Raise the process's own limits (ulimit -v, ulimit -u, "
     "the cgroup), or find what holds memory outside the heap."},
    {ADVICE_CANNOT_START,
     "Start with a smaller heap, or raise the process's own limits (ulimit -v, the cgroup)."},
    {ADVICE_START_SMALLER, "Start with a heap of SIZE or less."},
    {ADVICE_NO_ROOM,
     "No larger heap fits, so keep less data, or first raise the limit on the process."},
    {ADVICE_COLLECTION_DISABLED, "Look for a call that turns collection off and is never undone, "
                                 "as on a path that leaves early."},
    {ADVICE_DISABLING_SETTING, "Remove that setting, unless every run is short enough for all that "
                               "it allocates to fit in memory."},
    {ADVICE_FINALIZATION_CYCLES, "Break the cycle with a weak reference, or move the finalizer to "
                                 "a small object that holds only the resource."},
    {ADVICE_FRAGMENTED_HEAP, "Have the collector compact, or allocate long-lived objects apart "
                             "from short-lived ones. A larger heap only spreads them further."},
    {ADVICE_FINALIZER_PRESSURE, "No heap size helps. Register fewer finalizers: release resources "
                                "explicitly, or give many objects one owner with a finalizer."},
    {ADVICE_SLOW_TO_STOP,
     "Look for a thread that runs for long without reaching a safepoint, and for too few "
     "processors: an overloaded machine, or a cgroup's CPU quota."},
    {0},
};

const struct collector any_collector = {
    .advice = advice,
};
