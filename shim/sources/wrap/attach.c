/* Finds the functions that GCTAP_WRAP names. Each is logged as a heap of its own. */
#include "base/memory.h"
#include "host/message.h"
#include "host/process.h"
#include "settings/settings.h"
#include "sources/sources.h"
#include "sources/wrap/call.h"

#include <string.h>

static struct wrapped *functions;
static size_t function_count;

/* These return twice, switch stacks, or act on whoever called them. */
static bool cannot_be_wrapped(const char *name) {
    static const char *const refused[] = {
        "setjmp",     "sigsetjmp",   "vfork",        "clone",           "getcontext",
        "setcontext", "swapcontext", "dlopen",       "dlmopen",         "dlsym",
        "dlvsym",     "mcount",      "tls_get_addr", "libc_start_main", "dl_iterate_phdr",
    };
    name += strspn(name, "_");
    for (size_t i = 0; i < sizeof refused / sizeof refused[0]; i++)
        if (strcmp(name, refused[i]) == 0)
            return true;
    return false;
}

static struct heap *create_heap(const char *function) {
    struct description description = description_of("wrap", NULL);
    description.settings[0] = (struct setting){"GCTAP_WRAP", .text = function};
    return heap_create(&description);
}

static void prepare(struct wrapped *wrapped, const struct signature *signature) {
    wrapped->signature = signature;
    if (cannot_be_wrapped(signature->name))
        message("GCTAP_WRAP: not wrapping %s, which depends on its caller's frame",
                signature->name);
    else if (strcmp(signature->name, LIBGC_LANDMARK) == 0)
        message("GCTAP_WRAP: not wrapping %s, which gctap has taken over", signature->name);
    else if (!wrapped_prepare(wrapped))
        message("GCTAP_WRAP: not wrapping %s: no executable memory for libffi", signature->name);
    else
        wrapped->heap = create_heap(signature->name);
}

/* All closures are made at start-up, because libffi allocates. */
static void start(void) {
    size_t count = settings->wrapped.count;
    functions = count > 0 ? memory_take(count * sizeof *functions) : NULL;
    for (; functions && function_count < count; function_count++)
        prepare(&functions[function_count], &settings->wrapped.items[function_count]);
}

static void wrap_definition(struct wrapped *wrapped, const struct object *library,
                            elf_symbol *symbol) {
    struct redirect *vacant = NULL;
    for (size_t i = DEFINITIONS_MAX; i-- > 0;) {
        struct redirect *redirect = &wrapped->definitions[i].redirect;
        if (redirect->symbol == symbol)
            return;
        if (!redirect->symbol)
            vacant = redirect;
    }
    if (!vacant)
        return;
    vacant->symbol = symbol;
    vacant->original = redirect_target(library, symbol);
    redirect_calls(library, vacant, 1);
}

static void examine(const struct object *object, void *unused) {
    (void)unused;
    if (!functions)
        start();
    for (size_t i = 0; functions && i < function_count; i++) {
        struct wrapped *wrapped = &functions[i];
        elf_symbol *symbol = NULL;
        while (wrapped->heap && (symbol = object_find(object, wrapped->signature->name, symbol))) {
            int type = ELF64_ST_TYPE(symbol->st_info);
            if (type == STT_FUNC || type == STT_GNU_IFUNC)
                wrap_definition(wrapped, object, symbol);
        }
    }
}

static void forget_unloaded(void) {
    for (size_t i = 0; i < function_count; i++) {
        for (size_t j = 0; j < DEFINITIONS_MAX; j++) {
            struct redirect *redirect = &functions[i].definitions[j].redirect;
            if (redirect->symbol && redirect_is_gone(redirect))
                redirect->symbol = NULL;
        }
    }
}

struct search {
    const char *name;
    bool imported, defined;
};

static void look_for_name(const struct object *object, void *context) {
    struct search *search = context;
    search->imported |= object_imports(object, search->name);
    search->defined |= object_find(object, search->name, NULL) != NULL;
}

static bool is_wrapped(const struct wrapped *wrapped) {
    for (size_t i = 0; i < DEFINITIONS_MAX; i++)
        if (wrapped->definitions[i].redirect.symbol)
            return true;
    return false;
}

static void report_missing(void) {
    for (size_t i = 0; i < function_count; i++) {
        if (!functions[i].heap)
            continue;
        struct search search = {.name = functions[i].signature->name};
        objects_each(look_for_name, &search);
        if (search.defined && !is_wrapped(&functions[i]))
            message("GCTAP_WRAP: not wrapping %s, which is not a function", search.name);
        else if (!search.imported)
            message("GCTAP_WRAP: nothing in %s imports %s so far; only calls between objects are "
                    "seen",
                    process->program, search.name);
    }
}

const struct source wrap_source = {.use = ALWAYS_ON,
                                   .forget_unloaded = forget_unloaded,
                                   .examine = examine,
                                   .report_missing = report_missing};
