/* IBM J9 and Eclipse OpenJ9, whose own logs gctap reads. */
#include "collectors/collector.h"

#include <string.h>

static const struct advice_row advice[] = {
    {ADVICE_RAISE_LIMIT, "Raise the limit: -XmxSIZE."},
    {ADVICE_OUT_OF_MEMORY, "Check that the request's size is meant, then -Xmx; the heap dump that "
                           "J9 writes shows what filled the heap."},
    {ADVICE_NATIVE_MEMORY,
     "Raising -Xmx would leave even less. Look for leaking class loaders and threads, which the "
     "NATIVEMEMINFO section of a Java dump shows, and check the process's own limits."},
    {ADVICE_LIVE_SET_GROWING,
     "Unless the program is still building its data, this is a leak. Compare two heap dumps (jcmd "
     "PID Dump.heap) to see which classes grow."},
    {ADVICE_HEAP_TOO_SMALL, "Start with a larger heap: -XmsSIZE, with -Xmx at least as high. If "
                            "most pauses are nursery ones, raise -Xmn."},
    {ADVICE_EXPLICIT_COLLECTIONS,
     "Remove the calls of System.gc(), or ignore them with -Xdisableexplicitgc."},
    {ADVICE_COMPACTION_PREVENTED, "Shorten the native code between GetPrimitiveArrayCritical and "
                                  "its release, or copy with Get<Type>ArrayRegion."},
    {ADVICE_MEMORY_NOT_RETURNED,
     "Let the heap shrink: -XmsSIZE and a lower -Xmaxf, or -XX:+IdleTuningGcOnIdle."},
    {ADVICE_DISABLING_SETTING, "Choose a policy that collects, such as -Xgcpolicy:gencon, unless "
                               "all that a run allocates fits in -Xmx."},
    {ADVICE_FRAGMENTED_HEAP,
     "Compact in every global collection with -Xcompactgc, or use -Xgcpolicy:balanced, which needs "
     "no contiguous space for large arrays."},
    {ADVICE_SLOW_TO_STOP, "Look at what that thread does in a Java dump. If it is in native code, "
                          "shorten the time between GetPrimitiveArrayCritical and its release; "
                          "otherwise look for too few processors, or for swapping."},
    {0},
};

static const char *disabling_setting(const struct heap *heap) {
    return heap->policy && strstr(heap->policy, "nogc") ? "-Xgcpolicy:nogc" : NULL;
}

const struct collector j9_collector = {
    .name = "j9",
    .has_own_log = true,
    .how_to_collect_more = "ask for a global collection now and then (jcmd PID GC.run)",
    .disabling_setting = disabling_setting,
    .advice = advice,
};
