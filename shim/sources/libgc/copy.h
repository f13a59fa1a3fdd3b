/* One copy of the Boehm collector in the host. The shim does not link with libgc or include its
 * headers: what it needs of the public interface of libgc 8 is declared here. */
#ifndef SHIM_LIBGC_COPY_H
#define SHIM_LIBGC_COPY_H

#include "events/heap.h"
#include "host/guard.h"
#include "host/redirect.h"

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
    uintptr_t unused[6];
    uintptr_t freed_since_collection;
};

/* The functions that the shim only calls. None of them takes libgc's lock. */
struct libgc_queries {
    size_t (*statistics)(struct libgc_statistics *statistics, size_t size);
    void (*each_live_object)(void (*visit)(void *object, size_t bytes, void *data), void *data);
    unsigned (*version)(void);
    uintptr_t (*free_space_divisor)(void);
    unsigned long (*time_limit)(void);
    int (*helper_threads)(void); /* may be NULL */
    int (*is_incremental)(void);
    int (*full_frequency)(void);
    int (*all_interior_pointers)(void);
};

struct libgc_copy {
    struct heap *heap; /* NULL while this place is free */
    struct libgc_queries query;
    uintptr_t collect_start; /* the code of GC_gcollect */
    size_t collect_size;
    _Atomic uintptr_t max_bytes; /* libgc has no getter for it; 0 is no limit */
    atomic_bool announced;

    /* libgc's lock guards the rest. */
    uint64_t live_bytes, heap_with_unmapped;
    uint64_t stop_requested_ns, stopped_ns, allocated_bytes;
    bool marked;
};

/* What the thread has asked of libgc, and so the cause of a collection that it runs. */
struct libgc_request {
    enum { LIBGC_UNSEEN, LIBGC_INITIALIZE, LIBGC_COLLECT, LIBGC_ALLOCATE } kind;
    bool rounded; /* up to libgc's size class */
    size_t bytes;
};

extern THREAD_LOCAL struct libgc_request libgc_request;

/* events.c: what the hooks mean. */
void libgc_on_collection(struct libgc_copy *copy, int event);
void libgc_on_thread(struct libgc_copy *copy, int event);
void libgc_on_growth(struct libgc_copy *copy, uintptr_t heap_with_unmapped);
void libgc_on_warning(struct libgc_copy *copy, const char *format, uintptr_t argument);
void libgc_on_return(struct libgc_copy *copy);

/* figures.c: what libgc can tell. */
struct libgc_statistics libgc_statistics(const struct libgc_copy *copy);
void libgc_announce(struct libgc_copy *copy);
void libgc_note_changed_settings(struct libgc_copy *copy);
struct reading libgc_reading_before(struct libgc_copy *copy);
void libgc_measure_after(struct libgc_copy *copy, struct pause_end *end);

#endif
