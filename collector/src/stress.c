/* Invariant: after a full collection under stress, every small object is at a new address and the
 * old addresses fault. Where pins or a critical region forbid that, the memory that was freed is
 * poisoned instead, and the first of it is withheld from allocation. */
#include "stress.h"

#include "budget.h"
#include "memory.h"

/* As a pointer, the pattern is an address that no process has. */
enum { POISON = 0xd8 };
enum { QUARANTINE_BYTES = 64 * KIB };

bool mc_stress_is_due(mc_heap *heap) {
    if (++heap->stress->allocations_since_stress < heap->config.stress_interval)
        return false;
    heap->stress->allocations_since_stress = 0;
    return true;
}

void mc_stress_begin_collection(mc_heap *heap, size_t wanted) {
    bool can_withhold = heap_room(heap) >= wanted + 2 * QUARANTINE_BYTES;
    heap->stress->quarantine = can_withhold ? QUARANTINE_BYTES : 0;
}

/* The objects climb the address space, and start again once they are well clear of `split`.
 * Returns `bottom` if there is nowhere to go. */
uintptr_t mc_stress_destination(mc_heap *heap, size_t bytes) {
    const struct memory *memory = heap->memory;
    uintptr_t above = round_up(heap->small->top, heap->page), cleared = memory->split + bytes;
    if (cleared + 2 * COMMIT_STEP <= heap->small->bottom &&
        mc_memory_commit(memory->split, round_up(cleared, heap->page)))
        return memory->split;
    if (above - memory->split <= (memory->end - memory->split) / 2 &&
        mc_small_commit(heap, above + bytes))
        return above;
    return heap->small->bottom;
}

/* The objects are now in [bottom, top). */
void mc_stress_abandon(mc_heap *heap, uintptr_t bottom, uintptr_t top) {
    struct small_space *small = heap->small;
    if (bottom > small->bottom) {
        mc_memory_decommit(heap, small->bottom, bottom);
    } else {
        mc_memory_decommit(heap, small->bottom, small->committed);
        small->touched = small->committed = round_up(top, heap->page);
    }
    small->bottom = bottom;
    small->top = top;
}

/* Told of each range that a collection frees. Returns whether it must stay unused for now. */
bool mc_stress_withholds(mc_heap *heap, uintptr_t start, uintptr_t end) {
    if (!heap->config.stress_interval)
        return false;
    memset((void *)start, POISON, end - start);
    if (end - start > heap->stress->quarantine)
        return false;
    heap->stress->quarantine -= end - start;
    return true;
}
