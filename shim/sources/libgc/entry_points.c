/* The code that stands between libgc and the host. The shim's callbacks call the host's in their
 * turn, and the host's setters and getters reach only those. The functions that can collect note
 * what the thread has asked for, and then call libgc. */
#include "sources/libgc/libgc.h"

THREAD_LOCAL struct libgc_request libgc_request;

static void on_event(struct libgc_instance *instance, int event) {
    void (*hosts)(int) = (void (*)(int))instance->host_callbacks[ON_EVENT];
    libgc_on_collection(instance, event);
    if (hosts)
        hosts(event);
}

static void on_thread(struct libgc_instance *instance, int event, void *thread) {
    void (*hosts)(int, void *) = (void (*)(int, void *))instance->host_callbacks[ON_THREAD];
    libgc_on_thread(instance, event, thread);
    if (hosts)
        hosts(event, thread);
}

static void on_growth(struct libgc_instance *instance, uintptr_t bytes) {
    void (*hosts)(uintptr_t) = (void (*)(uintptr_t))instance->host_callbacks[ON_GROWTH];
    libgc_on_growth(instance, bytes);
    if (hosts)
        hosts(bytes);
}

static void on_warning(struct libgc_instance *instance, char *format, uintptr_t argument) {
    void (*hosts)(char *, uintptr_t) =
        (void (*)(char *, uintptr_t))instance->host_callbacks[ON_WARNING];
    libgc_on_warning(instance, format, argument);
    if (hosts)
        hosts(format, argument);
}

static void on_full_start(struct libgc_instance *instance) {
    void (*hosts)(void) = (void (*)(void))instance->host_callbacks[ON_FULL_START];
    libgc_on_full_start(instance);
    if (hosts)
        hosts();
}

/* Each redirected function takes at most five integers or pointers, and gives at most one. On
 * x86-64 and AArch64 those all travel in registers, so one prototype passes on any of the calls. */
#define PARAMETERS uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d, uintptr_t e
#define ARGUMENTS a, b, c, d, e
typedef uintptr_t any_function(PARAMETERS);

/* One call of libgc, on its way through. */
struct passage {
    struct libgc_instance *instance;
    enum libgc_redirected function;
    enum libgc_purpose purpose;
    const void *return_address;
};

/* Inlined, so that each entry point keeps only what it needs of its passage. */
#define PASSAGE_INLINE static inline __attribute__((always_inline))

PASSAGE_INLINE uintptr_t pass_on(struct passage passage, PARAMETERS) {
    return ((any_function *)passage.instance->originals[passage.function])(ARGUMENTS);
}

/* Requests nest, because finalizers run inside them. Those run with no purpose in force, so one
 * that leaves by longjmp leaves none behind. */
PASSAGE_INLINE uintptr_t pass_on_as(struct libgc_request request, struct passage passage,
                                    PARAMETERS) {
    struct libgc_request outer = libgc_request;
    libgc_request = request;
    uintptr_t result = pass_on(passage, ARGUMENTS);
    libgc_on_return(passage.instance);
    libgc_request = outer;
    return result;
}

PASSAGE_INLINE uintptr_t ask(struct passage passage, PARAMETERS) {
    return pass_on_as((struct libgc_request){.purpose = passage.purpose}, passage, ARGUMENTS);
}

PASSAGE_INLINE uintptr_t start(struct passage passage, PARAMETERS) {
    passage.instance->starting = true;
    ask(passage, ARGUMENTS);
    libgc_announce(passage.instance);
    return 0;
}

static bool is_leak_check(const struct libgc_instance *instance, const void *return_address) {
    struct object caller;
    return instance->query.finds_leaks() && object_at((uintptr_t)return_address, &caller) &&
           caller.base == instance->base;
}

PASSAGE_INLINE uintptr_t collect(struct passage passage, PARAMETERS) {
    if (is_leak_check(passage.instance, passage.return_address))
        passage.purpose = PURPOSE_CHECK_FOR_LEAKS;
    return ask(passage, ARGUMENTS);
}

/* The first argument is the size. */
PASSAGE_INLINE uintptr_t allocate_as(bool rounded, struct passage passage, PARAMETERS) {
    if (!atomic_load_explicit(&passage.instance->sees_allocations, memory_order_relaxed))
        passage.instance->sees_allocations = true;
    struct libgc_request request = {PURPOSE_ALLOCATE, rounded, .bytes = a};
    return pass_on_as(request, passage, ARGUMENTS);
}

PASSAGE_INLINE uintptr_t allocate_many(struct passage passage, PARAMETERS) {
    return allocate_as(true, passage, ARGUMENTS);
}

/* The size is still a rounded one when GC_generic_malloc_many falls back on a single object. */
PASSAGE_INLINE uintptr_t allocate(struct passage passage, PARAMETERS) {
    return allocate_as(libgc_request.rounded && libgc_request.bytes == a, passage, ARGUMENTS);
}

/* Both functions give an int, which is 0 if there is now one more thread. */
PASSAGE_INLINE uintptr_t add_thread(struct passage passage, PARAMETERS) {
    uintptr_t result = pass_on(passage, ARGUMENTS);
    if ((int)result == 0)
        passage.instance->has_had_threads = true;
    return result;
}

PASSAGE_INLINE uintptr_t start_gcj(struct passage passage, PARAMETERS) {
    passage.instance->has_gcj = true;
    return pass_on(passage, ARGUMENTS);
}

PASSAGE_INLINE uintptr_t set_max_heap_size(struct passage passage, PARAMETERS) {
    libgc_on_limit(passage.instance, a);
    return pass_on(passage, ARGUMENTS);
}

/* libgc's callbacks carry no context, so instance `n` has entry points of its own. */
// clang-format off
#define ACCESSORS(n, callback, setter, getter, optional) \
    static void setter##_##n(uintptr_t hosts) { \
        libgc_instances[n].host_callbacks[callback] = hosts; } \
    static uintptr_t getter##_##n(void) { return libgc_instances[n].host_callbacks[callback]; }

#define FUNCTION(n, name, call, purpose, optional) \
    static uintptr_t name##_##n(PARAMETERS) { \
        return call((struct passage){&libgc_instances[n], REDIRECTED_##name, PURPOSE_##purpose, \
                                     __builtin_return_address(0)}, ARGUMENTS); }

#define ENTRY_POINTS(n) \
    static void ON_EVENT_##n(int event) { on_event(&libgc_instances[n], event); } \
    static void ON_THREAD_##n(int event, void *id) { on_thread(&libgc_instances[n], event, id); } \
    static void ON_GROWTH_##n(uintptr_t bytes) { on_growth(&libgc_instances[n], bytes); } \
    static void ON_WARNING_##n(char *text, uintptr_t x) { on_warning(&libgc_instances[n], text, x); } \
    static void ON_FULL_START_##n(void) { on_full_start(&libgc_instances[n]); } \
    LIBGC_CALLBACKS(ACCESSORS, n) \
    LIBGC_FUNCTIONS(FUNCTION, n)

#define CALLBACK_ADDRESS(n, callback, ...) (uintptr_t)callback##_##n,
#define ACCESSOR_ADDRESSES(n, callback, setter, getter, ...) \
    (uintptr_t)setter##_##n, (uintptr_t)getter##_##n,
#define FUNCTION_ADDRESS(n, name, ...) (uintptr_t)name##_##n,
#define ADDRESSES(n) { \
    {LIBGC_CALLBACKS(CALLBACK_ADDRESS, n)}, \
    {LIBGC_CALLBACKS(ACCESSOR_ADDRESSES, n) LIBGC_FUNCTIONS(FUNCTION_ADDRESS, n)}}

ENTRY_POINTS(0) ENTRY_POINTS(1) ENTRY_POINTS(2) ENTRY_POINTS(3)

static const struct {
    uintptr_t callbacks[CALLBACK_COUNT], replacements[REDIRECTED_COUNT];
} addresses[LIBGC_INSTANCES_MAX] = {ADDRESSES(0), ADDRESSES(1), ADDRESSES(2), ADDRESSES(3)};
// clang-format on

uintptr_t libgc_replacement(const struct libgc_instance *instance, enum libgc_redirected function) {
    return addresses[instance - libgc_instances].replacements[function];
}

uintptr_t libgc_own_callback(const struct libgc_instance *instance, enum libgc_callback callback) {
    return addresses[instance - libgc_instances].callbacks[callback];
}
