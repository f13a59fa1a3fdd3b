/* Where records become stanzas. Any thread may call these, even from a signal handler, but not
 * while the world is stopped: they may write. */
#ifndef SHIM_LOG_H
#define SHIM_LOG_H

#include "host/guard.h"
#include "log/heap.h"

/* The time that this thread has spent on gctap's work. */
extern THREAD_LOCAL uint64_t log_thread_own_ns;

bool log_start(void);

/* Enters the guard, and catches up if the process has forked. */
bool log_enter(struct guard *guard);

/* Makes the heap this process's, from the start of these records at the latest, if it is not yet.
 * False if this thread is inside the guard already. */
bool log_adopt(struct heap *heap, const struct records *records);

/* Writes the records' stanzas or counts them as lost, and with them the heap's short pauses if they
 * are due. With neither, it only makes the heap known. */
void log_write(struct heap *heap, const struct records *records);

/* Writes the short pauses of every heap, whether or not they are due. */
void log_write_sums(void);

/* Writes the heap's last stanzas. False if the log could not let go of the heap. */
bool log_retire(struct heap *heap);

/* Retires every heap and writes the footer. Nothing is logged afterwards. */
void log_finish(void);

/* Lets go of the parent's descriptor at once, rather than at the child's first stanza. */
void log_forked(void);

#endif
