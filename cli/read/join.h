/* Joins fragments into heaps: a rotated set in any order, with files missing or given twice. */
#ifndef CLI_JOIN_H
#define CLI_JOIN_H

#include "read/fragments.h"

/* Moves everything into the log. Returns the number of pauses that were there twice. */
int64_t join_fragments(struct fragments *fragments);

#endif
