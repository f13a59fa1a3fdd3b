/* The findings, and what to do about each with each collector. */
#include "analyse/findings.h"

#include "common/memory.h"
#include "common/text.h"

#include <stdlib.h>
#include <string.h>

enum family { ANY, LIBGC, MCHEAP, J9, FAMILY_COUNT };

static const char *const raise_the_limit[FAMILY_COUNT] = {
    [ANY] = "Raise the collector's limit on its heap to about SIZE.",
    [LIBGC] = "Raise the limit: GC_MAXIMUM_HEAP_SIZE=SIZE, or in GC_set_max_heap_size.",
    [MCHEAP] = "Raise the limit: MCHEAP_MAX=SIZE.",
    [J9] = "Raise the limit: -XmxSIZE.",
};

static const struct {
    const char *id;
    finding_test *test;
    const char *advice[FAMILY_COUNT];
} findings[] = {
    {"out-of-memory",
     out_of_memory,
     {[ANY] = "Check that the request's size is meant, then the collector's limit on its heap "
              "and the process's own (ulimit -v, the cgroup).",
      [LIBGC] = "Check that the request's size is meant, then GC_MAXIMUM_HEAP_SIZE, any call of "
                "GC_set_max_heap_size, and the process's own limits (ulimit -v, the cgroup).",
      [MCHEAP] = "Check that the request's size is meant, then MCHEAP_MAX and the process's own "
                 "limits (ulimit -v, the cgroup).",
      [J9] = "Check that the request's size is meant, then -Xmx; the heap dump that J9 writes "
             "shows what filled the heap."}},
    {"live-set-growing",
     live_set_growing,
     {[ANY] = "Unless the program is still building its data, this is a leak, and a larger heap "
              "only delays it. Look for a cache, list or queue that is never trimmed; "
              "GCTAP_STACKS=1 shows who allocates.",
      [LIBGC] = "Unless the program is still building its data, this is a leak. Look for a cache "
                "or list that is never trimmed (GCTAP_STACKS=1 shows who allocates), and "
                "allocate pointer-free data with GC_MALLOC_ATOMIC, so that it keeps nothing "
                "alive by accident.",
      [J9] = "Unless the program is still building its data, this is a leak. Compare two heap "
             "dumps (jcmd PID Dump.heap) to see which classes grow."}},
    {"heap-too-small",
     heap_too_small,
     {[ANY] = "Give the heap about SIZE, so that the collector runs less often.",
      [LIBGC] = "Start with a larger heap: GC_INITIAL_HEAP_SIZE=SIZE. Or let it grow sooner, "
                "with a lower GC_FREE_SPACE_DIVISOR. 'gctap tune' measures both.",
      [MCHEAP] = "Start with a larger heap: MCHEAP_MIN=SIZE. 'gctap tune' measures the gain.",
      [J9] = "Start with a larger heap: -XmsSIZE, with -Xmx at least as high. If most pauses are "
             "nursery ones, raise -Xmn."}},
    {"explicit-collections",
     explicit_collections,
     {[ANY] = "Remove the calls, or make them rarer; GCTAP_STACKS=1 shows who makes them.",
      [LIBGC] = "Remove the calls of GC_gcollect, or make them rarer; GCTAP_STACKS=1 shows who "
                "makes them.",
      [MCHEAP] = "Remove the calls of mc_collect, or make them rarer; GCTAP_STACKS=1 shows who "
                 "makes them.",
      [J9] = "Remove the calls of System.gc(), or ignore them with -Xdisableexplicitgc."}},
    {"compaction-prevented",
     compaction_prevented,
     {[ANY] = "Keep critical regions short, and do not allocate within them.",
      [MCHEAP] = "Close each critical region before allocating, or pin just the object whose "
                 "address is needed, with mc_pin.",
      [J9] = "Shorten the native code between GetPrimitiveArrayCritical and its release, or copy "
             "with Get<Type>ArrayRegion."}},
    {"memory-not-returned",
     memory_not_returned,
     {[ANY] = "Have the collector shrink its heap and release the free pages (madvise, munmap) "
              "after a peak.",
      [LIBGC] = "Unmap free blocks sooner with GC_UNMAP_THRESHOLD=1, or call "
                "GC_gcollect_and_unmap after the peak. If that changes nothing, scattered "
                "survivors hold the blocks, and libgc cannot move them.",
      [MCHEAP] = "Lower the heap's minimum, to MCHEAP_MIN=SIZE. If it is that low already, look "
                 "for a pin or a critical region that holds the top of the heap.",
      [J9] = "Let the heap shrink: -XmsSIZE and a lower -Xmaxf, or -XX:+IdleTuningGcOnIdle."}},
    {"growth-outside-heap",
     growth_outside_heap,
     {[ANY] = "No heap setting helps: the growth is in malloc, mmap or thread stacks. Find it "
              "with heaptrack or valgrind --tool=massif, and look for native memory that only a "
              "finalizer frees."}},
    {"large-block-warning",
     large_block_warning,
     {[ANY] = "Allocate that block with GC_malloc_ignore_off_page "
              "(GC_malloc_atomic_ignore_off_page if it holds no pointers) and keep a pointer to "
              "its start, or reuse one buffer. GC_LARGE_ALLOC_WARN_INTERVAL only hides the "
              "warning."}},
};

static enum family family_of(const struct heap *heap) {
    return heap_is(heap, "libgc")    ? LIBGC
           : heap_is(heap, "mcheap") ? MCHEAP
           : heap_is(heap, "j9")     ? J9
                                     : ANY;
}

static char *advise(const char *text, double bytes) {
    /* SIZE is also the tail of some variables' names. */
    const char *place = strstr(text, "SIZE");
    while (place && place[-1] == '_')
        place = strstr(place + 1, "SIZE");
    if (!place)
        return checked(strdup(text));
    return string_format("%.*s%s%s", (int)(place - text), text, format_size_setting(bytes).text,
                         place + strlen("SIZE"));
}

void diagnose(struct summary *summary) {
    for (size_t i = 0; i < COUNT_OF(findings); i++) {
        struct evidence evidence = findings[i].test(summary);
        if (!evidence.text)
            continue;
        const char *const *advice = evidence.at_limit ? raise_the_limit : findings[i].advice;
        enum family family = family_of(summary->heap);
        struct finding finding = {findings[i].id, evidence.text,
                                  advise(advice[family != ANY && advice[family] ? family : ANY],
                                         evidence.suggested_bytes)};
        APPEND(summary->findings, summary->finding_count, finding);
    }
}
