/* Stress mode, which makes a reference that missed a collection fail at its first use. */
#ifndef MCHEAP_STRESS_H
#define MCHEAP_STRESS_H

#include "heap.h"

struct stress {
    size_t allocations_since_stress;
    size_t quarantine; /* how much freed memory this collection may still withhold */
};

bool mc_stress_is_due(mc_heap *heap);
/* `wanted` bytes must be free after the collection that begins. */
void mc_stress_begin_collection(mc_heap *heap, size_t wanted);
uintptr_t mc_stress_destination(mc_heap *heap, size_t bytes);
void mc_stress_abandon(mc_heap *heap, uintptr_t bottom, uintptr_t top);
bool mc_stress_withholds(mc_heap *heap, uintptr_t start, uintptr_t end);

#endif
