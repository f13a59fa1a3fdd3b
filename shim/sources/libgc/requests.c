/* The size of a request, where libgc keeps the calls of its slow paths to itself: if it was linked
 * with -Bsymbolic-functions, and after version 8.2.
 *
 * Only the functions that programs call can then be redirected. They run for every allocation, so
 * their stand-ins just note the size and the return address, and jump on. When a collection comes,
 * the stack shows whether that call is still under way. */
#include "hooking/stack.h"
#include "sources/libgc/libgc.h"

/* X(..., name, the parameter that is the size, whether it only hands over to GC_malloc_kind) */
#define ALLOCATORS(X, ...)                                     \
    X(__VA_ARGS__, GC_malloc, a, true)                         \
    X(__VA_ARGS__, GC_malloc_atomic, a, true)                  \
    X(__VA_ARGS__, GC_malloc_kind, a, false)                   \
    X(__VA_ARGS__, GC_malloc_many, a, false)                   \
    X(__VA_ARGS__, GC_malloc_uncollectable, a, false)          \
    X(__VA_ARGS__, GC_malloc_atomic_uncollectable, a, false)   \
    X(__VA_ARGS__, GC_malloc_ignore_off_page, a, false)        \
    X(__VA_ARGS__, GC_malloc_atomic_ignore_off_page, a, false) \
    X(__VA_ARGS__, GC_malloc_explicitly_typed, a, false)       \
    X(__VA_ARGS__, GC_gcj_malloc, a, false)                    \
    X(__VA_ARGS__, GC_memalign, b, false)                      \
    X(__VA_ARGS__, GC_realloc, b, false)

#define ALLOCATOR_CONSTANT(unused, name, ...) ALLOCATOR_##name,
enum { ALLOCATORS(ALLOCATOR_CONSTANT, ) ALLOCATOR_COUNT };
_Static_assert((int)ALLOCATOR_COUNT == (int)LIBGC_ALLOCATOR_COUNT, "libgc.h has their number");

/* Each takes at most two integers or pointers. */
typedef uintptr_t allocator(uintptr_t a, uintptr_t b);

// clang-format off
#define STAND_IN(n, name, size, ...) \
    static uintptr_t name##_##n(uintptr_t a, uintptr_t b) { \
        libgc_request.latest_bytes = size; \
        libgc_request.latest_return_address = (uintptr_t)__builtin_return_address(0); \
        return ((allocator *)libgc_instances[n].allocators[ALLOCATOR_##name])(a, b); }

ALLOCATORS(STAND_IN, 0) ALLOCATORS(STAND_IN, 1) ALLOCATORS(STAND_IN, 2) ALLOCATORS(STAND_IN, 3)

#define ROW(unused, name, size, hands_over) \
    {#name, hands_over, {name##_0, name##_1, name##_2, name##_3}},

static const struct {
    const char *name;
    bool hands_over;
    allocator *stand_ins[LIBGC_INSTANCES_MAX];
} rows[] = {ALLOCATORS(ROW, )};
// clang-format on

void libgc_watch_requests(struct libgc_instance *instance, const struct object *library) {
    if (library->is_executable || object_imports(library, "GC_generic_malloc"))
        return;
    bool sees_handing_over = object_imports(library, "GC_malloc_kind");
    struct redirect redirects[ALLOCATOR_COUNT];
    size_t count = 0;
    for (size_t i = 0; i < ALLOCATOR_COUNT; i++) {
        elf_symbol *symbol = object_find(library, rows[i].name, NULL);
        if (!symbol || (rows[i].hands_over && sees_handing_over))
            continue;
        instance->allocators[i] = redirect_target(library, symbol);
        redirects[count++] =
            (struct redirect){rows[i].name, symbol, instance->allocators[i],
                              (uintptr_t)rows[i].stand_ins[instance - libgc_instances], false};
    }
    redirect_calls(library, redirects, count);
}

struct trigger libgc_allocation_under_way(const struct libgc_instance *instance) {
    struct trigger trigger = trigger_of(CAUSE_ALLOCATION, NULL);
    if (libgc_request.latest_return_address &&
        stack_is_in_call((uintptr_t)instance->query.version, libgc_request.latest_return_address)) {
        trigger.requested_bytes = libgc_request.latest_bytes;
    } else if (libgc_request.purpose == PURPOSE_ALLOCATE) {
        trigger.requested_bytes = libgc_request.bytes;
        trigger.requested_accuracy = libgc_request.rounded ? UPPER_BOUND : EXACT;
    }
    return trigger;
}
