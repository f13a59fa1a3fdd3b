/* Report any collector's pauses to gctap. There is nothing to link, but for -ldl before glibc 2.34.
 * Without the preloaded shim gctap_open returns NULL, and every other call is one untaken branch.
 *
 *     gctap_reporter *tap = gctap_open("mygc", "1.0");
 *     ...
 *     gctap_pause_begin(tap, GCTAP_ALLOCATION_FAILURE, requested_bytes);
 *     gctap_heap_before(tap, used_bytes, heap_bytes);
 *     gctap_phase_begin(tap, GCTAP_MARK);  mark();   gctap_phase_end(tap, GCTAP_MARK);
 *     gctap_phase_begin(tap, GCTAP_SWEEP); sweep();  gctap_phase_end(tap, GCTAP_SWEEP);
 *     gctap_heap_after(tap, live_bytes, heap_bytes);
 *     gctap_pause_end(tap);
 *
 * Only the first and last call of a pause are required; what is not reported is left out of the
 * log. A generational or incremental collector also says with gctap_collection what each pause did,
 * or its garbage is taken for live data. Calls on one reporter must not overlap, apart from
 * gctap_concurrent. A call out of order costs that pause, which the log counts as lost. */
#ifndef GCTAP_H
#define GCTAP_H

#include <dlfcn.h>
#include <errno.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum gctap_cause {
    GCTAP_ALLOCATION_FAILURE, /* or allocation has made the next slice due */
    GCTAP_EXPLICIT,           /* the program asked */
    GCTAP_FINALIZERS,         /* registering finalizers forced it */
    GCTAP_RUNTIME             /* the runtime's own reasons: start-up, a timer, being idle */
} gctap_cause;

typedef enum gctap_kind {
    GCTAP_FULL,    /* what is left is live */
    GCTAP_PARTIAL, /* only young objects, or old marks were kept: some of what is left is dead */
    GCTAP_SLICE    /* a part of a collection that is still unfinished */
} gctap_kind;

typedef enum gctap_phase {
    GCTAP_MARK,
    GCTAP_SWEEP,
    GCTAP_COMPACT,
    GCTAP_ROOTS,    /* finding the roots */
    GCTAP_SCAVENGE, /* copying survivors */
    GCTAP_FINALIZE  /* finalizers and weak references */
} gctap_phase;

/* In place of a number of objects or bytes that the collector does not know. */
#define GCTAP_UNKNOWN SIZE_MAX

/* The wire between this header and the shim, not for direct use. Calls are only ever added, and
 * the shim ignores those that it does not know. */
typedef enum gctap_call {
    GCTAP_CALL_CLOSE,
    GCTAP_CALL_PAUSE_BEGIN,
    GCTAP_CALL_PAUSE_END,
    GCTAP_CALL_PHASE_BEGIN,
    GCTAP_CALL_PHASE_END,
    GCTAP_CALL_HEAP_BEFORE,
    GCTAP_CALL_HEAP_AFTER,
    GCTAP_CALL_MOVED,
    GCTAP_CALL_RESIZED,
    GCTAP_CALL_OUT_OF_MEMORY,
    GCTAP_CALL_COLLECTION,
    GCTAP_CALL_ALLOCATED,
    GCTAP_CALL_PROMOTED,
    GCTAP_CALL_LIVE_OBJECTS,
    GCTAP_CALL_CONCURRENT,
    GCTAP_CALL_CENSUS,       /* the address of a gctap_census_row, and its size */
    GCTAP_CALL_CENSUS_WANTED /* the address of an int that is 0, which the shim may set */
} gctap_call;

typedef struct gctap_census_row {
    const char *type;
    size_t objects, bytes;
} gctap_census_row;

typedef struct gctap_reporter gctap_reporter;
struct gctap_reporter {
    void (*send)(gctap_reporter *reporter, uint32_t call, uint64_t first, uint64_t second);
};
typedef gctap_reporter *gctap_discover_fn(const char *collector, const char *version);

static inline void gctap_send(gctap_reporter *tap, gctap_call call, uint64_t first,
                              uint64_t second) {
    if (__builtin_expect(tap != NULL, 0))
        tap->send(tap, call, first, second);
}

/* One reporter for each heap. Both strings are copied; `version` may be NULL. */
static inline gctap_reporter *gctap_open(const char *collector, const char *version) {
    int saved_errno = errno;
    void *symbol = dlsym(NULL, "gctap_reporter_v1"); /* RTLD_DEFAULT, without _GNU_SOURCE */
    gctap_reporter *tap = NULL;
    if (symbol) {
        gctap_discover_fn *discover;
        memcpy(&discover, &symbol, sizeof discover);
        tap = discover(collector, version);
    } else {
        dlerror(); /* the program's next dlerror must not report our lookup */
    }
    errno = saved_errno;
    return tap;
}

/* The heap is gone, and so is the reporter. Needless at exit. */
static inline void gctap_close(gctap_reporter *tap) {
    gctap_send(tap, GCTAP_CALL_CLOSE, 0, 0);
}

/* `requested_bytes` is the allocation that failed: 0 if unknown, or if the cause is explicit. */
static inline void gctap_pause_begin(gctap_reporter *tap, gctap_cause cause,
                                     size_t requested_bytes) {
    gctap_send(tap, GCTAP_CALL_PAUSE_BEGIN, cause, requested_bytes);
}

/* Writes the stanza, so call it once the program's threads run again. The calls between a pause's
 * two ends never allocate, lock or write, and are safe while threads are stopped. */
static inline void gctap_pause_end(gctap_reporter *tap) {
    gctap_send(tap, GCTAP_CALL_PAUSE_END, 0, 0);
}

/* Within a pause: what it did. The slice that ends a cycle says GCTAP_FULL, or GCTAP_PARTIAL if the
 * cycle was a young one. Without this call a pause is a full collection. */
static inline void gctap_collection(gctap_reporter *tap, gctap_kind kind) {
    gctap_send(tap, GCTAP_CALL_COLLECTION, kind, 0);
}

/* Phases do not nest. One that runs more than once in a pause is added up. */
static inline void gctap_phase_begin(gctap_reporter *tap, gctap_phase phase) {
    gctap_send(tap, GCTAP_CALL_PHASE_BEGIN, phase, 0);
}

static inline void gctap_phase_end(gctap_reporter *tap, gctap_phase phase) {
    gctap_send(tap, GCTAP_CALL_PHASE_END, phase, 0);
}

/* The heap's figures, within a pause. The bytes in use afterwards count as live only in a full
 * collection. A heap's size is logged if both readings have one; it may be GCTAP_UNKNOWN. */
static inline void gctap_heap_before(gctap_reporter *tap, size_t used_bytes, size_t heap_bytes) {
    gctap_send(tap, GCTAP_CALL_HEAP_BEFORE, used_bytes, heap_bytes);
}

static inline void gctap_heap_after(gctap_reporter *tap, size_t live_bytes, size_t heap_bytes) {
    gctap_send(tap, GCTAP_CALL_HEAP_AFTER, live_bytes, heap_bytes);
}

/* Within a pause: how many objects it leaves. They too count as live only in a full collection. */
static inline void gctap_live_objects(gctap_reporter *tap, size_t objects) {
    gctap_send(tap, GCTAP_CALL_LIVE_OBJECTS, objects, 0);
}

/* Within a pause: what the program has allocated since the previous one. */
static inline void gctap_allocated(gctap_reporter *tap, size_t objects, size_t bytes) {
    gctap_send(tap, GCTAP_CALL_ALLOCATED, objects, bytes);
}

/* Within a pause: what became old. */
static inline void gctap_promoted(gctap_reporter *tap, size_t objects, size_t bytes) {
    gctap_send(tap, GCTAP_CALL_PROMOTED, objects, bytes);
}

/* The collector has worked for this long beside the program, as a concurrent marker does. Any
 * thread may call this at any time, even while another call is under way. It never writes. */
static inline void gctap_concurrent(gctap_reporter *tap, uint64_t nanoseconds) {
    gctap_send(tap, GCTAP_CALL_CONCURRENT, nanoseconds, 0);
}

/* Within a full collection: whether to count this one's live objects for gctap_census. The answer
 * is yes only with GCTAP_LEAKS=1, and then seldom enough that counting takes a few percent of the
 * program's time at most. Counting is the collector's own work, and so a part of the pause. */
static inline int gctap_census_wanted(gctap_reporter *tap) {
    int wanted = 0;
    if (__builtin_expect(tap == NULL, 1))
        return 0;
    tap->send(tap, GCTAP_CALL_CENSUS_WANTED, (uintptr_t)&wanted, 0);
    return wanted;
}

/* Within a full collection: the live objects of one type, once for each type. The name is copied.
 * The log keeps the 256 largest types, whether or not the census was wanted. */
static inline void gctap_census(gctap_reporter *tap, const char *type, size_t objects,
                                size_t bytes) {
    gctap_census_row row = {type, objects, bytes};
    gctap_send(tap, GCTAP_CALL_CENSUS, (uintptr_t)&row, sizeof row);
}

/* What a compacting or copying collector moved, within a pause. */
static inline void gctap_moved(gctap_reporter *tap, size_t objects, size_t bytes) {
    gctap_send(tap, GCTAP_CALL_MOVED, objects, bytes);
}

/* The heap grew or shrank, within a pause or between two. */
static inline void gctap_resized(gctap_reporter *tap, size_t old_bytes, size_t new_bytes) {
    gctap_send(tap, GCTAP_CALL_RESIZED, old_bytes, new_bytes);
}

/* A request could not be met. This alone is written at once, even within a pause. */
static inline void gctap_out_of_memory(gctap_reporter *tap, size_t requested_bytes) {
    gctap_send(tap, GCTAP_CALL_OUT_OF_MEMORY, requested_bytes, 0);
}

#ifdef __cplusplus
}
#endif

#endif
