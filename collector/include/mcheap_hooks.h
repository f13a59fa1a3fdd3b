/* The events that a heap raises, and how to listen to them.
 *
 * A pause is one of these sequences, where [x] is optional:
 *
 *   ALLOCATION_FAILURE_START  body  ALLOCATION_FAILURE_END  [OUT_OF_MEMORY]
 *   EXPLICIT_START            body  EXPLICIT_END
 *
 * A body holds at least one collection, and any number of RESIZE, PERCOLATE and EXCESSIVE_GC
 * between and after them. A collection is
 *
 *   COLLECTION_START  MARK_START MARK_END  [SWEEP_START SWEEP_END]  [COMPACT_START COMPACT_END]
 *   COLLECTION_END
 *
 * with RESIZE allowed between its phases. RESIZE and OUT_OF_MEMORY also occur between pauses.
 *
 * Three more events reach only the listeners that wish for them: SAMPLE, between pauses; FOLLOW,
 * within the phases of a collection; and INSPECT, as the last event of a body.
 *
 * The opening event of a pause comes once the other threads have stopped, and the closing event
 * once they run again, both on the thread that caused it. In between, a listener must not block or
 * take a lock that a stopped thread could hold. The events of one heap never overlap, and a
 * listener calls into the heap that raised the event only through functions that the event holds.
 *
 * This interface only grows: enums gain values, and structs gain members at their end. Ignore the
 * kinds that you do not know. */
#ifndef MCHEAP_HOOKS_H
#define MCHEAP_HOOKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum mc_event_kind {
    MC_EVENT_INITIALIZED,
    MC_EVENT_DESTROYED,
    MC_EVENT_ALLOCATION_FAILURE_START,
    MC_EVENT_ALLOCATION_FAILURE_END,
    MC_EVENT_EXPLICIT_START,
    MC_EVENT_EXPLICIT_END,
    MC_EVENT_COLLECTION_START,
    MC_EVENT_COLLECTION_END,
    MC_EVENT_MARK_START,
    MC_EVENT_MARK_END,
    MC_EVENT_SWEEP_START,
    MC_EVENT_SWEEP_END,
    MC_EVENT_COMPACT_START,
    MC_EVENT_COMPACT_END,
    MC_EVENT_RESIZE,
    MC_EVENT_PERCOLATE,
    MC_EVENT_EXCESSIVE_GC,
    MC_EVENT_OUT_OF_MEMORY,
    MC_EVENT_SAMPLE,
    MC_EVENT_FOLLOW,
    MC_EVENT_INSPECT
} mc_event_kind;

typedef enum mc_reason {
    MC_REASON_NONE,
    /* Why a compaction ran, or did not. */
    MC_COMPACT_TO_MEET_ALLOCATION,
    MC_COMPACT_EXPLICIT,
    MC_COMPACT_STRESS,
    MC_COMPACT_PREVENTED_BY_CRITICAL_REGION,
    /* Why the heap grew or shrank. */
    MC_EXPAND_LOW_FREE_SPACE,
    MC_EXPAND_TO_MEET_ALLOCATION,
    MC_CONTRACT_EXCESS_FREE_SPACE,
    /* Why a full collection took the place of a nursery collection. */
    MC_PERCOLATE_OLD_SPACE_FULL,
    MC_PERCOLATE_CRITICAL_REGION,
    MC_PERCOLATE_NURSERY_COLLECTION_LIMIT,
    MC_PERCOLATE_EXTERNAL_MEMORY,
    MC_PERCOLATE_HIGH_SURVIVAL
} mc_reason;

/* Bytes. What is not free is held by objects, headers included; after a full collection, by live
 * objects only. */
typedef struct mc_area {
    size_t free;
    size_t total;
} mc_area;

/* The three areas do not overlap, and add up to the heap. */
typedef struct mc_usage {
    mc_area nursery; /* all zero unless the heap is generational */
    mc_area small;
    mc_area large;
} mc_usage;

typedef struct mc_count {
    size_t objects;
    size_t bytes;
} mc_count;

/* The settings in effect, after the environment has had its say. */
typedef struct mc_initialized_event {
    const char *version;
    bool generational;
    size_t initial_bytes;
    size_t min_bytes;
    size_t max_bytes;
    size_t stress_interval; /* 0 when off */
    bool verify;
} mc_initialized_event;

typedef struct mc_pause_event {
    size_t requested_bytes; /* the object's whole size; 0 in an explicit collection */
    bool nursery;           /* the request failed in the nursery */

    uint64_t stop_ns;      /* from asking the other threads to stop until the last one had */
    uint64_t mean_idle_ns; /* how long the stopped threads waited for that last one, on average */
    size_t stopped_threads;
    uint64_t last_thread_id; /* kernel id of the last to stop; the collecting thread if alone */
    const char *last_thread_name; /* as of at most a millisecond ago */

    /* Allocation since the previous pause. */
    size_t buffers_taken;     /* thread-local buffers handed out */
    size_t buffer_bytes;      /* their size */
    size_t buffer_bytes_used; /* what objects took of it */
    mc_count outside_buffers;
} mc_pause_event;

typedef struct mc_collection_event {
    bool nursery; /* only young objects are collected */

    /* Set in COLLECTION_END. */
    mc_count kept_young; /* nursery collections: survivors that stay young */
    mc_count promoted;   /* nursery collections: survivors that become old */
    size_t weak_cleared; /* weak references and ephemerons */
    size_t finalizers_queued;
    size_t mark_stack_overflows;
} mc_collection_event;

typedef struct mc_compact_event {
    mc_reason reason;
    mc_count moved; /* objects whose address changed; set in COMPACT_END */
} mc_compact_event;

/* A change in the size of the whole heap. Boundaries that move within it raise nothing. */
typedef struct mc_resize_event {
    mc_reason reason;
    size_t old_bytes;
    size_t new_bytes;
    uint64_t duration_ns;
} mc_resize_event;

struct mc_type;

/* An allocation was picked at random. Each byte has the same chance whatever came before it, so an
 * object is picked with probability 1 - exp(-bytes / mean_bytes). The event comes on the allocating
 * thread, inside the call, while other threads run. */
typedef struct mc_sample_event {
    const void *object; /* what the call will return; it cannot be read yet */
    const struct mc_type *type;
    size_t bytes;               /* its whole size */
    size_t mean_bytes;          /* may be less than this listener wished for */
    const void *return_address; /* of the call into the library, where its own frames end */
} mc_sample_event;

/* Objects are about to die or move. A listener that keeps the addresses of objects, which keeps
 * none alive, must replace each with what `follow` returns: the same, a new one, or NULL for an
 * object that has died. It must not read the objects meanwhile. */
typedef struct mc_follow_event {
    const void *(*follow)(void *state, const void *object);
    void *state;
} mc_follow_event;

/* In the order in which roots are listed, which is from the most telling to the least. */
typedef enum mc_root_kind {
    MC_ROOT_VARIABLE, /* of the program's language: see mc_variables_set */
    MC_ROOT_GLOBAL,
    MC_ROOT_SCOPED,
    MC_ROOT_PIN,
    MC_ROOT_FINALIZER /* one that is queued */
} mc_root_kind;

/* A root that refers to an object of the heap. What does not apply to its kind is zero. */
typedef struct mc_root_info {
    mc_root_kind kind;
    const void *object;
    const void *slot;  /* GLOBAL, SCOPED: where the reference is */
    const void *slots; /* GLOBAL: the address that mc_global_add was given */
    /* SCOPED: the kernel's id of the thread, or 0 if it attached before any wish to inspect. */
    uint64_t thread_id;
    const char *name; /* VARIABLE: `name_length` bytes, with no terminator */
    size_t name_length;
} mc_root_info;

typedef void mc_census_fn(void *context, const struct mc_type *type, mc_count count);
typedef void mc_root_fn(void *context, const mc_root_info *root);
typedef void mc_reference_fn(void *context, const void *target);

/* A view of the heap at the end of a pause, while the other threads are still stopped. "Live" means
 * that a full collection would now keep the object, even where the pause collected only the
 * nursery. The first call of `is_live` or `census`, or of `references` for an ephemeron, therefore
 * marks the whole heap. No call changes anything that the program or a later collection could
 * notice. Objects are given by their plain addresses, whatever tags their references have. */
typedef struct mc_inspector mc_inspector;
struct mc_inspector {
    size_t size; /* of this struct in the library */
    /* Every object's address is a multiple of 8 from `lowest` to `highest`, so a search can note
     * what it has seen in a bitmap. */
    uintptr_t lowest, highest;
    bool (*is_live)(mc_inspector *inspector, const void *object);
    /* Counts the live objects. A type may come in several parts, which add up. */
    void (*census)(mc_inspector *inspector, mc_census_fn *visit, void *context);
    void (*roots)(mc_inspector *inspector, mc_root_fn *visit, void *context);
    /* The objects that this one keeps alive: not the target of a weak reference, and of an
     * ephemeron only the value, if its key is live. A long object comes in parts:
     * begin with a `position` of 0, and go on with each result until that is 0. */
    size_t (*references)(mc_inspector *inspector, const void *object, size_t position,
                         mc_reference_fn *visit, void *context);
    /* The whole size. mc_type_of gives the type. */
    size_t (*bytes)(const void *object);
    /* Clears the marks now rather than after the event, for a listener that times its work. */
    void (*unmark)(mc_inspector *inspector);
};

/* What a listener asks of the heap. It may set these while it hears INITIALIZED; each starts as 0.
 */
typedef struct mc_wishes {
    size_t size; /* of this struct in the library */
    /* Naming the last thread to stop costs system calls, so do it only where stopping took at least
     * this long. If no listener wants the name, `last_thread_id` is 0 and the name is empty. */
    uint64_t name_thread_after_ns;
    bool follow, inspect; /* to hear those events */
    /* To hear SAMPLE about once in this many bytes. The least wish holds, and a thread takes it up
     * as it attaches or at the next pause. */
    size_t sample_mean_bytes;
    uint64_t sample_seed; /* with the same seed, one thread's same allocations are picked */
} mc_wishes;

typedef struct mc_event {
    size_t size; /* of this struct in the library that raised the event */
    mc_event_kind kind;
    /* The heap's state at the start and end of a pause and in COLLECTION_END; otherwise NULL. At
     * the end of an allocation failure the request has been served, if it could be. */
    const mc_usage *usage;
    union {
        mc_initialized_event initialized;
        mc_pause_event pause; /* ALLOCATION_FAILURE_START, EXPLICIT_START */
        mc_collection_event collection;
        mc_compact_event compact;
        mc_resize_event resize;
        mc_reason percolate;
        size_t out_of_memory_bytes; /* the request that got NULL; SIZE_MAX if it overflowed */
        mc_sample_event sample;
        mc_follow_event follow;
        mc_inspector *inspector;
    } as;
    mc_wishes *wishes; /* in INITIALIZED, if `size` reaches this far; otherwise NULL */
    /* In ALLOCATION_FAILURE_START, if `size` reaches this far: the heap may have had room, but
     * external memory had grown by this much since the last collection. Otherwise 0. */
    size_t external_bytes;
} mc_event;

/* An event, and all that it points to, lasts until the function returns. */
typedef void mc_listener_fn(void *context, const mc_event *event);

/* A new heap looks up this name with dlsym, so that a preloaded tool can listen with no line in
 * the program. The function returns a listener for that heap and sets its context, or returns NULL
 * to stay out. The listener's first event is INITIALIZED and its last is DESTROYED. */
#define MC_LISTENER_SYMBOL "mc_listener_v1"
typedef mc_listener_fn *mc_discover_fn(void **context);

#ifdef __cplusplus
}
#endif

#endif
