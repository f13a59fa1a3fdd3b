/* One copy of the Boehm collector in the host. The shim does not link with libgc or include its
 * headers: what it needs of the public interface of libgc, from 7.6 on, is declared here. */
#ifndef SHIM_LIBGC_H
#define SHIM_LIBGC_H

#include "hooking/redirect.h"
#include "host/guard.h"
#include "log/heap.h"
#include "sources/libgc/live.h"

enum { LIBGC_INSTANCES_MAX = 4, LIBGC_ALLOCATOR_COUNT = 12 };

enum libgc_event {
    LIBGC_START,
    LIBGC_MARK_START,
    LIBGC_MARK_END,
    LIBGC_RECLAIM_START,
    LIBGC_RECLAIM_END,
    LIBGC_END,
    LIBGC_PRE_STOP_WORLD,
    LIBGC_POST_STOP_WORLD,
    LIBGC_PRE_START_WORLD,
    LIBGC_POST_START_WORLD,
    LIBGC_THREAD_SUSPENDED
};

/* The first members of GC_prof_stats_s, which only grows. */
struct libgc_statistics {
    uintptr_t heap_with_unmapped, free_with_unmapped, unmapped, allocated_since_collection;
    uintptr_t allocated_earlier, uncollectable, collections;
    uintptr_t unused[3];
    uintptr_t freed_since_collection; /* libgc 7.6 lacks this one */
};

/* The functions that the shim only calls. None of them takes libgc's lock. */
struct libgc_queries {
    size_t (*statistics)(struct libgc_statistics *statistics, size_t size);
    libgc_walk *each_live_object;
    int (*has_started)(void);
    unsigned (*version)(void);
    uintptr_t (*free_space_divisor)(void);
    unsigned long (*time_limit)(void);
    int (*helper_threads)(void); /* may be NULL */
    int (*is_incremental)(void); /* NULL in libgc 7.6, so use libgc_is_incremental */
    int (*is_disabled)(void);
    int (*full_frequency)(void);
    int (*all_interior_pointers)(void);
    int (*finds_leaks)(void);
};

/* The callbacks that the shim takes over: X(..., constant, setter, getter, whether libgc may lack
 * it). libgc has room for one of each kind. */
#define LIBGC_CALLBACKS(X, ...)                                                             \
    X(__VA_ARGS__, ON_EVENT, GC_set_on_collection_event, GC_get_on_collection_event, false) \
    X(__VA_ARGS__, ON_THREAD, GC_set_on_thread_event, GC_get_on_thread_event, true)         \
    X(__VA_ARGS__, ON_GROWTH, GC_set_on_heap_resize, GC_get_on_heap_resize, false)          \
    X(__VA_ARGS__, ON_WARNING, GC_set_warn_proc, GC_get_warn_proc, false)                   \
    X(__VA_ARGS__, ON_FULL_START, GC_set_start_callback, GC_get_start_callback, false)

/* What a call of libgc is for, and so the cause of a collection within it. */
enum libgc_purpose {
    PURPOSE_UNSEEN,
    PURPOSE_START,
    PURPOSE_TURN_INCREMENTAL,
    PURPOSE_COLLECT,
    PURPOSE_CHECK_FOR_LEAKS, /* libgc's own call of GC_gcollect at exit */
    PURPOSE_ALLOCATE,
    PURPOSE_REGISTER_FINALIZER,
    PURPOSE_REGISTER_LINK
};

/* The other functions that the shim stands in for: X(..., name, the function of entry_points.c that
 * makes the call, purpose, whether libgc may lack it). Every way in which libgc begins a collection
 * leads through one of them, but for those that cause.c names. */
#define LIBGC_FUNCTIONS(X, ...)                                                      \
    X(__VA_ARGS__, GC_init, start, START, false)                                     \
    X(__VA_ARGS__, GC_enable_incremental, ask, TURN_INCREMENTAL, true)               \
    X(__VA_ARGS__, GC_gcollect, collect, COLLECT, false)                             \
    X(__VA_ARGS__, GC_gcollect_and_unmap, ask, COLLECT, false)                       \
    X(__VA_ARGS__, GC_try_to_collect, ask, COLLECT, false)                           \
    X(__VA_ARGS__, GC_collect_a_little, ask, COLLECT, false)                         \
    X(__VA_ARGS__, GC_start_incremental_collection, ask, COLLECT, true)              \
    X(__VA_ARGS__, GC_generic_malloc, allocate, ALLOCATE, false)                     \
    X(__VA_ARGS__, GC_generic_malloc_ignore_off_page, allocate, ALLOCATE, false)     \
    X(__VA_ARGS__, GC_generic_malloc_many, allocate_many, ALLOCATE, false)           \
    X(__VA_ARGS__, GC_register_finalizer, ask, REGISTER_FINALIZER, true)             \
    X(__VA_ARGS__, GC_register_finalizer_ignore_self, ask, REGISTER_FINALIZER, true) \
    X(__VA_ARGS__, GC_register_finalizer_no_order, ask, REGISTER_FINALIZER, true)    \
    X(__VA_ARGS__, GC_register_finalizer_unreachable, ask, REGISTER_FINALIZER, true) \
    X(__VA_ARGS__, GC_general_register_disappearing_link, ask, REGISTER_LINK, true)  \
    X(__VA_ARGS__, GC_register_long_link, ask, REGISTER_LINK, true)                  \
    X(__VA_ARGS__, GC_invoke_finalizers, ask, UNSEEN, true)                          \
    X(__VA_ARGS__, GC_pthread_create, add_thread, UNSEEN, true)                      \
    X(__VA_ARGS__, GC_register_my_thread, add_thread, UNSEEN, true)                  \
    X(__VA_ARGS__, GC_init_gcj_malloc, start_gcj, UNSEEN, true)                      \
    X(__VA_ARGS__, GC_set_max_heap_size, set_max_heap_size, UNSEEN, false)

#define LIBGC_CALLBACK_CONSTANT(unused, constant, ...) constant,
#define LIBGC_ACCESSOR_CONSTANTS(unused, constant, setter, getter, ...) \
    REDIRECTED_##setter, REDIRECTED_##getter,
#define LIBGC_FUNCTION_CONSTANT(unused, name, ...) REDIRECTED_##name,

enum libgc_callback { LIBGC_CALLBACKS(LIBGC_CALLBACK_CONSTANT, ) CALLBACK_COUNT };

/* The setter and getter of each callback come first, in pairs. */
enum libgc_redirected {
    LIBGC_CALLBACKS(LIBGC_ACCESSOR_CONSTANTS, ) LIBGC_FUNCTIONS(LIBGC_FUNCTION_CONSTANT, )
        REDIRECTED_COUNT
};

struct libgc_redirection {
    const char *name;
    enum libgc_purpose purpose;
    bool optional;
};

extern const struct libgc_redirection libgc_redirections[REDIRECTED_COUNT];

struct libgc_instance {
    struct heap *heap;        /* NULL while no copy is here */
    struct redirect landmark; /* shows that the copy is still loaded */
    uintptr_t base;           /* of the library */
    bool is_in_executable;   /* so the program's own calls of it are direct, and pass the shim by */
    bool joined_late;        /* libgc had started before the shim found it */
    struct libgc_hunt *hunt; /* NULL without GCTAP_LEAKS */
    struct libgc_queries query;
    uintptr_t originals[REDIRECTED_COUNT];            /* 0 where libgc lacks the function */
    _Atomic uintptr_t host_callbacks[CALLBACK_COUNT]; /* which the shim's own then call */
    uintptr_t allocators[LIBGC_ALLOCATOR_COUNT];      /* the originals of requests.c */
    /* A hidden function that some explicit calls jump to, and so leave the stack; or 0. */
    uintptr_t explicit_collection;

    const uintptr_t *own_limit;  /* libgc's variable, where a symbol names it; or NULL */
    _Atomic uintptr_t max_bytes; /* 0 is no limit */
    atomic_bool limit_outranks_environment;
    atomic_bool seems_incremental;
    atomic_bool starting, announced;
    atomic_bool sees_allocations; /* one has come through the shim's entry points */
    atomic_bool has_gcj;          /* whose allocations never do */
    atomic_bool has_had_threads;  /* other than the first; libgc does not stop those that wait */
    atomic_bool marks_cleared;    /* since the last collection, so the next one is full */

    /* libgc's lock guards the rest. */
    struct description description;
    uint64_t refused_bytes; /* by the system, while libgc was starting */
    struct live_counter live_counter;
    uint64_t live_bytes, heap_with_unmapped;
    uint64_t collections_seen;    /* libgc's own count, as of the last pause */
    uint64_t allocation_reported; /* by slices, since the last collection */
    bool disabled_by_environment;
    bool mid_cycle; /* the last pause was a slice */

    /* The pause that is under way. */
    struct stop stop;
    struct occupancy before;
    uint64_t pause_start_ns, stop_requested_ns, allocated_bytes;
    bool marked; /* marking has finished, rather than been given up */
};

/* LIBGC_INSTANCES_MAX of them, or NULL until a libgc is found. As static data they would be roots,
 * which libgc scans in every collection. */
extern struct libgc_instance *libgc_instances;

/* The innermost call of libgc that this thread is in. */
struct libgc_request {
    enum libgc_purpose purpose;
    bool rounded;     /* the bytes are rounded up to libgc's size class */
    bool grows_table; /* a registration is collecting before it enlarges its table */
    size_t bytes;
    /* The latest allocation that requests.c has seen within that call. It may be over. */
    size_t latest_bytes;
    uintptr_t latest_return_address;
};

extern THREAD_LOCAL struct libgc_request libgc_request;

/* attach.c */
bool libgc_is_loaded(const struct libgc_instance *instance);

/* entry_points.c: the code that libgc and the host call, a set for each instance. */
uintptr_t libgc_replacement(const struct libgc_instance *instance, enum libgc_redirected function);
uintptr_t libgc_own_callback(const struct libgc_instance *instance, enum libgc_callback callback);

/* events.c: what libgc's callbacks mean. */
void libgc_on_collection(struct libgc_instance *instance, int event);
void libgc_on_full_start(struct libgc_instance *instance);
void libgc_on_thread(struct libgc_instance *instance, int event, void *id);
void libgc_on_growth(struct libgc_instance *instance, uintptr_t heap_with_unmapped);
void libgc_on_return(struct libgc_instance *instance);
bool libgc_is_collecting_here(const struct libgc_instance *instance);

/* cause.c: why a collection came. */
void libgc_examine_registration(void);
struct trigger libgc_trigger(const struct libgc_instance *instance);

/* requests.c: the size that a thread has asked for. It is unknown outside an allocation. */
void libgc_watch_requests(struct libgc_instance *instance, const struct object *library);
struct trigger libgc_allocation_under_way(const struct libgc_instance *instance);

/* limit.c: how far the heap may grow. */
void libgc_on_limit(struct libgc_instance *instance, uintptr_t bytes);
void libgc_read_first_limit(struct libgc_instance *instance, uint64_t heap_bytes);
figure libgc_limit(const struct libgc_instance *instance);

/* warnings.c: what libgc's complaints mean. */
void libgc_on_warning(struct libgc_instance *instance, const char *format, uintptr_t argument);
void libgc_on_exit(struct libgc_instance *instance);

/* figures.c: what libgc can tell. */
struct libgc_statistics libgc_statistics(const struct libgc_instance *instance);
bool libgc_is_incremental(const struct libgc_instance *instance);
void libgc_announce(struct libgc_instance *instance);
void libgc_note_changed_settings(struct libgc_instance *instance);
void libgc_note_if_disabled(struct libgc_instance *instance);
void libgc_note_unseen_collections(struct libgc_instance *instance);
void libgc_measure_before(struct libgc_instance *instance);
struct occupancy libgc_measure_after(struct libgc_instance *instance, enum collection_kind kind);

#endif
