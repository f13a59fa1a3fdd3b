/* Where closed chains become stanzas. Any thread may call these, even from a signal handler, but
 * not while the world is stopped: they may write. */
#ifndef SHIM_LOG_H
#define SHIM_LOG_H

#include "events/heap.h"
#include "host/guard.h"

/* The time that this thread has spent on gctap's work. */
extern THREAD_LOCAL uint64_t log_thread_own_ns;

bool log_start(void);

/* Enters the guard, and catches up if the process has forked. */
bool log_enter(struct guard *guard);

/* Writes the chain's stanzas, or counts them as lost, and empties it. An empty chain only
 * announces the heap. */
void log_write(struct heap *heap, struct chain *chain);

/* Writes the heap's last stanza. False if the log could not let go of the heap. */
bool log_retire(struct heap *heap);

/* Retires every heap and writes the footer. Nothing is logged afterwards. */
void log_finish(void);

/* Lets go of the parent's descriptor at once, rather than at the child's first stanza. */
void log_forked(void);

#endif
