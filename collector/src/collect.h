/* A pause from end to end: stop the world, collect, resize, serve the request, restart. */
#ifndef MCHEAP_COLLECT_H
#define MCHEAP_COLLECT_H

#include "allocate.h"

/* Called with the lock held and no stop under way; returns with the lock released. */
void mc_pause(struct thread *thread, enum cause cause, struct request *request);

#endif
