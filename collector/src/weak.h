/* Weak references, which are settled at the end of marking. */
#ifndef MCHEAP_WEAK_H
#define MCHEAP_WEAK_H

#include "collection.h"

/* Marking has reached the weak reference with this header. */
void mc_weak_found(struct collection *collection, uintptr_t header);
void mc_weaks_clear(struct collection *collection);

#endif
