/* mcheap: a precise, generational, mark-compact heap.
 *
 * Objects move. Three rules keep a program right:
 *
 *   1. A function marked "safepoint" may collect, or wait for another thread that does. Across
 *      such a call, only references in roots and in reachable objects stay valid.
 *   2. Every reference that goes into an object goes through mc_store, even into a new object.
 *      Only mc_buffer_take makes an exception. Reading is a plain load, and roots are assigned like
 *      any variable.
 *   3. A reference slot, in an object or a root, holds one of: NULL; the address that an allocation
 *      returned; an immediate, which has any of its three low bits set; or an address outside this
 *      heap. The collector leaves the last two alone. A heap may have tags instead: see mc_config.
 *
 * MCHEAP_STRESS=1 exposes a breach of the first rule, and MCHEAP_VERIFY=1 of the other two. */
#ifndef MCHEAP_H
#define MCHEAP_H

#include "mcheap_hooks.h"

#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MC_API __attribute__((visibility("default")))

/* ---- Heaps ---- */

typedef struct mc_heap mc_heap;

typedef enum mc_mode { MC_MODE_DEFAULT, MC_MODE_FULL, MC_MODE_GENERATIONAL } mc_mode;

enum { MC_MOST_REFERENCE_TAGS = 16 };

/* Zero asks for the default. The environment variable beside a member overrides it. Sizes are
 * rounded up to whole pages.
 *
 *     mc_config config = {.size = sizeof config, .max_bytes = 64 << 20}; */
typedef struct mc_config {
    size_t size;            /* sizeof(mc_config) */
    size_t min_bytes;       /* MCHEAP_MIN: the first and least size; 4 MiB */
    size_t max_bytes;       /* MCHEAP_MAX: physical memory, or 3/4 of the cgroup's limit */
    size_t stress_interval; /* MCHEAP_STRESS: collect fully at every Nth allocation; off */
    mc_mode mode;           /* MCHEAP_MODE: generational */
    bool verify;            /* MCHEAP_VERIFY: check the heap around each collection, or abort */

    /* For tagged or NaN-boxed references. A slot's tag is its bits under `tag_mask`, which may take
     * any of the 3 lowest and the 17 highest bits, but not all 20. A slot with one of the
     * `reference_tags` has NULL or an address in its other bits, and keeps its tag when the object
     * moves. A slot with any other tag is an immediate, so list 0 if slots also hold plain
     * addresses. The list is copied. A parameter named `object` is always a plain address. */
    uint64_t tag_mask;
    const uint64_t *reference_tags;
    size_t reference_tag_count;
} mc_config;

/* `config` may be NULL. Returns NULL and sets errno on failure. Heaps are independent: a reference
 * from one to another keeps nothing alive and is not updated. */
MC_API mc_heap *mc_heap_create(const mc_config *config);

/* Frees every object and every handle that is still attached, and runs no finalizer. No other
 * thread may be using the heap. */
MC_API void mc_heap_destroy(mc_heap *heap);

/* A listener hears INITIALIZED as it is added, then whole pauses, and nothing once its removal has
 * returned. These return false when out of memory, and when there is no such listener. */
MC_API bool mc_listener_add(mc_heap *heap, mc_listener_fn *listener, void *context);
MC_API bool mc_listener_remove(mc_heap *heap, mc_listener_fn *listener, void *context);

/* ---- Threads ---- */

typedef struct mc_root {
    struct mc_root *outer;
    void *variable;
} mc_root;

/* One thread's handle on one heap. The members are for this header's inline functions only. */
typedef struct mc_thread {
    uintptr_t cursor, limit; /* memory to allocate from */
    uintptr_t young_start;   /* a store below this needs mc_remember */
    mc_root *roots;
} mc_thread;

/* Safepoints. A thread attaches before it touches the heap, and detaches before it ends. Attaching
 * returns NULL when out of memory. */
MC_API mc_thread *mc_thread_attach(mc_heap *heap);
MC_API void mc_thread_detach(mc_thread *thread);

/* Safepoint. A collection waits for every attached thread, so a long loop that does not allocate
 * calls this now and then. */
MC_API void mc_safepoint(mc_thread *thread);

/* Safepoints. Step out around anything that may block on another thread (a join, a lock, a read),
 * so that collections go ahead. Until it is back in, the thread does not use its handle, its roots
 * or any object that can move. */
MC_API void mc_step_out(mc_thread *thread);
MC_API void mc_step_in(mc_thread *thread);

/* ---- Types ---- */

enum { MC_BYTE_ELEMENTS = 1, MC_REF_ELEMENTS = 2, MC_TRACED = 4 };

/* Describes objects, and must outlive the heap. An object is a fixed part; in an array, elements
 * follow at offset `size`, which for references is a multiple of 8.
 *
 *     static const mc_type pair_type = {
 *         .name = "pair", .size = sizeof(struct pair),
 *         .refs = MC_REF(struct pair, head) | MC_REF(struct pair, tail)}; */
typedef struct mc_type {
    const char *name; /* for messages */
    uint32_t size;    /* of the fixed part */
    uint32_t flags;   /* one MC_..._ELEMENTS for an array, and MC_TRACED; others are reserved */
    uint64_t refs;    /* bit N: word N of the fixed part is a reference slot */
} mc_type;

/* Does not compile for a member past the first 64 words. */
#define MC_REF(type, member) \
    ((uint64_t)sizeof(char[offsetof(type, member) < 512 ? 1 : -1]) << offsetof(type, member) / 8)

/* For a layout that `refs` cannot describe, such as a union. `trace` calls `visit` once with the
 * address of each further slot that `object` has at that moment. Slots are aligned words within the
 * object, and are written with mc_store like any other. A word may be a slot at one time and raw
 * data at another.
 *
 * It runs on any thread while the others are stopped, perhaps on an object that is still all zero
 * or already dead. Other objects may be half moved, so it reads only this one and memory outside
 * the heap. It writes nothing, does not block, and calls only mc_type_of and mc_length.
 *
 *     static const mc_traced_type cell_type = {
 *         {.name = "cell", .size = sizeof(struct cell), .flags = MC_TRACED}, trace_cell};
 *     struct cell *cell = mc_alloc(thread, &cell_type.type); */
typedef void mc_slot_fn(void *context, void *slot);
typedef void mc_trace_fn(void *object, mc_slot_fn *visit, void *context);
typedef struct mc_traced_type {
    mc_type type;
    mc_trace_fn *trace;
} mc_traced_type;

/* ---- Allocation ----
 *
 * Safepoints. Objects come zeroed and aligned to 8 bytes. When the heap cannot hold the request the
 * result is NULL, errno is ENOMEM, and the heap stays usable; success leaves errno alone. */

/* Objects of at least this whole size go to the large-object area, and never move. */
#define MC_LARGE_BYTES 65536

/* The whole size, as events and mc_heap_usage count it, of an object with `bytes` of contents. */
#define MC_OBJECT_BYTES(bytes) (8 + (((size_t)(bytes) + 7) & ~(size_t)7))
#define MC_ARRAY_BYTES(bytes) (8 + MC_OBJECT_BYTES(bytes))

/* An array of `length` elements. For a type without elements `length` is ignored. */
MC_API void *mc_alloc_array(mc_thread *thread, const mc_type *type, size_t length);

/* Arrays with no fixed part: of references, and of raw data. */
MC_API void **mc_alloc_refs(mc_thread *thread, size_t length);
MC_API void *mc_alloc_bytes(mc_thread *thread, size_t length);

/* The two halves of mc_alloc's fast path, for a caller that wants its rooting and its handling of
 * NULL on the slow path only. Neither is a safepoint. mc_buffer_take needs a true mc_buffer_fits,
 * and does not zero: fill every reference slot before the next safepoint. Until that safepoint,
 * this thread may assign to the new object's slots without mc_store. */
static inline bool mc_buffer_fits(const mc_thread *thread, const mc_type *type) {
    return thread->cursor + MC_OBJECT_BYTES(type->size) <= thread->limit && !type->flags;
}

static inline void *mc_buffer_take(mc_thread *thread, const mc_type *type) {
    uintptr_t start = thread->cursor;
    thread->cursor = start + MC_OBJECT_BYTES(type->size);
    *(const mc_type **)start = type;
    return (void *)(start + 8);
}

static inline void *mc_alloc(mc_thread *thread, const mc_type *type) {
    if (__builtin_expect(!mc_buffer_fits(thread, type), 0))
        return mc_alloc_array(thread, type, 0);
    return memset(mc_buffer_take(thread, type), 0, MC_OBJECT_BYTES(type->size) - 8);
}

static inline const mc_type *mc_type_of(const void *object) {
    return ((const mc_type *const *)object)[-1];
}

/* For arrays only. */
static inline size_t mc_length(const void *array) {
    return ((const size_t *)array)[-2] >> 2;
}

/* A well-mixed number that stays with `object` when it moves, and that no other object of this heap
 * ever has. The first call for an object takes a little memory outside the heap; if there is none,
 * the result is 0 and errno is ENOMEM. */
MC_API uint64_t mc_identity_hash(mc_thread *thread, const void *object);

/* ---- Stores ---- */

/* The slow half of mc_store. */
MC_API void mc_remember(mc_thread *thread, void *slot);

/* `slot` is the address of a reference slot: mc_store(thread, &pair->head, value). Never allocate
 * in the arguments, because the object could move after its slot's address was taken. */
static inline void mc_store(mc_thread *thread, void *slot, const void *value) {
    memcpy(slot, &value, sizeof value);
    if (__builtin_expect((uintptr_t)slot < thread->young_start, 0))
        mc_remember(thread, slot);
}

/* ---- Roots ----
 *
 *     mc_scope scope = mc_scope_open(thread);
 *     MC_ROOT(thread, list);      // `list` is an initialized local variable or a parameter
 *     ...                         // collections keep its object, and update `list`
 *     mc_scope_close(thread, scope);
 *
 * Closing a scope drops every root made since it opened, so one close also mends a longjmp. Close
 * it before leaving the block that holds the MC_ROOT. */
typedef mc_root *mc_scope;

static inline mc_scope mc_scope_open(const mc_thread *thread) {
    return thread->roots;
}

static inline void mc_scope_close(mc_thread *thread, mc_scope scope) {
    thread->roots = scope;
}

/* `variable` is the address of a reference slot. It and `root` last until the scope closes. */
static inline void mc_root_push(mc_thread *thread, mc_root *root, void *variable) {
    root->outer = thread->roots;
    root->variable = variable;
    thread->roots = root;
}

#define MC_ROOT(thread, variable) \
    mc_root mc_root_##variable;   \
    mc_root_push(thread, &mc_root_##variable, &(variable))

/* Global roots: `count` adjacent slots outside the heap, which any thread may remove. Adding
 * returns false when out of memory, and removing when no such roots were added. */
MC_API bool mc_global_add(mc_thread *thread, void *slots, size_t count);
MC_API bool mc_global_remove(mc_thread *thread, void *slots);

/* A language's variables mostly lie in objects, where a tool that asks what holds a leak cannot
 * tell them from other slots. `list` names them: it calls `report` with each variable's name and
 * value, which is anything that a reference slot may hold. It runs only when a listener inspects
 * the roots, on any thread and while the others are stopped. It may read objects, and must neither
 * block nor call the library. It keeps nothing alive. NULL removes it. */
typedef void mc_variable_fn(void *reporter, const char *name, size_t name_length,
                            const void *value);
typedef void mc_variables_fn(void *context, mc_variable_fn *report, void *reporter);
MC_API void mc_variables_set(mc_thread *thread, mc_variables_fn *list, void *context);

/* ---- Holding objects still ---- */

/* A pinned object stays alive and in place until it is unpinned as often, by any thread. Pinning
 * returns false when out of memory, and unpinning when the object was not pinned. */
MC_API bool mc_pin(mc_thread *thread, void *object);
MC_API bool mc_unpin(mc_thread *thread, void *object);

/* While any thread is in a critical region no object moves, and the heap grows instead. Unreachable
 * objects still die. Regions nest, and may span allocation and stepping out. */
MC_API void mc_critical_enter(mc_thread *thread);
MC_API void mc_critical_leave(mc_thread *thread);

/* ---- Weak references, ephemerons and finalizers ---- */

/* An object in the heap like any other, of MC_WEAK_BYTES in all. */
typedef struct mc_weak mc_weak;
#define MC_WEAK_BYTES 24

/* Safepoint, which `target` survives. It is anything that a slot may hold. Returns NULL as
 * allocation does. */
MC_API mc_weak *mc_weak_create(mc_thread *thread, void *target);

/* The target, or NULL once a collection has found it unreachable: before its finalizer runs. */
MC_API void *mc_weak_get(const mc_weak *weak);

/* An entry of a table with weak keys: an object of MC_EPHEMERON_BYTES in all, which keeps its value
 * alive only while something else keeps its key alive. The value may refer to the key. When the key
 * has died, which is after its finalizer has run, both read as NULL for good. */
typedef struct mc_ephemeron mc_ephemeron;
#define MC_EPHEMERON_BYTES 48

/* Safepoint, which `key` and `value` survive. They are anything that a slot may hold. An immediate
 * key never dies, and a NULL one has died already. Returns NULL as allocation does. */
MC_API mc_ephemeron *mc_ephemeron_create(mc_thread *thread, void *key, void *value);
MC_API void *mc_ephemeron_key(const mc_ephemeron *ephemeron);
MC_API void *mc_ephemeron_value(const mc_ephemeron *ephemeron);
MC_API void mc_ephemeron_set_value(mc_thread *thread, mc_ephemeron *ephemeron, void *value);

/* May use the heap freely. `object` is an ordinary reference: root it across safepoints. */
typedef void mc_finalizer_fn(mc_thread *thread, void *object, void *context);

/* A collection that finds `object` unreachable queues the finalizer, and keeps the object and all
 * that it reaches until the finalizer has run, once. Returns false when out of memory. */
MC_API bool mc_finalizer_add(mc_thread *thread, void *object, mc_finalizer_fn *finalizer,
                             void *context);

/* Safepoint. Runs the queued finalizers on this thread, in no set order, and returns how many.
 * They run at no other time. */
MC_API size_t mc_finalizers_run(mc_thread *thread);

/* ---- External memory ---- */

/* Report memory outside the heap that objects own, as it is taken and as it is freed. Its growth
 * brings the next collection nearer, as allocation would, but takes nothing from `max_bytes`.
 * Neither is a safepoint: a collection that falls due runs in this thread's next allocation. */
MC_API void mc_external_add(mc_thread *thread, size_t bytes);
MC_API void mc_external_remove(mc_thread *thread, size_t bytes);

/* ---- Collecting ---- */

/* Safepoints. A full collection, which also gives spare memory back; and a collection of the young
 * objects, which is a full one where the heap has no generations or needs that. */
MC_API void mc_collect(mc_thread *thread);
MC_API void mc_collect_nursery(mc_thread *thread);

/* Exact, but for what other threads have put in their current buffers. */
MC_API mc_usage mc_heap_usage(mc_thread *thread);

#ifdef __cplusplus
}
#endif

#endif
