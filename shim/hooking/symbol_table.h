/* Reads the full symbol table of an ELF file, which the loader does not map. The file may be any
 * bytes at all: nothing outside them is read, and what a symbol says is not checked here. */
#ifndef SHIM_SYMBOL_TABLE_H
#define SHIM_SYMBOL_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct symbol_table {
    const unsigned char *symbols;
    size_t count;
    const char *names; /* the last byte is a NUL */
    size_t names_bytes;
};

/* A function or a variable that the file defines. */
struct listed_symbol {
    const char *name; /* within the file */
    uint64_t offset, bytes;
    bool is_function;
};

/* False if the file has no such table, or a damaged one. */
bool symbol_table_find(const void *file, size_t file_bytes, struct symbol_table *table);

/* Lists the first `capacity` symbols that have at least `least_bytes`, and a name that begins with
 * `prefix`. Returns how many. The names of smaller symbols are not read, which saves most of the
 * time. */
size_t symbol_table_list(const struct symbol_table *table, const char *prefix, uint64_t least_bytes,
                         struct listed_symbol *list, size_t capacity);

#endif
