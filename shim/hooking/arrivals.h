/* Finds the objects that have been loaded since the last search. */
#ifndef SHIM_ARRIVALS_H
#define SHIM_ARRIVALS_H

#include "hooking/object.h"

struct arrival_handlers {
    void (*begin)(void);
    object_visitor *visit; /* with no context; it may also see some older objects */
};

/* `caller` is an address in an object whose constructors the loader is about to run. Searches never
 * overlap, and nothing is unloaded during one. Never call it inside the guard. */
void arrivals_search(uintptr_t caller, struct arrival_handlers handlers);

#endif
