/* Chooses among the allocations of a libgc heap, on any thread and without libgc's lock.
 *
 * Most objects are handed out from a thread's own free lists, with no call that the shim could see
 * cheaply. What it sees is each batch that refills such a list. */
#ifndef SHIM_LIBGC_SAMPLING_H
#define SHIM_LIBGC_SAMPLING_H

#include "host/guard.h"
#include "leaks/sampler.h"
#include "leaks/samples.h"
#include "sources/libgc/leaks/objects.h"

struct sampling {
    const struct libgc_objects *objects;
    int (*finds_leaks)(void); /* GC_get_find_leak */
    struct samples *samples;
    _Atomic size_t block_bytes; /* no batch is larger by a whole object */
};

enum { USUAL_BLOCK_BYTES = 4096, AWAITED_LISTS_MAX = 8 };

struct sampling_thread {
    struct sampler sampler;
    /* libgc's functions call one another, and only the innermost call counts. This is the
     * complement of the last object that was counted, which so keeps nothing alive. */
    uintptr_t counted;
    size_t awaited_count;
    uintptr_t awaited_lists[AWAITED_LISTS_MAX]; /* whose next batch begins with a chosen object */
};

extern THREAD_LOCAL struct sampling_thread sampling_thread;

void sampling_choose(struct sampling *sampling, uintptr_t object, uint64_t counted_bytes);
void sampling_look_at_batch(struct sampling *sampling, uintptr_t list, struct shape shape,
                            uint64_t point);

/* Before each call of libgc whose result goes to one of the two below. */
static inline void sampling_begin_call(void) {
    sampling_thread.counted = 0;
}

static inline bool sampling_is_new(uintptr_t object) {
    bool is_new = object && sampling_thread.counted != ~object;
    sampling_thread.counted = ~object;
    return is_new;
}

/* Even an empty request takes room. */
static inline void sampling_count_object(struct sampling *sampling, uintptr_t object,
                                         size_t requested_bytes) {
    uint64_t point, counted_bytes = requested_bytes | (GRANULE_BYTES - 1);
    if (sampling_is_new(object) && sampler_hits(&sampling_thread.sampler, counted_bytes, &point))
        sampling_choose(sampling, object, counted_bytes);
}

/* `list` is the address of the word that points to the batch's first object. To walk each batch
 * would cost too much, so each counts as the longest there can be, and a point may miss it. */
static inline void sampling_count_batch(struct sampling *sampling, uintptr_t list,
                                        struct shape shape) {
    uint64_t point = UINT64_MAX, found;
    if (!sampling_is_new(word_at(list, 0)))
        return;
    if (sampler_hits(&sampling_thread.sampler, sampling->block_bytes + shape.bytes, &found))
        point = found;
    if (point != UINT64_MAX || sampling_thread.awaited_count > 0)
        sampling_look_at_batch(sampling, list, shape, point);
}

/* Zeroes the stack below the caller. Addresses that the shim left there could show through the
 * host's later frames, and keep objects alive. */
void sampling_wipe_stack(void);

#endif
