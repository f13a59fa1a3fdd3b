/* The collector that comes with gctap. */
#include "collectors/collector.h"

#include <stdlib.h>
#include <string.h>

/* Proposes full collections in place of generational ones, but never the reverse: a program that
 * asks for full collections may lack write barriers, and would be corrupted silently. */
static void vary_mode(struct plan *plan) {
    static const struct assignment full = {"MCHEAP_MODE", {"full"}};
    const char *mode = heap_setting(plan->heap, full.name);
    if (mode && strcmp(mode, full.value.text) == 0)
        return;
    propose(plan, full);
    if (plan->shrinking)
        propose_also(plan, assign_number(mcheap_collector.most_size, plan->room / MIB, "M"));
}

static bool is_stressed(const struct heap *heap) {
    const char *stress = heap_setting(heap, "MCHEAP_STRESS");
    return stress && strtod(stress, NULL) > 0;
}

static const struct advice_row advice[] = {
    {ADVICE_RAISE_LIMIT, "Raise the limit: MCHEAP_MAX=SIZE."},
    {ADVICE_OUT_OF_MEMORY, "Check that the request's size is meant, then MCHEAP_MAX and the "
                           "process's own limits (ulimit -v, the cgroup)."},
    {ADVICE_HEAP_TOO_SMALL,
     "Start with a larger heap: MCHEAP_MIN=SIZE. 'gctap tune' measures the gain."},
    {ADVICE_EXPLICIT_COLLECTIONS,
     "Remove the calls of mc_collect, or make them rarer; GCTAP_STACKS=1 shows who makes them."},
    {ADVICE_COMPACTION_PREVENTED, "Close each critical region before allocating, or pin just the "
                                  "object whose address is needed, with mc_pin."},
    {ADVICE_MEMORY_NOT_RETURNED,
     "Lower the heap's minimum, to MCHEAP_MIN=SIZE. If it is that low already, look for a pin or a "
     "critical region that holds the top of the heap."},
    {ADVICE_FRAGMENTED_HEAP, "mcheap compacts all but pinned and large objects. Undo each mc_pin "
                             "as soon as the address is no longer needed."},
    {ADVICE_SLOW_TO_STOP,
     "A thread stops only when it allocates or calls mc_safepoint. Call that in long loops, and "
     "put mc_step_out and mc_step_in around calls that wait."},
    {0},
};

const struct collector mcheap_collector = {
    .name = "mcheap",
    .library = "libmcheap.so",
    .functions = (const char *const[]){"mc_", NULL},
    .has_unlisted_functions = true,
    .least_size = "MCHEAP_MIN",
    .most_size = "MCHEAP_MAX",
    .vary_policy = vary_mode,
    .is_stressed = is_stressed,
    .how_to_collect_more = "with MCHEAP_MODE=full",
    .share_of_address_space = 1.0 / 3,
    .advice = advice,
    .tells_leaks = true,
};
