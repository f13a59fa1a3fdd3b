/* Whether a heap's process is still running. */
#ifndef CLI_LIVENESS_H
#define CLI_LIVENESS_H

#include "model/heap.h"

/* A log that does not reach its heap's end can be checked only where its pid is valid: on the same
 * machine, since the same boot, and in the same pid namespace. */
enum liveness { LIVENESS_UNKNOWN, LIVENESS_RUNNING, LIVENESS_ENDED };

enum liveness heap_liveness(const struct heap *heap);

#endif
