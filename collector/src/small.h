/* Free memory for small objects: the gaps that pins leave, and everything above `top`. */
#ifndef MCHEAP_SMALL_H
#define MCHEAP_SMALL_H

#include "heap.h"

struct gaps {
    struct gap *first;
    size_t bytes;
};

struct small_space {
    uintptr_t bottom, young_start, top;
    uintptr_t aged_end; /* young objects below this have survived a collection */
    uintptr_t touched, committed;
    size_t old_used, young_used;

    /* What is allocated in an old gap is old at once, and only a full collection frees it. So a
     * wide one is shelved instead: its pages are given back, and it is used last. */
    struct gaps old_gaps, young_gaps, shelved_gaps;
    struct gap **young_gaps_tail; /* while a collection adds them */
    size_t gap_bytes;             /* of all three kinds */
};

void mc_small_open(mc_heap *heap);
/* Takes from `least` up to `*bytes`, and says how many. Returns 0 when there is no room. */
uintptr_t mc_small_take(mc_heap *heap, size_t least, size_t *bytes);
bool mc_small_commit(mc_heap *heap, uintptr_t end);

/* A collection drops the gaps in its range, adds the new ones in address order, lowers the top, and
 * at last says where the young objects now start. */
void mc_small_drop_gaps(mc_heap *heap, bool nursery);
void mc_small_add_gap(mc_heap *heap, uintptr_t start, uintptr_t end);
void mc_small_lower_top(mc_heap *heap, uintptr_t top);
void mc_small_promote(mc_heap *heap, uintptr_t young_start, bool may_shelve);

/* Gives back every free page that the budget cannot reach, even below a pinned object. */
void mc_small_trim(mc_heap *heap);
/* The same for the gaps that allocation could reach if it had the whole budget. Its time goes by
 * the heap's size, however many more gaps there are. */
void mc_small_trim_nearby(mc_heap *heap);

#endif
