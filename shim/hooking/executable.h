/* Finds the functions and variables that the executable does not export, through the symbol table
 * in its file. A damaged table must not lead the shim astray, so each answer is checked against
 * what the loader has mapped. */
#ifndef SHIM_EXECUTABLE_H
#define SHIM_EXECUTABLE_H

#include "hooking/object.h"
#include "hooking/symbol_table.h"

/* All zero is one that has no symbols. */
struct executable {
    uintptr_t base;
    void *file;
    size_t file_bytes;
    struct listed_symbol *symbols;
    size_t count;
};

/* The symbols of a library that may be linked in. */
struct symbol_family {
    const char *prefix;
    const char *landmark; /* a large variable, which is quick to look for */
    size_t landmark_least_bytes;
};

/* It has no symbols if the file is stripped, cannot be read, or lacks the landmark. */
struct executable executable_open(const struct object *object, struct symbol_family family);
void executable_close(struct executable *executable);

/* Each gives 0 if the name is missing, ambiguous or implausible. */
uintptr_t executable_function(const struct executable *executable, const char *name);
uintptr_t executable_variable(const struct executable *executable, const char *name,
                              size_t least_bytes);
size_t executable_variable_bytes(const struct executable *executable, const char *name);

#endif
