/* A source translates one collector's callbacks into records. mcheap and gctap.h find the shim by
 * themselves, through a symbol that their source exports. The others are searched for among the
 * loaded objects, and have a row in sources.c. */
#ifndef SHIM_SOURCES_H
#define SHIM_SOURCES_H

#include "host/object.h"

/* Searches never overlap. */
struct source {
    /* Lets go of what has been unloaded. Comes first in each search. */
    void (*forget_unloaded)(void);
    /* Sees every object in each search, and must know the ones that it has hooked. */
    void (*examine)(const struct object *object, void *unused);
    /* Start-up is over: says what was asked for and not found. May be NULL. */
    void (*report_missing)(void);
};

/* The function by which a copy of libgc is known, so no other source may redirect it. */
#define LIBGC_LANDMARK "GC_set_on_collection_event"

extern const struct source libgc_source, wrap_source;

void sources_look_for_collectors(void);
void sources_report_missing(void);

#endif
