/* The logs that lie beside those that a command was given.
 *
 * The files that the shim makes of one name (NAME, NAME.PID, NAME.001, NAME.PID.001) are a family.
 * A later run does not remove all that an earlier one left, so a family may hold several runs. */
#ifndef CLI_NEIGHBOURS_H
#define CLI_NEIGHBOURS_H

#include "model/heap.h"

struct neighbours;

struct neighbours *neighbours_find(const char *const *paths, size_t count);
void neighbours_free(struct neighbours *neighbours);

/* The family's name if the heap had ended before a later run began to log under it; or NULL. */
const char *neighbours_outdate(const struct neighbours *neighbours, const struct heap *heap);

/* A message, if a run that was given has other files that were not. */
void neighbours_tell_missing(const struct neighbours *neighbours);

/* Whether any log of that name's family exists. */
bool family_exists(const char *name);

#endif
