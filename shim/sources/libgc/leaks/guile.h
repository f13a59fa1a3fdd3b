/* Reads the objects of Guile 3.0. Their layout is Guile's own affair, so each pointer is checked
 * against the heap before it is followed, and each object's tag and size before it is read. */
#ifndef SHIM_LIBGC_GUILE_H
#define SHIM_LIBGC_GUILE_H

#include "records/table.h"
#include "sources/libgc/leaks/objects.h"

/* A small number for a built-in type, the address of its vtable for a record or an instance, or 0
 * if the object is no Scheme value. */
uintptr_t guile_type_of(const struct libgc_objects *objects, uintptr_t object, struct shape shape);
void guile_name_type(const struct libgc_objects *objects, uintptr_t type, struct label *label);

/* A module holds each of its variables in a pair with the symbol that names it. */
struct binding {
    uintptr_t symbol, variable;
};

/* False if the object is no such pair. */
bool guile_read_binding(const struct libgc_objects *objects, uintptr_t object, struct shape shape,
                        struct binding *binding);

static inline uintptr_t guile_value_of(uintptr_t variable) {
    return word_at(variable, 1);
}

/* Leaves the label alone if this is no symbol. */
void guile_name_symbol(const struct libgc_objects *objects, uintptr_t symbol, struct label *label);

#endif
