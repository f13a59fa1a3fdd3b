/* Makes and logs one call of a wrapped function. */
#ifndef SHIM_WRAP_CALL_H
#define SHIM_WRAP_CALL_H

#include "hooking/redirect.h"
#include "log/heap.h"
#include "settings/signature.h"

#include <ffi.h>

/* A name may be defined by several libraries, or in several versions. */
enum { DEFINITIONS_MAX = 8 };

struct wrapped {
    const struct signature *signature;
    struct heap *heap; /* NULL if the function was refused */
    ffi_cif interface;
    ffi_type *argument_types[CALL_ARGUMENTS_MAX];
    struct definition {
        struct wrapped *wrapped;
        struct redirect redirect; /* no symbol while this slot is free */
    } definitions[DEFINITIONS_MAX];
};

/* Prepares the interface, and a closure as the replacement of each definition. */
bool wrapped_prepare(struct wrapped *wrapped);

#endif
