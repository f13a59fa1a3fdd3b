/* A source translates one collector's callbacks into records, through log/heap.h. Each has a row in
 * this folder's meson.build, and defines `const struct source NAME_source`. */
#ifndef SHIM_SOURCES_H
#define SHIM_SOURCES_H

#include "hooking/object.h"

/* Any function may be NULL. The first three serve a source that must search the loaded objects for
 * its collector. There is a search at start-up and one after each load, and they never overlap. */
struct source {
    enum {
        ON_BY_DEFAULT, /* unless GCTAP_SOURCES leaves it out */
        ON_REQUEST,    /* only if GCTAP_SOURCES names it */
        ALWAYS_ON      /* it has a variable of its own */
    } use;
    /* Lets go of what has been unloaded. Comes first in each search. */
    void (*forget_unloaded)(void);
    /* Sees each new object, and sometimes an older one, so it must know those that it has hooked.
     */
    void (*examine)(const struct object *object, void *unused);
    /* Start-up is over: says what was asked for and not found. */
    void (*report_missing)(void);
    /* The process is exiting, and this is the last chance to log. */
    void (*finish)(void);
};

/* The build defines SOURCES as SOURCE(NAME) for each row. */
#define SOURCE(name) extern const struct source name##_source;
SOURCES
#undef SOURCE

/* The function by which a copy of libgc is known, so no other source may redirect it. */
#define LIBGC_LANDMARK "GC_set_on_collection_event"

/* Whether gctap is on, and the source too. Those that are off get no call through this table. */
bool source_is_on(const struct source *source);

/* `caller` is an address in an object whose constructors the loader is about to run. */
void sources_look_for_collectors(uintptr_t caller);
void sources_report_missing(void);
void sources_finish(void);

#endif
