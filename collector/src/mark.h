/* Marking: sets the bit of every word of every reachable object in the collected range. */
#ifndef MCHEAP_MARK_H
#define MCHEAP_MARK_H

#include "collection.h"

enum { MARK_STACK_ENTRIES = 64 * 1024 };

struct mark_stack {
    uintptr_t entries[MARK_STACK_ENTRIES];
};

void mc_mark(struct collection *collection);
/* Marks what mc_mark would in a full collection, but forgets no remembered slot, clears no weak
 * reference or ephemeron, and queues no finalizer. */
void mc_mark_only(struct collection *collection);

/* Each is a slot_fn for a collection: for a slot of the program's, and for a plain address. */
void mc_mark_slot(void *context, word *slot);
void mc_mark_object(void *context, word *object);

/* What lies outside the collected range counts as marked. */
bool mc_is_unmarked(const struct collection *collection, uintptr_t header);

#endif
