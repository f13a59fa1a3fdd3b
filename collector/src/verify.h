/* Verify mode: checks the whole heap, and aborts with the first thing that is wrong. */
#ifndef MCHEAP_VERIFY_H
#define MCHEAP_VERIFY_H

#include "heap.h"

/* `when` is "before" or "after". Does nothing unless the heap is in verify mode. */
void mc_verify(mc_heap *heap, const char *when);

#endif
