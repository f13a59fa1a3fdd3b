#include "hooking/object.h"

#include "host/process.h"

#include <string.h>
#include <sys/auxv.h>

/* The loader turns offsets into addresses in a dynamic section only where it can write. */
static void *table_at(uintptr_t base, uintptr_t value) {
    return (void *)(value < base ? base + value : value);
}

static void read_dynamic_section(struct object *object, const ElfW(Dyn) * entry) {
    size_t relative_count = 0;
    for (; entry && entry->d_tag != DT_NULL; entry++) {
        uintptr_t value = entry->d_un.d_val;
        void *table = table_at(object->base, value);
        switch (entry->d_tag) {
        case DT_SYMTAB:
            object->symbols = table;
            break;
        case DT_STRTAB:
            object->names = table;
            break;
        case DT_GNU_HASH:
            object->gnu_hash = table;
            break;
        case DT_HASH:
            object->hash = table;
            break;
        case DT_JMPREL:
            object->calls.items = table;
            break;
        case DT_PLTRELSZ:
            object->calls.count = value / sizeof(elf_relocation);
            break;
        case DT_RELA:
            object->data.items = table;
            break;
        case DT_RELASZ:
            object->data.count = value / sizeof(elf_relocation);
            break;
        case DT_RELACOUNT:
            relative_count = value;
            break;
        default:
            break;
        }
    }
    if (relative_count > 0) {
        object->data.items += relative_count;
        object->data.count -= relative_count;
    }
}

const struct link_map *object_map_at(uintptr_t address) {
    struct image image;
    return image_at(address, &image) ? image.map : NULL;
}

bool object_at(uintptr_t address, struct object *object) {
    const struct link_map *map = object_map_at(address);
    if (!map)
        return false;
    bool is_executable = image_is_executable(map);
    *object = (struct object){.path = is_executable ? process->executable : map->l_name,
                              .is_executable = is_executable,
                              .base = map->l_addr};
    read_dynamic_section(object, map->l_ld);
    return true;
}

bool object_is_shim(uintptr_t address) {
    return object_map_at(address) == object_map_at((uintptr_t)&process);
}

/* A GNU hash table sorts the defined symbols by bucket, and flags the last of each bucket. */
struct buckets {
    uint32_t count, first_symbol;
    const uint32_t *starts, *hashes;
};

static struct buckets buckets_of(const uint32_t *table) {
    const uint32_t *starts = table + 4 + table[2] * (sizeof(ElfW(Addr)) / sizeof *table);
    return (struct buckets){table[0], table[1], starts, starts + table[0]};
}

static size_t bucket_end(struct buckets buckets, size_t index) {
    if (index < buckets.first_symbol || index == 0)
        return 0;
    while (!(buckets.hashes[index - buckets.first_symbol] & 1))
        index++;
    return index + 1;
}

static size_t symbol_count(const struct object *object) {
    if (!object->gnu_hash)
        return object->hash ? object->hash[1] : 0;
    struct buckets buckets = buckets_of(object->gnu_hash);
    size_t last = 0;
    for (size_t i = 0; i < buckets.count; i++)
        last = buckets.starts[i] > last ? buckets.starts[i] : last;
    return bucket_end(buckets, last);
}

elf_symbol *object_find(const struct object *object, const char *name, const elf_symbol *previous) {
    size_t index = 0;
    size_t end = object->hash ? object->hash[1] : 0;
    if (object->gnu_hash) {
        uint32_t hash = 5381;
        for (const char *at = name; *at; at++)
            hash = hash * 33 + (unsigned char)*at;
        struct buckets buckets = buckets_of(object->gnu_hash);
        index = buckets.count > 0 ? buckets.starts[hash % buckets.count] : 0;
        end = bucket_end(buckets, index);
    }
    if (previous)
        index = (size_t)(previous - object->symbols) + 1;
    for (; index < end; index++) {
        elf_symbol *symbol = &object->symbols[index];
        if (symbol->st_shndx != SHN_UNDEF && strcmp(object->names + symbol->st_name, name) == 0)
            return symbol;
    }
    return NULL;
}

const char *object_function_at(const struct object *object, uintptr_t address) {
    size_t count = symbol_count(object);
    for (size_t i = 0; i < count; i++) {
        const elf_symbol *symbol = &object->symbols[i];
        if (address - object->base - symbol->st_value < symbol->st_size &&
            symbol->st_shndx != SHN_UNDEF && ELF64_ST_TYPE(symbol->st_info) == STT_FUNC)
            return object->names + symbol->st_name;
    }
    return NULL;
}

static bool any_names(const struct object *object, struct relocations list, const char *name) {
    for (size_t i = 0; i < list.count; i++)
        if (strcmp(object_relocation_name(object, &list.items[i]), name) == 0)
            return true;
    return false;
}

bool object_imports(const struct object *object, const char *name) {
    return any_names(object, object->calls, name) || any_names(object, object->data, name);
}

/* A symbol has a type only if the shim was linked against it. The others are hooks that the
 * compiler's start-up code can do without. */
static bool all_are_bound(const struct object *object, struct relocations list) {
    for (size_t i = 0; i < list.count; i++) {
        const elf_symbol *symbol = &object->symbols[ELF64_R_SYM(list.items[i].r_info)];
        if (ELF64_ST_BIND(symbol->st_info) == STB_WEAK &&
            ELF64_ST_TYPE(symbol->st_info) != STT_NOTYPE &&
            !*(const uintptr_t *)(object->base + list.items[i].r_offset))
            return false;
    }
    return true;
}

bool object_shim_has_its_imports(void) {
    extern const ElfW(Ehdr) __ehdr_start __attribute__((visibility("hidden")));
    struct object shim = {.base = (uintptr_t)&__ehdr_start};
    read_dynamic_section(&shim, _DYNAMIC);
    return shim.symbols && all_are_bound(&shim, shim.calls) && all_are_bound(&shim, shim.data);
}

static bool is_of_the_host(uintptr_t base, uintptr_t dynamic_section) {
    return (base == 0 || base != getauxval(AT_SYSINFO_EHDR)) && !object_is_shim(dynamic_section);
}

bool object_visit(const struct link_map *map, object_visitor *visit, void *context) {
    uintptr_t address = (uintptr_t)map->l_ld;
    struct image image;
    struct object object;
    if (!address || !is_of_the_host(map->l_addr, address))
        return true;
    if (!image_at(address, &image) || !object_at(address, &object))
        return false;
    object.segments = image_segments_surely(&image);
    visit(&object, context);
    return true;
}

struct visitor {
    object_visitor *visit;
    void *context;
};

static int visit_one(struct dl_phdr_info *info, size_t size, void *data) {
    (void)size;
    const struct visitor *visitor = data;
    for (size_t i = 0; i < info->dlpi_phnum; i++) {
        uintptr_t address = info->dlpi_addr + info->dlpi_phdr[i].p_vaddr;
        struct object object;
        if (info->dlpi_phdr[i].p_type == PT_DYNAMIC && is_of_the_host(info->dlpi_addr, address) &&
            object_at(address, &object)) {
            object.segments = (struct segments){info->dlpi_phdr, info->dlpi_phnum};
            visitor->visit(&object, visitor->context);
        }
    }
    return 0;
}

void objects_each(object_visitor *visit, void *context) {
    dl_iterate_phdr(visit_one, &(struct visitor){visit, context});
}

struct held_call {
    void (*call)(void *context);
    void *context;
};

static int call_once(struct dl_phdr_info *info, size_t size, void *data) {
    (void)info;
    (void)size;
    const struct held_call *held = data;
    held->call(held->context);
    return 1;
}

void objects_hold(void (*call)(void *context), void *context) {
    dl_iterate_phdr(call_once, &(struct held_call){call, context});
}
