/* Compaction: slides the marked objects down, in order and in one pass, around the pinned ones. */
#ifndef MCHEAP_COMPACT_H
#define MCHEAP_COMPACT_H

#include "collection.h"

void mc_compact(struct collection *collection);
/* Takes compaction's place in a critical region: each run of garbage becomes a gap, and every
 * survivor old. */
void mc_sweep_in_place(struct collection *collection);
/* Undoes what marking wrote about the small objects from `from` up. */
void mc_clear_tables(mc_heap *heap, uintptr_t from);

#endif
