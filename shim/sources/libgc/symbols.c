#include "sources/libgc/symbols.h"

#include "hooking/redirect.h"
#include "sources/sources.h"

/* libgc asks glibc for the bottom of the stack and for the registers, which few programs do. The
 * files of all the others are never opened. */
static bool may_contain_libgc(const struct object *executable) {
    return object_imports(executable, "__libc_stack_end") ||
           object_imports(executable, "getcontext");
}

bool libgc_symbols_open(struct libgc_symbols *symbols, const struct object *object) {
    *symbols = (struct libgc_symbols){.object = object};
    bool is_exported = object_find(object, LIBGC_LANDMARK, NULL) != NULL;
    if (object->is_executable && (is_exported || may_contain_libgc(object)))
        symbols->executable =
            executable_open(object, (struct symbol_family){"GC_", "GC_arrays", 16 * 1024});
    /* A program that only uses libgc's variable has a copy of it, and none of the functions. */
    if (is_exported || executable_function(&symbols->executable, "GC_init"))
        return true;
    libgc_symbols_close(symbols);
    return false;
}

void libgc_symbols_close(struct libgc_symbols *symbols) {
    executable_close(&symbols->executable);
}

uintptr_t libgc_function(const struct libgc_symbols *symbols, const char *name) {
    const elf_symbol *exported = object_find(symbols->object, name, NULL);
    return exported ? redirect_target(symbols->object, exported)
                    : executable_function(&symbols->executable, name);
}

uintptr_t libgc_variable(const struct libgc_symbols *symbols, const char *name,
                         size_t least_bytes) {
    const elf_symbol *exported = object_find(symbols->object, name, NULL);
    if (exported)
        return exported->st_size >= least_bytes ? symbols->object->base + exported->st_value : 0;
    return executable_variable(&symbols->executable, name, least_bytes);
}
