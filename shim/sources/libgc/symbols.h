/* Where the functions and variables of one copy of libgc are: in what an object exports, or else in
 * the executable's own symbol table. */
#ifndef SHIM_LIBGC_SYMBOLS_H
#define SHIM_LIBGC_SYMBOLS_H

#include "hooking/executable.h"

struct libgc_symbols {
    const struct object *object;
    struct executable executable;
};

/* False if the object has no libgc in it that can be seen. Close them only if it has. */
bool libgc_symbols_open(struct libgc_symbols *symbols, const struct object *object);
void libgc_symbols_close(struct libgc_symbols *symbols);

/* Each gives 0 for a name that this copy lacks. */
uintptr_t libgc_function(const struct libgc_symbols *symbols, const char *name);
uintptr_t libgc_variable(const struct libgc_symbols *symbols, const char *name, size_t least_bytes);

#endif
