/* A heap is one reservation of address space:
 *
 *     base    large_floor    split  bottom        young_start       top       end
 *      |    <-    | large blocks |   | old objects  | young objects  |   ->    |
 *
 * All that is old lies below all that is young, so the write barrier is one comparison. `bottom`
 * leaves `split` only in stress mode.
 *
 * Its `size` is not an address but a budget, which small and large objects both draw on.
 *
 * `lock` guards everything but the listeners, and a collection holds it throughout. */
#ifndef MCHEAP_HEAP_H
#define MCHEAP_HEAP_H

#include "bitmap.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    KIB = 1024,
    MIB = 1024 * KIB,
    COMMIT_STEP = 2 * MIB, /* also the commonest size of a huge page */
    MARK_STACK_ENTRIES = 64 * 1024,
};

/* Free memory below `top`. It starts as a filler does. */
struct gap {
    word filler;
    struct gap *next;
};

/* Starts a run of whole pages in the large-object area. The object follows. */
struct large {
    size_t bytes;
    size_t object_bytes; /* 0 in a hole */
    struct large *link;  /* the next hole, or the next block that marking has yet to scan */
    bool marked;
};

/* What marking noted about the objects that start in one CHUNK and refer to higher addresses. */
struct chunk {
    uintptr_t reach; /* the highest header that they refer to */
    size_t lead;     /* from the first of them to the end of the chunk */
};

/* Addresses, each with how often it was added. */
struct table {
    struct entry {
        uintptr_t address;
        size_t additions, slots;
    } * entries;
    size_t count, capacity;
};

struct finalizer {
    word object;
    mc_finalizer_fn *run;
    void *context;
};

struct thread {
    mc_thread inlined; /* first, so that a handle is also its thread */
    mc_heap *heap;
    struct thread *next;
    uintptr_t buffer; /* the start of what `inlined` allocates from */
    size_t critical_depth;
    size_t stored_count;
    uintptr_t stored[256]; /* slots on their way into the remembered set */
    uint64_t id;           /* the kernel's; 0 unless a listener inspects */

    /* sample.c */
    size_t most_plain_bytes; /* of a request that needs no thought of sampling, and might be met */
    size_t sample_mean_bytes;
    size_t hidden_bytes; /* the part of the buffer beyond `inlined.limit` */
    uint64_t random;
};

struct mc_heap {
    mc_config config;
    size_t page, size;
    pthread_mutex_t lock;

    /* memory.c */
    void *mapping;
    size_t mapping_bytes;
    uintptr_t base, split, end;
    struct bitmap marks, offsets, remembered;
    struct chunk *chunks;
    uint8_t *cards; /* for each CHUNK: it may hold remembered slots */

    /* small.c */
    uintptr_t bottom, young_start, top;
    uintptr_t aged_end; /* young objects below this have survived a collection */
    uintptr_t touched, committed;
    struct gap *gaps, **gaps_tail;
    size_t gap_bytes, old_used, young_used;
    size_t quarantine; /* stress: how much freed memory this collection may still withhold */

    /* large.c */
    uintptr_t large_floor;
    struct large *holes;
    size_t large_bytes, large_used;

    /* threads.c */
    struct thread *threads;
    atomic_bool stopping;
    size_t running, parked, pauses;
    pthread_cond_t all_stopped, restarted;
    uint64_t stop_began_ns, arrivals_ns;
    char last_thread_name[16];
    uint64_t last_thread_id, last_thread_asked_ns;
    clockid_t last_thread_clock;
    _Atomic uint64_t name_thread_after_ns; /* the least that a listener has wished for */
    mc_pause_event pause;                  /* gathers the figures of the next pause */

    /* roots.c, weak.c, mark.c */
    struct table globals, pins;
    uintptr_t *sorted_pins;
    size_t sorted_pins_capacity;
    struct finalizer *finalizers; /* the queued ones come first */
    size_t finalizer_count, finalizers_queued, finalizer_capacity;
    uintptr_t *mark_stack;

    /* policy.c, stress.c */
    size_t occupied_after_full, allocations_since_stress;
    size_t nursery_streak, streak_limit, costly_streak, futile_streak;
    bool old_space_full, was_prevented;

    /* inspect.c */
    mc_variables_fn *list_variables;
    void *variables_context;

    /* events.c. Taken after `lock`, and held from a pause's opening event to its closing one. */
    pthread_mutex_t events_lock;
    struct listener *listeners;
    atomic_bool followed, inspected; /* a listener wishes for that event */
    atomic_size_t sample_mean_bytes; /* the least wish; 0 if there is none */
    _Atomic uint64_t sample_seed;    /* of the next thread */
};

/* One collection, of the small objects from `from` up, and of the large ones if it is full. */
struct collection {
    mc_heap *heap;
    mc_collection_event event;
    uintptr_t from;
    mc_count live; /* small objects only */
    mc_count moved;

    /* Marking's work in hand. */
    uintptr_t *stack_top;
    uintptr_t deferred_start, deferred_end;
    struct large *unscanned;
    mc_weak *weaks;
};

/* The allocation that a pause must serve. */
struct request {
    struct thread *thread;
    size_t bytes;
    uintptr_t start; /* 0 until it is served */
};

enum cause { CAUSE_ALLOCATION, CAUSE_STRESS, CAUSE_EXPLICIT, CAUSE_EXPLICIT_NURSERY };

static inline struct thread *thread_of(mc_thread *handle) {
    return (struct thread *)handle;
}

static inline mc_heap *lock_heap_of(mc_thread *handle) {
    pthread_mutex_lock(&thread_of(handle)->heap->lock);
    return thread_of(handle)->heap;
}

static inline bool heap_is_generational(const mc_heap *heap) {
    return heap->config.mode == MC_MODE_GENERATIONAL;
}

/* Objects, buffers in use, and scraps too small to allocate from. */
static inline size_t heap_occupied(const mc_heap *heap) {
    return heap->large_bytes + (heap->top - heap->bottom - heap->gap_bytes);
}

static inline size_t heap_room(const mc_heap *heap) {
    return less_or_zero(heap->size, heap_occupied(heap));
}

static inline bool heap_is_nearly_full(const mc_heap *heap) {
    return heap_room(heap) < heap->size / 20;
}

static inline size_t chunk_index(const mc_heap *heap, uintptr_t address) {
    return (address - heap->base) / CHUNK;
}

static inline struct large *large_of(const mc_heap *heap, uintptr_t header) {
    return (struct large *)round_down(header, heap->page);
}

static inline uintptr_t large_header(const struct large *block) {
    return header_at((uintptr_t)(block + 1));
}

static inline void count_add(mc_count *count, size_t bytes) {
    count->objects++;
    count->bytes += bytes;
}

/* allocate.c */
bool mc_request_serve(struct request *request);
void mc_buffer_retire(struct thread *thread);

/* collect.c. Called with the lock held and no stop under way; returns with the lock released. */
void mc_pause(struct thread *thread, enum cause cause, struct request *request);

/* compact.c */
void mc_compact(struct collection *collection);
void mc_sweep_in_place(struct collection *collection);
void mc_clear_tables(mc_heap *heap, uintptr_t from);

/* events.c */
bool mc_events_open(mc_heap *heap);
void mc_events_close(mc_heap *heap);
void mc_raise(mc_heap *heap, mc_event event);
void mc_raise_out_of_memory(mc_heap *heap, size_t bytes);
uint64_t mc_now_ns(void);

/* heap.c */
mc_usage mc_usage_now(const struct thread *thread);

/* large.c */
size_t mc_large_block_bytes(const mc_heap *heap, size_t object_bytes);
uintptr_t mc_large_take(mc_heap *heap, size_t object_bytes);
struct large *mc_large_next(const mc_heap *heap, const struct large *previous);
void mc_large_sweep(mc_heap *heap);

/* mark.c */
void mc_mark(struct collection *collection);
void mc_mark_only(struct collection *collection);
void mc_mark_slot(void *context, word *slot); /* a slot_fn for a collection */
bool mc_is_unmarked(const struct collection *collection, word reference);

/* memory.c */
bool mc_memory_reserve(mc_heap *heap);
bool mc_memory_commit(uintptr_t start, uintptr_t end);
void mc_memory_decommit(const mc_heap *heap, uintptr_t start, uintptr_t end);
void mc_memory_release(const mc_heap *heap, uintptr_t start, uintptr_t end);
void mc_memory_release_with_tables(const mc_heap *heap, uintptr_t start, uintptr_t end);

/* policy.c */
mc_reason mc_policy_percolation(const mc_heap *heap);
void mc_policy_after_nursery(mc_heap *heap, enum cause cause, size_t collected, size_t survived);
void mc_policy_after_full(mc_heap *heap, enum cause cause, size_t wanted, bool prevented);
bool mc_policy_is_excessive(mc_heap *heap);

/* remember.c */
typedef bool keep_fn(void *context, word *slot);
void mc_remembered_add(mc_heap *heap, uintptr_t slot);
void mc_remembered_flush(struct thread *thread);
void mc_remembered_filter(mc_heap *heap, keep_fn *keep, void *context);

/* roots.c */
void mc_roots_visit(mc_heap *heap, slot_fn *visit, void *context);
const uintptr_t *mc_pins_sort(mc_heap *heap, uintptr_t from);
bool mc_in_critical_region(const mc_heap *heap);

/* settings.c */
bool mc_settings_resolve(mc_config *config, const mc_config *given, size_t page);

/* small.c */
uintptr_t mc_small_take(mc_heap *heap, size_t least, size_t *bytes);
bool mc_small_commit(mc_heap *heap, uintptr_t end);
void mc_small_drop_gaps(mc_heap *heap, uintptr_t from);
void mc_small_add_gap(mc_heap *heap, uintptr_t start, uintptr_t end);
void mc_small_lower_top(mc_heap *heap, uintptr_t top);
void mc_small_trim_top(mc_heap *heap, size_t slack);
void mc_small_trim(mc_heap *heap);

/* stress.c */
bool mc_stress_is_due(mc_heap *heap);
uintptr_t mc_stress_destination(mc_heap *heap, size_t live_bytes);
void mc_stress_abandon(mc_heap *heap, uintptr_t bottom, uintptr_t top);
bool mc_stress_withholds(mc_heap *heap, uintptr_t start, uintptr_t end);

/* table.c */
struct entry *mc_table_add(struct table *table, uintptr_t address);
bool mc_table_remove(struct table *table, uintptr_t address);
bool mc_array_reserve(void *array, size_t *capacity, size_t count, size_t item_bytes);

/* threads.c. All with the lock held. */
void mc_world_sit_out_pause(mc_heap *heap);
void mc_world_stop(mc_heap *heap);
void mc_world_restart(mc_heap *heap);

static inline void mc_world_yield(mc_heap *heap) {
    if (UNLIKELY(heap->stopping))
        mc_world_sit_out_pause(heap);
}

/* verify.c */
void mc_verify(mc_heap *heap, const char *when);

/* weak.c */
void mc_weaks_clear(struct collection *collection);
void mc_finalizers_queue(struct collection *collection);

#endif
