/* Shows listeners what is live, of which types, and what refers to it.
 *
 * A nursery collection cannot tell which old objects are dead, and collecting fully for a tool's
 * sake would change what the program does. So an inspection marks the whole heap for itself.
 *
 * Invariant: it leaves the heap as it found it, with no mark set. */
#ifndef MCHEAP_INSPECT_H
#define MCHEAP_INSPECT_H

#include "threads.h"

/* Raises INSPECT, on the thread that has stopped the world. */
void mc_inspect(struct thread *thread);

#endif
