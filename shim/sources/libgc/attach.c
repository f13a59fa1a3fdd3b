/* Finds each copy of libgc, and stands between it and the program.
 *
 * libgc has room for one callback of each kind. The shim takes those places and keeps them: the
 * program's setters and getters are redirected to callbacks of its own, which the shim's then call.
 * The entry points that can collect are redirected too, to learn the cause. */
#include "host/message.h"
#include "sources/libgc/copy.h"
#include "sources/sources.h"

#include <string.h>

enum { COPIES_MAX = 4 };

typedef void any_function(void);

#define REDIRECTED(X, n)                                    \
    X(n, SET_EVENT, GC_set_on_collection_event)             \
    X(n, SET_THREAD, GC_set_on_thread_event)                \
    X(n, SET_GROWTH, GC_set_on_heap_resize)                 \
    X(n, SET_WARNING, GC_set_warn_proc)                     \
    X(n, GET_EVENT, GC_get_on_collection_event)             \
    X(n, GET_THREAD, GC_get_on_thread_event)                \
    X(n, GET_GROWTH, GC_get_on_heap_resize)                 \
    X(n, GET_WARNING, GC_get_warn_proc)                     \
    X(n, SET_MAX, GC_set_max_heap_size)                     \
    X(n, INITIALIZE, GC_init)                               \
    X(n, COLLECT, GC_gcollect)                              \
    X(n, COLLECT_AND_UNMAP, GC_gcollect_and_unmap)          \
    X(n, TRY_TO_COLLECT, GC_try_to_collect)                 \
    X(n, COLLECT_A_LITTLE, GC_collect_a_little)             \
    X(n, RUN_FINALIZERS, GC_invoke_finalizers)              \
    X(n, ALLOCATE, GC_generic_malloc)                       \
    X(n, ALLOCATE_LARGE, GC_generic_malloc_ignore_off_page) \
    X(n, ALLOCATE_MANY, GC_generic_malloc_many)

#define AS_CONSTANT(n, constant, name) constant,
#define AS_NAME(n, constant, name) #name,
#define AS_REPLACEMENT(n, constant, name) (uintptr_t) name##_##n,

enum function { REDIRECTED(AS_CONSTANT, 0) FUNCTION_COUNT };
enum hook { EVENT, THREAD, GROWTH, WARNING, HOOK_COUNT }; /* in the order of SET_ and GET_ */

static struct place {
    struct libgc_copy copy;
    struct redirect mark; /* shows that the copy is still loaded */
    uintptr_t original[FUNCTION_COUNT];
    any_function *_Atomic programs[HOOK_COUNT];
} places[COPIES_MAX];

#define ORIGINAL(place, function, type) ((type)(place)->original[function])

static void on_event(struct place *place, int event) {
    void (*programs)(int) = (void (*)(int))place->programs[EVENT];
    libgc_on_collection(&place->copy, event);
    if (programs)
        programs(event);
}

static void on_thread(struct place *place, int event, void *thread) {
    void (*programs)(int, void *) = (void (*)(int, void *))place->programs[THREAD];
    libgc_on_thread(&place->copy, event);
    if (programs)
        programs(event, thread);
}

static void on_growth(struct place *place, uintptr_t bytes) {
    void (*programs)(uintptr_t) = (void (*)(uintptr_t))place->programs[GROWTH];
    libgc_on_growth(&place->copy, bytes);
    if (programs)
        programs(bytes);
}

static void on_warning(struct place *place, char *format, uintptr_t argument) {
    void (*programs)(char *, uintptr_t) = (void (*)(char *, uintptr_t))place->programs[WARNING];
    libgc_on_warning(&place->copy, format, argument);
    if (programs)
        programs(format, argument);
}

static void set_max(struct place *place, uintptr_t bytes) {
    place->copy.max_bytes = bytes;
    ORIGINAL(place, SET_MAX, void (*)(uintptr_t))(bytes);
}

/* Requests nest, because finalizers run inside them. Returns the one to go back to. */
static struct libgc_request ask(struct libgc_request request) {
    struct libgc_request outer = libgc_request;
    libgc_request = request;
    return outer;
}

static void answered(struct place *place, struct libgc_request outer) {
    libgc_request = outer;
    libgc_on_return(&place->copy);
}

static void initialize(struct place *place) {
    struct libgc_request outer = ask((struct libgc_request){.kind = LIBGC_INITIALIZE});
    ORIGINAL(place, INITIALIZE, void (*)(void))();
    answered(place, outer);
    libgc_announce(&place->copy);
}

static int collect(struct place *place, enum function function, any_function *should_stop) {
    struct libgc_request outer = ask((struct libgc_request){.kind = LIBGC_COLLECT});
    int result = 0;
    if (function == TRY_TO_COLLECT)
        result = ORIGINAL(place, function, int (*)(any_function *))(should_stop);
    else if (function == COLLECT_A_LITTLE)
        result = ORIGINAL(place, function, int (*)(void))();
    else
        ORIGINAL(place, function, void (*)(void))();
    answered(place, outer);
    return result;
}

/* No request is in force meanwhile, so a finalizer that leaves by longjmp leaves none behind. */
static int run_finalizers(struct place *place) {
    struct libgc_request outer = ask((struct libgc_request){0});
    int count = ORIGINAL(place, RUN_FINALIZERS, int (*)(void))();
    libgc_request = outer;
    return count;
}

static void *allocate(struct place *place, enum function function, size_t bytes, int kind) {
    bool rounded = libgc_request.rounded && libgc_request.bytes == bytes; /* from allocate_many */
    struct libgc_request outer = ask((struct libgc_request){LIBGC_ALLOCATE, rounded, bytes});
    void *object = ORIGINAL(place, function, void *(*)(size_t, int))(bytes, kind);
    answered(place, outer);
    return object;
}

static void allocate_many(struct place *place, size_t bytes, int kind, void **list) {
    struct libgc_request outer = ask((struct libgc_request){LIBGC_ALLOCATE, true, bytes});
    ORIGINAL(place, ALLOCATE_MANY, void (*)(size_t, int, void **))(bytes, kind, list);
    answered(place, outer);
}

/* libgc's callbacks carry no context, so each place has its own set of entry points. */
// clang-format off
#define SETTER_AND_GETTER(n, name, hook) \
    static void GC_set_##name##_##n(any_function *f) { places[n].programs[hook] = f; } \
    static any_function *GC_get_##name##_##n(void) { return places[n].programs[hook]; }

#define ENTRY_POINTS(n) \
    static void on_event_##n(int event) { on_event(&places[n], event); } \
    static void on_thread_##n(int event, void *thread) { on_thread(&places[n], event, thread); } \
    static void on_growth_##n(uintptr_t bytes) { on_growth(&places[n], bytes); } \
    static void on_warning_##n(char *format, uintptr_t x) { on_warning(&places[n], format, x); } \
    SETTER_AND_GETTER(n, on_collection_event, EVENT) \
    SETTER_AND_GETTER(n, on_thread_event, THREAD) \
    SETTER_AND_GETTER(n, on_heap_resize, GROWTH) \
    SETTER_AND_GETTER(n, warn_proc, WARNING) \
    static void GC_set_max_heap_size_##n(uintptr_t bytes) { set_max(&places[n], bytes); } \
    static void GC_init_##n(void) { initialize(&places[n]); } \
    static void GC_gcollect_##n(void) { collect(&places[n], COLLECT, NULL); } \
    static void GC_gcollect_and_unmap_##n(void) { collect(&places[n], COLLECT_AND_UNMAP, NULL); } \
    static int GC_try_to_collect_##n(any_function *f) { \
        return collect(&places[n], TRY_TO_COLLECT, f); } \
    static int GC_collect_a_little_##n(void) { \
        return collect(&places[n], COLLECT_A_LITTLE, NULL); } \
    static int GC_invoke_finalizers_##n(void) { return run_finalizers(&places[n]); } \
    static void *GC_generic_malloc_##n(size_t bytes, int kind) { \
        return allocate(&places[n], ALLOCATE, bytes, kind); } \
    static void *GC_generic_malloc_ignore_off_page_##n(size_t bytes, int kind) { \
        return allocate(&places[n], ALLOCATE_LARGE, bytes, kind); } \
    static void GC_generic_malloc_many_##n(size_t bytes, int kind, void **list) { \
        allocate_many(&places[n], bytes, kind, list); }

#define ENTRY_POINT_TABLE(n) { \
    {(uintptr_t)on_event_##n, (uintptr_t)on_thread_##n, (uintptr_t)on_growth_##n, \
     (uintptr_t)on_warning_##n}, \
    {REDIRECTED(AS_REPLACEMENT, n)}}

ENTRY_POINTS(0) ENTRY_POINTS(1) ENTRY_POINTS(2) ENTRY_POINTS(3)

static const struct entry_points {
    uintptr_t hooks[HOOK_COUNT], replacements[FUNCTION_COUNT];
} entry_points[COPIES_MAX] = {
    ENTRY_POINT_TABLE(0), ENTRY_POINT_TABLE(1), ENTRY_POINT_TABLE(2), ENTRY_POINT_TABLE(3)};
// clang-format on

static const char *const names[] = {REDIRECTED(AS_NAME, 0)};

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
    FIND(full_frequency, "GC_get_full_freq");
    FIND(all_interior_pointers, "GC_get_all_interior_pointers");
    const char *optional = NULL;
    missing = &optional;
    FIND(helper_threads, "GC_get_parallel");
#undef FIND
    return query;
}

static void take_hooks(struct place *place) {
    for (size_t hook = 0; hook < HOOK_COUNT; hook++) {
        if (!place->original[SET_EVENT + hook])
            continue;
        place->programs[hook] = ORIGINAL(place, GET_EVENT + hook, any_function * (*)(void))();
        any_function *ours = (any_function *)entry_points[place - places].hooks[hook];
        ORIGINAL(place, SET_EVENT + hook, void (*)(any_function *))(ours);
    }
}

/* The loader binds such a copy's variables and calls to an earlier copy, so it never runs. Its
 * growth callback is one of those variables. */
static bool is_shadowed(const struct place *place) {
    return object_is_shim(ORIGINAL(place, GET_GROWTH, uintptr_t(*)(void))());
}

/* Each later search comes upon the same copy. */
static void refuse(const struct object *library, const char *reason, const char *detail) {
    static bool said;
    if (!said)
        message("cannot log the libgc in %s: %s%s", library->path, reason, detail);
    said = true;
}

static void attach(struct place *place, const struct object *library) {
    const char *missing = NULL;
    struct redirect redirects[FUNCTION_COUNT];
    size_t count = 0;
    *place = (struct place){.copy.query = find_queries(library, &missing)};
    for (size_t i = 0; i < FUNCTION_COUNT; i++) {
        elf_symbol *symbol = object_find(library, names[i], NULL);
        if (!symbol && i != SET_THREAD && i != GET_THREAD && i != RUN_FINALIZERS)
            missing = names[i];
        if (!symbol)
            continue;
        place->original[i] = redirect_target(library, symbol);
        redirects[count++] = (struct redirect){names[i], symbol, place->original[i],
                                               entry_points[place - places].replacements[i], false};
        if (i == COLLECT)
            place->copy.collect_size = symbol->st_size;
    }
    if (missing) {
        refuse(library, "it does not export ", missing);
        return;
    }
    if (is_shadowed(place) || !(place->copy.heap = heap_create("libgc", NULL)))
        return;
    place->copy.collect_start = place->original[COLLECT];
    take_hooks(place);
    redirect_calls(library, redirects, count);
    place->mark = redirects[SET_EVENT];
}

static void examine(const struct object *object, void *unused) {
    (void)unused;
    const elf_symbol *setter = object_find(object, LIBGC_LANDMARK, NULL);
    if (!setter)
        return;
    struct place *free_place = NULL;
    for (struct place *place = places + COPIES_MAX; place-- > places;) {
        if (!place->copy.heap)
            free_place = place;
        else if (place->mark.symbol == setter)
            return;
    }
    if (free_place)
        attach(free_place, object);
    else
        refuse(object, "too many copies are loaded", "");
}

static void forget_unloaded(void) {
    for (struct place *place = places; place < places + COPIES_MAX; place++) {
        if (place->copy.heap && redirect_is_gone(&place->mark)) {
            heap_destroy(place->copy.heap);
            place->copy.heap = NULL;
        }
    }
}

const struct source libgc_source = {.forget_unloaded = forget_unloaded, .examine = examine};
