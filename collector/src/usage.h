/* How full the heap is. */
#ifndef MCHEAP_USAGE_H
#define MCHEAP_USAGE_H

#include "threads.h"

/* With the lock held. Counts what is in this thread's buffer, and in no other's. */
mc_usage mc_usage_now(const struct thread *thread);

#endif
