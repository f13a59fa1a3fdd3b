#include "sources/libgc/leaks/hooks.h"

#include "base/memory.h"
#include "sources/libgc/libgc.h"

/* Where libgc calls its own functions through the loader, as Debian's does, it is enough to watch
 * its slow paths. Where it calls them directly, each of the program's own calls must be watched. */
enum role { ROOTS, SLOW_PATH, FAST_PATH };

/* X(..., name, the function below that makes the call, its role). */
#define HOOKS(X, ...)                                                      \
    X(__VA_ARGS__, GC_push_all, push, ROOTS)                               \
    X(__VA_ARGS__, GC_push_all_eager, push_eagerly, ROOTS)                 \
    X(__VA_ARGS__, GC_free, free_object, SLOW_PATH)                        \
    X(__VA_ARGS__, GC_generic_malloc_many, refill, SLOW_PATH)              \
    X(__VA_ARGS__, GC_generic_malloc, allocate, SLOW_PATH)                 \
    X(__VA_ARGS__, GC_generic_malloc_ignore_off_page, allocate, SLOW_PATH) \
    X(__VA_ARGS__, GC_generic_malloc_uncollectable, allocate, SLOW_PATH)   \
    X(__VA_ARGS__, GC_malloc_kind_global, allocate, SLOW_PATH)             \
    X(__VA_ARGS__, GC_malloc, allocate, FAST_PATH)                         \
    X(__VA_ARGS__, GC_malloc_atomic, allocate, FAST_PATH)                  \
    X(__VA_ARGS__, GC_malloc_kind, allocate, FAST_PATH)                    \
    X(__VA_ARGS__, GC_malloc_uncollectable, allocate, FAST_PATH)           \
    X(__VA_ARGS__, GC_malloc_atomic_uncollectable, allocate, FAST_PATH)    \
    X(__VA_ARGS__, GC_malloc_ignore_off_page, allocate, FAST_PATH)         \
    X(__VA_ARGS__, GC_malloc_atomic_ignore_off_page, allocate, FAST_PATH)  \
    X(__VA_ARGS__, GC_malloc_explicitly_typed, allocate, FAST_PATH)        \
    X(__VA_ARGS__, GC_gcj_malloc, allocate, FAST_PATH)                     \
    X(__VA_ARGS__, GC_malloc_many, allocate_many, FAST_PATH)               \
    X(__VA_ARGS__, GC_realloc, reallocate, FAST_PATH)                      \
    X(__VA_ARGS__, GC_strdup, copy_text, FAST_PATH)                        \
    X(__VA_ARGS__, GC_strndup, copy_text, FAST_PATH)

#define CONSTANT(unused, name, ...) HOOK_##name,
enum hook { HOOKS(CONSTANT, ) HOOK_COUNT };

/* Each takes at most three integers or pointers, which travel in registers. */
#define PARAMETERS uintptr_t a, uintptr_t b, uintptr_t c
#define ARGUMENTS a, b, c
typedef uintptr_t any_function(PARAMETERS);

/* One for each instance. As static data they would be roots. */
static struct hooks {
    struct hook_targets targets;
    any_function *originals[HOOK_COUNT];
    const struct link_map *direct_caller; /* libgc, if the program's own calls are watched */
} * all_hooks;

/* One call of libgc, on its way through. */
struct hooked_call {
    const struct hooks *hooks;
    enum hook hook;
    const void *return_address;
};

#define CALL_INLINE static inline __attribute__((always_inline))

CALL_INLINE uintptr_t pass_on(struct hooked_call call, PARAMETERS) {
    return call.hooks->originals[call.hook](ARGUMENTS);
}

CALL_INLINE uintptr_t push(struct hooked_call call, PARAMETERS) {
    call.hooks->targets.on_roots(call.hooks->targets.context, (struct extent){a, b}, false);
    return pass_on(call, ARGUMENTS);
}

CALL_INLINE uintptr_t push_eagerly(struct hooked_call call, PARAMETERS) {
    call.hooks->targets.on_roots(call.hooks->targets.context, (struct extent){a, b}, true);
    return pass_on(call, ARGUMENTS);
}

/* Otherwise the next object at this address would keep the sample alive. */
CALL_INLINE uintptr_t free_object(struct hooked_call call, PARAMETERS) {
    samples_forget(call.hooks->targets.sampling->samples, a);
    return pass_on(call, ARGUMENTS);
}

/* The first argument is the size. */
CALL_INLINE uintptr_t allocate(struct hooked_call call, PARAMETERS) {
    sampling_begin_call();
    uintptr_t object = pass_on(call, ARGUMENTS);
    sampling_count_object(call.hooks->targets.sampling, object, a);
    return object;
}

/* The arguments are the size, the kind and the list. If the program's own calls are watched, the
 * objects of libgc's lists are counted one by one as they are handed out. */
CALL_INLINE uintptr_t refill(struct hooked_call call, PARAMETERS) {
    const struct link_map *direct_caller = call.hooks->direct_caller;
    if (direct_caller && object_map_at((uintptr_t)call.return_address) == direct_caller)
        return pass_on(call, ARGUMENTS);
    sampling_begin_call();
    pass_on(call, ARGUMENTS);
    sampling_count_batch(call.hooks->targets.sampling, c, (struct shape){(int)b, a});
    return 0;
}

CALL_INLINE uintptr_t allocate_many(struct hooked_call call, PARAMETERS) {
    struct sampling *sampling = call.hooks->targets.sampling;
    sampling_begin_call();
    uintptr_t list = pass_on(call, ARGUMENTS);
    if (list)
        sampling_count_batch(sampling, (uintptr_t)&list, shape_of(sampling->objects, list));
    return list;
}

/* The result counts as a new object, even if it is the old one. */
CALL_INLINE uintptr_t reallocate(struct hooked_call call, PARAMETERS) {
    samples_forget(call.hooks->targets.sampling->samples, a);
    sampling_begin_call();
    uintptr_t object = pass_on(call, ARGUMENTS);
    sampling_count_object(call.hooks->targets.sampling, object, b);
    return object;
}

CALL_INLINE uintptr_t copy_text(struct hooked_call call, PARAMETERS) {
    sampling_begin_call();
    uintptr_t text = pass_on(call, ARGUMENTS);
    if (text)
        sampling_count_object(call.hooks->targets.sampling, text, strlen((const char *)text));
    return text;
}

/* libgc's functions carry no context, so instance `n` has entry points of its own. */
// clang-format off
#define ENTRY_POINT(n, name, function, role) \
    static uintptr_t name##_##n(PARAMETERS) { \
        return function((struct hooked_call){&all_hooks[n], HOOK_##name, __builtin_return_address(0)}, \
                        ARGUMENTS); }
#define ROW(unused, name, function, role) {#name, role, {name##_0, name##_1, name##_2, name##_3}},

HOOKS(ENTRY_POINT, 0) HOOKS(ENTRY_POINT, 1) HOOKS(ENTRY_POINT, 2) HOOKS(ENTRY_POINT, 3)

static const struct {
    const char *name;
    enum role role;
    any_function *entry_points[LIBGC_INSTANCES_MAX];
} rows[HOOK_COUNT] = {HOOKS(ROW, )};
// clang-format on

/* Whether each slow path is reached through the loader. A libgc without threads lacks one, and
 * takes single objects from its free lists with no further call. */
static bool shows_slow_paths(const struct object *library) {
    for (enum hook hook = 0; hook < HOOK_COUNT; hook++)
        if (rows[hook].role == SLOW_PATH && !object_imports(library, rows[hook].name))
            return false;
    return true;
}

/* Some of these functions lead to the shim already. The new entry points go in front of those. */
void hooks_install(size_t index, const struct object *library, struct hook_targets targets) {
    if (!all_hooks && !(all_hooks = memory_take(LIBGC_INSTANCES_MAX * sizeof *all_hooks)))
        return;
    bool calls_directly = !shows_slow_paths(library);
    struct hooks *hooks = &all_hooks[index];
    *hooks = (struct hooks){.targets = targets};
    if (calls_directly)
        hooks->direct_caller = object_map_at((uintptr_t)targets.sampling->objects->base);
    struct redirect redirects[HOOK_COUNT];
    size_t count = 0;
    for (enum hook hook = 0; hook < HOOK_COUNT; hook++) {
        elf_symbol *symbol = object_find(library, rows[hook].name, NULL);
        if (!symbol || (rows[hook].role == FAST_PATH && !calls_directly))
            continue;
        uintptr_t original = redirect_target(library, symbol);
        hooks->originals[hook] = (any_function *)original;
        redirects[count++] = (struct redirect){rows[hook].name, symbol, original,
                                               (uintptr_t)rows[hook].entry_points[index], false};
    }
    redirect_calls(library, redirects, count);
}
