/* Stress mode, which makes a reference that missed a collection fail at its first use.
 *
 * Invariant: after a full collection under stress, every small object is at a new address and the
 * old addresses fault. Where pins or a critical region forbid that, the memory that was freed is
 * poisoned instead, and the first of it is withheld from allocation. */
#include "heap.h"

/* As a pointer, the pattern is an address that no process has. */
enum { POISON = 0xd8 };

bool mc_stress_is_due(mc_heap *heap) {
    if (++heap->allocations_since_stress < heap->config.stress_interval)
        return false;
    heap->allocations_since_stress = 0;
    return true;
}

/* The objects climb the address space, and start again once they are well clear of `split`.
 * Returns `bottom` if there is nowhere to go. */
uintptr_t mc_stress_destination(mc_heap *heap, size_t bytes) {
    uintptr_t above = round_up(heap->top, heap->page), cleared = heap->split + bytes;
    if (cleared + 2 * COMMIT_STEP <= heap->bottom &&
        mc_memory_commit(heap->split, round_up(cleared, heap->page)))
        return heap->split;
    if (above - heap->split <= (heap->end - heap->split) / 2 &&
        mc_small_commit(heap, above + bytes))
        return above;
    return heap->bottom;
}

/* The objects are now in [bottom, top). */
void mc_stress_abandon(mc_heap *heap, uintptr_t bottom, uintptr_t top) {
    if (bottom > heap->bottom) {
        mc_memory_decommit(heap, heap->bottom, bottom);
    } else {
        mc_memory_decommit(heap, heap->bottom, heap->committed);
        heap->touched = heap->committed = round_up(top, heap->page);
    }
    heap->bottom = bottom;
    heap->top = top;
}

/* Told of each range that a collection frees. Returns whether it must stay unused for now. */
bool mc_stress_withholds(mc_heap *heap, uintptr_t start, uintptr_t end) {
    if (!heap->config.stress_interval)
        return false;
    memset((void *)start, POISON, end - start);
    if (end - start > heap->quarantine)
        return false;
    heap->quarantine -= end - start;
    return true;
}
