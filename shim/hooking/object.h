/* Reads the tables of a loaded executable or library in place. Unlike dlsym and dladdr this takes
 * no lock, allocates nothing and leaves dlerror alone. */
#ifndef SHIM_OBJECT_H
#define SHIM_OBJECT_H

#include "hooking/image.h"

typedef ElfW(Sym) elf_symbol;
typedef ElfW(Rela) elf_relocation;

struct relocations {
    const elf_relocation *items;
    size_t count;
};

struct object {
    const char *path;
    bool is_executable;
    uintptr_t base;
    elf_symbol *symbols;
    const char *names;
    const uint32_t *gnu_hash, *hash;
    struct relocations calls, data; /* those that name no symbol are mostly left out */
    struct segments segments;       /* only in a visit */
};

/* The loader's record of the object that holds `address`, or NULL. */
const struct link_map *object_map_at(uintptr_t address);

bool object_at(uintptr_t address, struct object *object);
bool object_is_shim(uintptr_t address);

/* The next definition of `name` after `previous`, or the first if that is NULL. */
elf_symbol *object_find(const struct object *object, const char *name, const elf_symbol *previous);

/* The exported function that holds `address`, or NULL. */
const char *object_function_at(const struct object *object, uintptr_t address);

/* Whether the host's glibc has all that the shim imports. The newer imports are weak, and are null
 * where it lacks them, so this calls none. */
bool object_shim_has_its_imports(void);

bool object_imports(const struct object *object, const char *name);

static inline const char *object_relocation_name(const struct object *object,
                                                 const elf_relocation *relocation) {
    return object->names + object->symbols[ELF64_R_SYM(relocation->r_info)].st_name;
}

typedef void object_visitor(const struct object *object, void *context);

/* Visits every object that is ready to run, except the shim and the kernel's own. Holds the
 * loader's list lock, so never call it inside the guard. */
void objects_each(object_visitor *visit, void *context);

/* Makes a call during which no object is unmapped, by holding that same lock. */
void objects_hold(void (*call)(void *context), void *context);

/* The same as objects_each for one object, which must stay loaded. False if it is not ready to run.
 */
bool object_visit(const struct link_map *map, object_visitor *visit, void *context);

#endif
