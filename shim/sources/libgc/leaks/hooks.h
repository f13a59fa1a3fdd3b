/* The functions of libgc that the shim stands in for only during a hunt: those that allocate and
 * free, and those by which libgc takes a range of roots. */
#ifndef SHIM_LIBGC_HOOKS_H
#define SHIM_LIBGC_HOOKS_H

#include "sources/libgc/leaks/roots.h"
#include "sources/libgc/leaks/sampling.h"

#include <stdbool.h>

struct object;

struct hook_targets {
    struct sampling *sampling;
    void (*on_roots)(void *context, struct extent range, bool eager);
    void *context;
};

/* `index` is that of the library's instance. */
void hooks_install(size_t index, const struct object *library, struct hook_targets targets);

#endif
