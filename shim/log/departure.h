/* Forked children commonly leave by _exit or exec, which run no exit handler. Where short pauses
 * are added up, the latest sums would be lost with the process's memory. */
#ifndef SHIM_DEPARTURE_H
#define SHIM_DEPARTURE_H

/* From now on _exit ends the log as exit does, and exec first writes the sums. This redirects those
 * functions of the C library, so never call it inside the guard. Only the first call counts. */
void departure_watch(void);

#endif
