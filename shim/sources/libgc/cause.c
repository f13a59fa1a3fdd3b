/* Why libgc began a collection. It does not say, so the cause is what the thread has asked of it.
 */
#include "hooking/stack.h"
#include "sources/libgc/libgc.h"

/* A registration collects for one of two reasons. Its table is full, and libgc tries that before it
 * enlarges it; or the table's new entry is an allocation like any other, and finds no room. The
 * functions on both paths are hidden, so we go by their number. The first path is the registration,
 * the growing of the table and the collection. The second leads through at least two functions of
 * the allocator in place of the one that grows the table. */
void libgc_examine_registration(void) {
    enum { CALLS_TO_GROW_TABLE = 3 };
    if (libgc_request.purpose != PURPOSE_REGISTER_FINALIZER &&
        libgc_request.purpose != PURPOSE_REGISTER_LINK)
        return;
    libgc_request.grows_table = stack_callers().count <= CALLS_TO_GROW_TABLE;
}

/* A program that contains libgc calls it directly, and then only the stack tells. */
static enum libgc_purpose purpose_on_stack(const struct libgc_instance *instance) {
    struct callers callers = stack_callers();
    for (size_t i = 0; i < callers.count; i++) {
        if (instance->explicit_collection == callers.functions[i])
            return PURPOSE_COLLECT;
        for (size_t function = 0; function < REDIRECTED_COUNT; function++)
            if (instance->originals[function] == callers.functions[i])
                return libgc_redirections[function].purpose;
    }
    return PURPOSE_UNSEEN;
}

/* An allocation within another request is a finalizer's, which may be what is collecting. */
static enum libgc_purpose purpose_in_force(const struct libgc_instance *instance) {
    if (libgc_request.purpose != PURPOSE_UNSEEN && !libgc_request.latest_return_address)
        return libgc_request.purpose;
    enum libgc_purpose purpose = purpose_on_stack(instance);
    return purpose == PURPOSE_UNSEEN ? libgc_request.purpose : purpose;
}

/* In incremental mode, libgc finishes the collection that is under way before a fork, a dlopen, the
 * end of a thread and the start of its marker threads. No call that the shim sees is involved. */
static bool finishes_for_itself(const struct libgc_instance *instance) {
    return instance->mid_cycle && instance->sees_allocations && !instance->has_gcj;
}

struct trigger libgc_trigger(const struct libgc_instance *instance) {
    struct trigger allocation = libgc_allocation_under_way(instance);
    if (allocation.requested_bytes != UNKNOWN)
        return allocation;
    switch (purpose_in_force(instance)) {
    case PURPOSE_START:
        return trigger_of(CAUSE_RUNTIME, "start-up");
    case PURPOSE_TURN_INCREMENTAL:
        return trigger_of(CAUSE_RUNTIME, "turning incremental");
    case PURPOSE_CHECK_FOR_LEAKS:
        return trigger_of(CAUSE_RUNTIME, "leak check");
    case PURPOSE_COLLECT:
        return trigger_of(CAUSE_EXPLICIT, NULL);
    case PURPOSE_REGISTER_FINALIZER:
        return libgc_request.grows_table ? trigger_of(CAUSE_FINALIZERS, NULL) : allocation;
    case PURPOSE_REGISTER_LINK:
        return libgc_request.grows_table ? trigger_of(CAUSE_RUNTIME, "weak links") : allocation;
    case PURPOSE_UNSEEN:
        /* The compiler may split GC_init, and leave it off the stack. */
        if (instance->collections_seen == 1 && instance->allocated_bytes == 0)
            return trigger_of(CAUSE_RUNTIME, "start-up");
        return finishes_for_itself(instance) ? trigger_of(CAUSE_RUNTIME, "finishing a cycle")
                                             : allocation;
    case PURPOSE_ALLOCATE:
        break;
    }
    return allocation;
}
