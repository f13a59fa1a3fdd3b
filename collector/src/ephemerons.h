/* Ephemerons, whose values are marked only once their keys are. */
#ifndef MCHEAP_EPHEMERONS_H
#define MCHEAP_EPHEMERONS_H

#include "collection.h"

/* Marking has reached the ephemeron with this header. */
void mc_ephemeron_found(struct collection *collection, uintptr_t header);
/* Marking has reached an object whose type has AWAITED_FLAG. Gives it its own type back. */
void mc_ephemerons_wake(struct collection *collection, uintptr_t key_header);
/* For when marking has run out of work. Returns false if this gave it none. */
bool mc_ephemerons_advance(struct collection *collection);
/* Ends marking: every key has its own type again. If `clear`, the dead ones are forgotten. */
void mc_ephemerons_finish(struct collection *collection, bool clear);

#endif
