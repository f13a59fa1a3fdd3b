/* Finds each copy of libgc, and puts the shim's entry points between it and the host. */
#include "base/memory.h"
#include "host/message.h"
#include "sources/libgc/libgc.h"
#include "sources/sources.h"

struct libgc_instance *libgc_instances;

#define ACCESSOR_ROWS(unused, constant, setter, getter, optional) \
    {#setter, PURPOSE_UNSEEN, optional}, {#getter, PURPOSE_UNSEEN, optional},
#define FUNCTION_ROW(unused, name, call, purpose, optional) {#name, PURPOSE_##purpose, optional},

const struct libgc_redirection libgc_redirections[REDIRECTED_COUNT] = {
    LIBGC_CALLBACKS(ACCESSOR_ROWS, ) LIBGC_FUNCTIONS(FUNCTION_ROW, )};

/* `*missing` is set to a name that the library lacks. */
static uintptr_t find(const struct object *library, const char *name, const char **missing) {
    const elf_symbol *symbol = object_find(library, name, NULL);
    if (!symbol)
        *missing = name;
    return symbol ? redirect_target(library, symbol) : 0;
}

static struct libgc_queries find_queries(const struct object *library, const char **missing) {
    /* A libgc without threads has no lock, and so no variant that leaves it alone. */
    const char *statistics = object_find(library, "GC_get_prof_stats_unsafe", NULL)
                                 ? "GC_get_prof_stats_unsafe"
                                 : "GC_get_prof_stats";
    struct libgc_queries query;
#define FIND(member, name) query.member = (__typeof__(query.member))find(library, name, missing)
    FIND(statistics, statistics);
    FIND(each_live_object, "GC_enumerate_reachable_objects_inner");
    FIND(version, "GC_get_version");
    FIND(free_space_divisor, "GC_get_free_space_divisor");
    FIND(time_limit, "GC_get_time_limit");
    FIND(is_incremental, "GC_is_incremental_mode");
    FIND(is_disabled, "GC_is_disabled");
    FIND(full_frequency, "GC_get_full_freq");
    FIND(all_interior_pointers, "GC_get_all_interior_pointers");
    FIND(finds_leaks, "GC_get_find_leak");
    const char *optional = NULL;
    missing = &optional;
    FIND(helper_threads, "GC_get_parallel");
#undef FIND
    return query;
}

static uintptr_t callback_in_libgc(const struct libgc_instance *instance,
                                   enum libgc_callback callback) {
    return ((uintptr_t(*)(void))instance->originals[2 * callback + 1])();
}

/* The host's setters and getters are redirected from now on, so libgc keeps the shim's callbacks.
 */
static void take_over_callbacks(struct libgc_instance *instance) {
    for (enum libgc_callback callback = 0; callback < CALLBACK_COUNT; callback++) {
        void (*set)(uintptr_t) = (void (*)(uintptr_t))instance->originals[2 * callback];
        if (!set)
            continue;
        instance->host_callbacks[callback] = callback_in_libgc(instance, callback);
        set(libgc_own_callback(instance, callback));
    }
}

/* The loader may bind a copy's variables and calls to an earlier copy, and then it never runs. The
 * growth callback is such a variable, so it is the shim's already. */
static bool is_shadowed(const struct libgc_instance *instance) {
    return object_is_shim(callback_in_libgc(instance, ON_GROWTH));
}

/* Says so only once, because each later search comes upon the same copy. */
static void refuse(const struct object *library, const char *reason, const char *detail) {
    static bool said;
    if (!said)
        message("cannot log the libgc in %s: %s%s", library->path, reason, detail);
    said = true;
}

static void attach(struct libgc_instance *instance, const struct object *library) {
    const char *missing = NULL;
    *instance = (struct libgc_instance){.base = library->base,
                                        .query = find_queries(library, &missing),
                                        .description = description_of("libgc", NULL)};
    struct redirect redirects[REDIRECTED_COUNT];
    size_t count = 0;
    for (enum libgc_redirected function = 0; function < REDIRECTED_COUNT; function++) {
        const char *name = libgc_redirections[function].name;
        elf_symbol *symbol = object_find(library, name, NULL);
        if (!symbol && !libgc_redirections[function].optional)
            missing = name;
        if (!symbol)
            continue;
        instance->originals[function] = redirect_target(library, symbol);
        redirects[count++] = (struct redirect){name, symbol, instance->originals[function],
                                               libgc_replacement(instance, function), false};
    }
    if (missing) {
        refuse(library, "it does not export ", missing);
        return;
    }
    if (is_shadowed(instance) || !(instance->heap = heap_create(&instance->description)))
        return;
    take_over_callbacks(instance);
    redirect_calls(library, redirects, count);
    instance->landmark = redirects[REDIRECTED_GC_set_on_collection_event];
}

static void examine(const struct object *object, void *unused) {
    (void)unused;
    const elf_symbol *landmark = object_find(object, LIBGC_LANDMARK, NULL);
    if (landmark && !libgc_instances)
        libgc_instances = memory_take(LIBGC_INSTANCES_MAX * sizeof *libgc_instances);
    if (!landmark || !libgc_instances)
        return;
    struct libgc_instance *vacant = NULL;
    for (size_t i = LIBGC_INSTANCES_MAX; i-- > 0;) {
        if (!libgc_instances[i].heap)
            vacant = &libgc_instances[i];
        else if (libgc_instances[i].landmark.symbol == landmark)
            return;
    }
    if (vacant)
        attach(vacant, object);
    else
        refuse(object, "too many copies are loaded", "");
}

static void forget_unloaded(void) {
    for (size_t i = 0; libgc_instances && i < LIBGC_INSTANCES_MAX; i++) {
        struct libgc_instance *instance = &libgc_instances[i];
        if (instance->heap && redirect_is_gone(&instance->landmark)) {
            heap_destroy(instance->heap);
            instance->heap = NULL;
        }
    }
}

static void finish(void) {
    for (size_t i = 0; libgc_instances && i < LIBGC_INSTANCES_MAX; i++)
        if (libgc_instances[i].heap)
            libgc_on_exit(&libgc_instances[i]);
}

const struct source libgc_source = {
    .forget_unloaded = forget_unloaded, .examine = examine, .finish = finish};
