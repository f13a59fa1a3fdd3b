/* The remembered set: the slow half of the write barrier. */
#ifndef MCHEAP_REMEMBER_H
#define MCHEAP_REMEMBER_H

#include "threads.h"

typedef bool keep_fn(void *context, word *slot);

/* Gives a thread that is attaching or stopped what its barrier needs. */
void mc_remembered_brief(struct thread *thread);
void mc_remembered_add(mc_heap *heap, uintptr_t slot);
void mc_remembered_flush(struct thread *thread);
/* Shows `keep` every slot in address order, and forgets those it rejects. NULL forgets them all. */
void mc_remembered_filter(mc_heap *heap, keep_fn *keep, void *context);

#endif
