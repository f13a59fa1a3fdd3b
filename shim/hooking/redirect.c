#include "hooking/redirect.h"

#include "base/memory.h"
#include "host/message.h"
#include "host/process.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>

#if defined(__x86_64__)
enum { CALL_SLOT = R_X86_64_JUMP_SLOT, DATA_SLOT = R_X86_64_GLOB_DAT, POINTER = R_X86_64_64 };
#elif defined(__aarch64__)
enum { CALL_SLOT = R_AARCH64_JUMP_SLOT, DATA_SLOT = R_AARCH64_GLOB_DAT, POINTER = R_AARCH64_ABS64 };
#else
#error "The shim knows the relocations of x86-64 and AArch64."
#endif

enum { ORIGINALS_MAX = 256 };

/* Symbols as they were, for naming stack frames. The oldest are overwritten. */
static struct original {
    _Atomic uintptr_t base, start, size;
    const char *_Atomic name;
} * _Atomic originals;

static void remember(const struct object *library, const struct redirect *redirect) {
    static size_t count;
    if (!originals)
        originals = memory_take(ORIGINALS_MAX * sizeof *originals);
    if (!originals)
        return;
    struct original *original = &originals[count++ % ORIGINALS_MAX];
    original->base = library->base;
    original->start = redirect->original;
    original->size = redirect->symbol->st_size;
    original->name = redirect->name;
}

const char *redirect_function_at(const struct object *library, uintptr_t address) {
    const struct original *all = originals;
    for (size_t i = 0; all && i < ORIGINALS_MAX; i++)
        if (all[i].base == library->base && address - all[i].start < all[i].size)
            return all[i].name;
    return NULL;
}

static uintptr_t page_of(uintptr_t address) {
    return address & ~(process->page_bytes - 1);
}

static int protection_at(const struct object *object, uintptr_t address) {
    int protection = 0;
    bool sealed = false;
    for (size_t i = 0; i < object->segments.count; i++) {
        const ElfW(Phdr) *segment = &object->segments.items[i];
        uintptr_t start = object->base + segment->p_vaddr;
        uintptr_t end = start + segment->p_memsz;
        if (segment->p_type == PT_GNU_RELRO)
            sealed |= address >= page_of(start) && address < page_of(end);
        else if (segment->p_type == PT_LOAD && address >= start && address < end)
            protection = PROT_READ | (segment->p_flags & PF_W ? PROT_WRITE : 0) |
                         (segment->p_flags & PF_X ? PROT_EXEC : 0);
    }
    return sealed ? protection & ~PROT_WRITE : protection;
}

/* One store, because other threads may be calling through the word. */
static bool patch(const struct object *object, uintptr_t address, uintptr_t value) {
    void *page = (void *)page_of(address);
    int protection = protection_at(object, address);
    bool sealed = !(protection & PROT_WRITE);
    if (sealed && mprotect(page, process->page_bytes, protection | PROT_WRITE) != 0)
        return false;
    atomic_store((_Atomic uintptr_t *)address, value);
    if (sealed)
        mprotect(page, process->page_bytes, protection);
    return true;
}

uintptr_t redirect_target(const struct object *library, const elf_symbol *symbol) {
    uintptr_t address = library->base + symbol->st_value;
    if (ELF64_ST_TYPE(symbol->st_info) != STT_GNU_IFUNC)
        return address;
    return ((uintptr_t(*)(unsigned long))address)(getauxval(AT_HWCAP));
}

static bool rewrite_symbol(const struct object *library, const struct redirect *redirect) {
    elf_symbol plain = *redirect->symbol;
    if (ELF64_ST_TYPE(plain.st_info) == STT_GNU_IFUNC) {
        /* Its value was a function that picks the code; the replacement is the code itself. */
        plain.st_info = (unsigned char)ELF64_ST_INFO(ELF64_ST_BIND(plain.st_info), STT_FUNC);
        uintptr_t first_word;
        memcpy(&first_word, &plain, sizeof first_word);
        if (!patch(library, (uintptr_t)redirect->symbol, first_word))
            return false;
    } else {
        remember(library, redirect);
    }
    return patch(library, (uintptr_t)&redirect->symbol->st_value,
                 redirect->replacement - library->base);
}

struct batch {
    const struct redirect *redirects;
    size_t count;
    /* The range of the originals: a large program has 100,000 slots to pass over. */
    uintptr_t lowest, highest;
    bool failed;
};

static void patch_slots(const struct object *object, struct relocations list, struct batch *batch) {
    for (const elf_relocation *item = list.items; list.count-- > 0; item++) {
        uint64_t type = ELF64_R_TYPE(item->r_info);
        uintptr_t slot = object->base + item->r_offset;
        if ((type != CALL_SLOT && type != DATA_SLOT && type != POINTER) || slot % sizeof slot != 0)
            continue;
        uintptr_t bound = atomic_load_explicit((_Atomic uintptr_t *)slot, memory_order_relaxed);
        if (bound < batch->lowest || bound > batch->highest)
            continue;
        for (size_t i = 0; i < batch->count; i++) {
            const struct redirect *redirect = &batch->redirects[i];
            if (bound == redirect->original &&
                strcmp(object_relocation_name(object, item), redirect->name) == 0)
                batch->failed |= !patch(object, slot, redirect->replacement);
        }
    }
}

static void patch_object(const struct object *object, void *batch) {
    patch_slots(object, object->calls, batch);
    patch_slots(object, object->data, batch);
}

void redirect_calls(const struct object *library, struct redirect *redirects, size_t count) {
    struct batch batch = {redirects, count, .lowest = UINTPTR_MAX};
    for (size_t i = 0; i < count && !batch.failed; i++) {
        uintptr_t original = redirects[i].original;
        batch.lowest = original < batch.lowest ? original : batch.lowest;
        batch.highest = original > batch.highest ? original : batch.highest;
        redirects[i].applied = rewrite_symbol(library, &redirects[i]);
        batch.failed = !redirects[i].applied;
    }
    if (!batch.failed)
        objects_each(patch_object, &batch);
    if (batch.failed)
        message("cannot hook %s: %s", library->path, error_text(errno));
}

bool redirect_is_gone(const struct redirect *redirect) {
    struct object library;
    if (!object_at((uintptr_t)redirect->symbol, &library))
        return true;
    const elf_symbol *symbol = NULL;
    while ((symbol = object_find(&library, redirect->name, symbol)))
        if (symbol == redirect->symbol)
            return redirect->applied && library.base + symbol->st_value != redirect->replacement;
    return true;
}
