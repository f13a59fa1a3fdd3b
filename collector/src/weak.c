/* Invariant: after marking, no marked weak reference has an unmarked target. They are cleared
 * before finalizers revive anything, so they never see a revived object. */
#include "weak.h"

#include "mark.h"
#include "tags.h"

struct mc_weak {
    word target;
    struct mc_weak *next_found; /* used only while marking */
};

/* Compaction and the write barrier treat the target like any slot. */
static const mc_type weak_type = {"weak", sizeof(mc_weak), WEAK_FLAG, MC_REF(mc_weak, target)};
_Static_assert(MC_OBJECT_BYTES(sizeof(mc_weak)) == MC_WEAK_BYTES, "the header states this size");

mc_weak *mc_weak_create(mc_thread *thread, void *target) {
    mc_scope scope = mc_scope_open(thread);
    MC_ROOT(thread, target);
    mc_weak *weak = mc_alloc_array(thread, &weak_type, 0);
    mc_scope_close(thread, scope);
    if (weak)
        mc_store(thread, &weak->target, target);
    return weak;
}

void *mc_weak_get(const mc_weak *weak) {
    return (void *)weak->target;
}

void mc_weak_found(struct collection *collection, uintptr_t header) {
    mc_weak *weak = (mc_weak *)(header + WORD);
    weak->next_found = collection->weaks;
    collection->weaks = weak;
}

void mc_weaks_clear(struct collection *collection) {
    for (mc_weak *weak = collection->weaks; weak; weak = weak->next_found) {
        if (mc_is_unmarked(collection, header_in(collection->heap->tags, weak->target))) {
            weak->target = 0;
            collection->event.weak_cleared++;
        }
    }
    collection->weaks = NULL;
}
