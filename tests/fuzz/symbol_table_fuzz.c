/* The shim's reader of an executable's symbol table. */
#include "fuzz.h"

#include "hooking/symbol_table.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    enum { CAPACITY = 4 };
    struct symbol_table table;
    if (!symbol_table_find(bytes, size, &table))
        return 0;
    struct listed_symbol list[CAPACITY];
    size_t count = symbol_table_list(&table, "GC_", size % 8, list, CAPACITY);
    assert(count <= CAPACITY);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *name = (const uint8_t *)list[i].name;
        assert(name >= bytes && name + strlen(list[i].name) < bytes + size);
        assert(strncmp(list[i].name, "GC_", 3) == 0 && list[i].bytes >= size % 8);
    }
    return 0;
}
