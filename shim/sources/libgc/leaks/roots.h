/* A copy of the roots of one collection. The search for holders comes after the pause, when stacks
 * have changed and other ranges may be gone, so each word that points into the heap is kept at the
 * moment when libgc takes its range. Only the collecting thread uses this. */
#ifndef SHIM_LIBGC_ROOTS_H
#define SHIM_LIBGC_ROOTS_H

#include "sources/libgc/leaks/objects.h"

#include <pthread.h>

/* In the order of their claims on an object that several hold. */
enum origin {
    ORIGIN_GLOBAL,
    ORIGIN_REGISTERED, /* with GC_add_roots */
    ORIGIN_STACK,
    ORIGIN_DOUBTFUL_GLOBAL, /* perhaps libgc's own, where that is part of the executable */
    ORIGIN_COLLECTOR
};

struct root_word {
    uintptr_t address, object;
    enum origin origin;
    uint32_t thread_id; /* of a stack, or 0 if that is not known */
};

enum { NAMED_THREADS_MAX = 4096 };

/* All but the first three begins as zeros. */
struct roots {
    const struct libgc_objects *objects;
    const struct link_map *libgc;
    struct extent {
        uintptr_t start, end;
    } libgc_tables; /* which libgc leaves out of its roots; empty if they are not known */

    struct root_word *words;
    size_t count, capacity;
    bool has_static_data, has_reached_stacks;
    size_t thread_count;
    struct known_thread {
        uintptr_t top; /* an address near the cold end of its stack */
        uint32_t id;
    } threads[NAMED_THREADS_MAX];
};

/* Empties it, and gives back its memory. */
void roots_clear(struct roots *roots);

/* While the world is stopped: libgc has suspended a thread, or takes a range for roots. */
void roots_note_thread(struct roots *roots, pthread_t thread);
void roots_note_range(struct roots *roots, struct extent range, bool eager);

/* Once the world runs again: finds the roots that libgc did not show. An incremental collection
 * shows only some, and a libgc that calls its own functions directly shows none. */
void roots_complete(struct roots *roots, bool incremental);

#endif
