#include "hooking/executable.h"

#include "base/memory.h"
#include "hooking/location.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SYMBOLS_MAX = 8192 };

/* The kernel lets nobody shorten a file that is running, so reading this raises no SIGBUS. */
static void map_file(struct executable *executable) {
    int number = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
    if (number < 0)
        return;
    struct stat status;
    if (fstat(number, &status) == 0) {
        executable->file_bytes = (size_t)status.st_size;
        void *file = mmap(NULL, executable->file_bytes, PROT_READ, MAP_PRIVATE, number, 0);
        executable->file = file == MAP_FAILED ? NULL : file;
    }
    close(number);
}

struct executable executable_open(const struct object *object, struct symbol_family family) {
    struct executable executable = {.base = object->base};
    struct symbol_table table;
    struct listed_symbol landmark;
    map_file(&executable);
    if (executable.file && symbol_table_find(executable.file, executable.file_bytes, &table) &&
        symbol_table_list(&table, family.landmark, family.landmark_least_bytes, &landmark, 1) > 0)
        executable.symbols = memory_take(SYMBOLS_MAX * sizeof *executable.symbols);
    if (executable.symbols)
        executable.count =
            symbol_table_list(&table, family.prefix, 1, executable.symbols, SYMBOLS_MAX);
    return executable;
}

void executable_close(struct executable *executable) {
    if (executable->symbols)
        memory_return(executable->symbols, SYMBOLS_MAX * sizeof *executable->symbols);
    if (executable->file)
        munmap(executable->file, executable->file_bytes);
    *executable = (struct executable){0};
}

static const struct listed_symbol *only_symbol(const struct executable *executable,
                                               const char *name) {
    const struct listed_symbol *found = NULL;
    for (size_t i = 0; i < executable->count; i++) {
        if (strcmp(executable->symbols[i].name, name) != 0)
            continue;
        if (found)
            return NULL;
        found = &executable->symbols[i];
    }
    return found;
}

/* The unwind tables are a second witness of where each function begins and ends. */
uintptr_t executable_function(const struct executable *executable, const char *name) {
    const struct listed_symbol *symbol = only_symbol(executable, name);
    if (!symbol || !symbol->is_function)
        return 0;
    uintptr_t address = executable->base + symbol->offset;
    struct image image;
    if (!image_at(address, &image) || !image_is_executable(image.map))
        return 0;
    struct function_extent function = image_function_at(&image, address);
    return function.start == address && function.bytes == symbol->bytes ? address : 0;
}

uintptr_t executable_variable(const struct executable *executable, const char *name,
                              size_t least_bytes) {
    const struct listed_symbol *symbol = only_symbol(executable, name);
    if (!symbol || symbol->is_function || symbol->bytes < least_bytes)
        return 0;
    uintptr_t address = executable->base + symbol->offset;
    bool is_there =
        address % sizeof address == 0 && location_mapping(address, least_bytes) == MAPPED_VARIABLE;
    return is_there ? address : 0;
}

size_t executable_variable_bytes(const struct executable *executable, const char *name) {
    const struct listed_symbol *symbol = only_symbol(executable, name);
    return symbol && !symbol->is_function ? symbol->bytes : 0;
}
