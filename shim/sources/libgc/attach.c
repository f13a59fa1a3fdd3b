/* Finds each copy of libgc, and puts the shim's entry points between it and the host. */
#include "base/memory.h"
#include "host/message.h"
#include "settings/settings.h"
#include "sources/libgc/leaks/hunt.h"
#include "sources/libgc/libgc.h"
#include "sources/libgc/symbols.h"
#include "sources/sources.h"

struct libgc_instance *libgc_instances;

#define ACCESSOR_ROWS(unused, constant, setter, getter, optional) \
    {#setter, PURPOSE_UNSEEN, optional}, {#getter, PURPOSE_UNSEEN, optional},
#define FUNCTION_ROW(unused, name, call, purpose, optional) {#name, PURPOSE_##purpose, optional},

const struct libgc_redirection libgc_redirections[REDIRECTED_COUNT] = {
    LIBGC_CALLBACKS(ACCESSOR_ROWS, ) LIBGC_FUNCTIONS(FUNCTION_ROW, )};

/* `*missing` is set to a name that the library lacks. */
static uintptr_t find(const struct libgc_symbols *symbols, const char *name, const char **missing) {
    uintptr_t function = libgc_function(symbols, name);
    if (!function)
        *missing = name;
    return function;
}

static struct libgc_queries find_queries(const struct libgc_symbols *symbols,
                                         const char **missing) {
    /* A libgc without threads has no lock, and so no variant that leaves it alone. */
    const char *statistics = libgc_function(symbols, "GC_get_prof_stats_unsafe") ||
                                     libgc_function(symbols, "GC_register_my_thread")
                                 ? "GC_get_prof_stats_unsafe"
                                 : "GC_get_prof_stats";
    struct libgc_queries query;
#define FIND(member, name) query.member = (__typeof__(query.member))find(symbols, name, missing)
    FIND(statistics, statistics);
    FIND(each_live_object, "GC_enumerate_reachable_objects_inner");
    FIND(has_started, "GC_is_init_called");
    FIND(version, "GC_get_version");
    FIND(free_space_divisor, "GC_get_free_space_divisor");
    FIND(time_limit, "GC_get_time_limit");
    FIND(is_disabled, "GC_is_disabled");
    FIND(full_frequency, "GC_get_full_freq");
    FIND(all_interior_pointers, "GC_get_all_interior_pointers");
    FIND(finds_leaks, "GC_get_find_leak");
    const char *optional = NULL;
    missing = &optional;
    FIND(helper_threads, "GC_get_parallel");
    FIND(is_incremental, "GC_is_incremental_mode");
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

/* Gives the name of something that the shim needs and this copy lacks, or NULL. */
static const char *find_all(struct libgc_instance *instance, const struct libgc_symbols *symbols) {
    const char *missing = NULL;
    instance->query = find_queries(symbols, &missing);
    for (enum libgc_redirected function = 0; function < REDIRECTED_COUNT; function++) {
        const struct libgc_redirection *row = &libgc_redirections[function];
        instance->originals[function] = libgc_function(symbols, row->name);
        if (!instance->originals[function] && !row->optional)
            missing = row->name;
    }
    for (size_t setter = 0; setter < 2 * (size_t)CALLBACK_COUNT; setter += 2)
        if (instance->originals[setter] && !instance->originals[setter + 1])
            missing = libgc_redirections[setter + 1].name;
    instance->explicit_collection = libgc_function(symbols, "GC_try_to_collect_general");
    uintptr_t words = libgc_variable(symbols, "GC_arrays", LIVE_WORDS * sizeof(uintptr_t));
    instance->live_counter = (struct live_counter){.walk = instance->query.each_live_object,
                                                   .words = (const uintptr_t *)words};
    instance->own_limit =
        (const uintptr_t *)libgc_variable(symbols, "GC_max_heapsize", sizeof(uintptr_t));
    return missing;
}

static void redirect_exports(struct libgc_instance *instance, const struct object *library) {
    struct redirect redirects[REDIRECTED_COUNT] = {0};
    size_t count = 0;
    for (enum libgc_redirected function = 0; function < REDIRECTED_COUNT; function++) {
        const char *name = libgc_redirections[function].name;
        elf_symbol *symbol = object_find(library, name, NULL);
        if (symbol)
            redirects[count++] = (struct redirect){name, symbol, instance->originals[function],
                                                   libgc_replacement(instance, function), false};
    }
    if (count > 0)
        redirect_calls(library, redirects, count);
    instance->landmark = redirects[REDIRECTED_GC_set_on_collection_event];
}

/* A library without start-up code is found only when the next one is loaded. */
static void join_late(struct libgc_instance *instance) {
    instance->joined_late = true;
    instance->live_bytes = FIGURE_MAX; /* unknown, so that the first estimate is its upper bound */
    struct libgc_statistics statistics = libgc_statistics(instance);
    instance->heap_with_unmapped = statistics.heap_with_unmapped;
    instance->collections_seen = statistics.collections;
    if (!libgc_is_incremental(instance)) /* or their kinds are unknown */
        heap_count_earlier(instance->heap, instance->collections_seen, 0);
}

static void attach(struct libgc_instance *instance, const struct libgc_symbols *symbols) {
    const struct object *library = symbols->object;
    *instance = (struct libgc_instance){.base = library->base,
                                        .is_in_executable = library->is_executable,
                                        .description = description_of("libgc", NULL)};
    const char *missing = find_all(instance, symbols);
    if (missing) {
        refuse(library, "it lacks ", missing);
        return;
    }
    if (is_shadowed(instance) || !(instance->heap = heap_create(&instance->description)))
        return;
    if (instance->query.has_started())
        join_late(instance);
    take_over_callbacks(instance);
    redirect_exports(instance, library);
    libgc_watch_requests(instance, library);
    if (settings->leaks)
        instance->hunt = libgc_hunt_begin(instance, symbols);
}

static void attach_if_new(const struct libgc_symbols *symbols) {
    if (!libgc_instances)
        libgc_instances = memory_take(LIBGC_INSTANCES_MAX * sizeof *libgc_instances);
    if (!libgc_instances)
        return;
    struct libgc_instance *vacant = NULL;
    for (size_t i = LIBGC_INSTANCES_MAX; i-- > 0;) {
        if (!libgc_instances[i].heap)
            vacant = &libgc_instances[i];
        else if (libgc_instances[i].base == symbols->object->base)
            return;
    }
    if (vacant)
        attach(vacant, symbols);
    else
        refuse(symbols->object, "too many copies are loaded", "");
}

static void examine(const struct object *object, void *unused) {
    (void)unused;
    static bool has_seen_executable;
    if (object->is_executable && has_seen_executable)
        return;
    has_seen_executable |= object->is_executable;
    struct libgc_symbols symbols;
    if (libgc_symbols_open(&symbols, object)) {
        attach_if_new(&symbols);
        libgc_symbols_close(&symbols);
    }
}

bool libgc_is_loaded(const struct libgc_instance *instance) {
    return instance->is_in_executable || !redirect_is_gone(&instance->landmark);
}

static void forget_unloaded(void) {
    for (size_t i = 0; libgc_instances && i < LIBGC_INSTANCES_MAX; i++) {
        struct libgc_instance *instance = &libgc_instances[i];
        if (instance->heap && !libgc_is_loaded(instance)) {
            libgc_hunt_end(instance->hunt);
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
