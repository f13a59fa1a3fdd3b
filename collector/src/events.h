/* Listeners, and what they wish for. */
#ifndef MCHEAP_EVENTS_H
#define MCHEAP_EVENTS_H

#include "heap.h"

#include <stdatomic.h>

struct events {
    /* Taken after the heap's lock, and held from a pause's opening event to its closing one. */
    pthread_mutex_t lock;
    struct listener *listeners;
    atomic_bool followed, inspected;       /* a listener wishes for that event */
    atomic_size_t sample_mean_bytes;       /* the least wish; 0 if there is none */
    _Atomic uint64_t sample_seed;          /* of the next thread */
    _Atomic uint64_t name_thread_after_ns; /* the least wish */
};

bool mc_events_open(mc_heap *heap);
void mc_events_close(mc_heap *heap);
void mc_raise(mc_heap *heap, mc_event event);
void mc_raise_out_of_memory(mc_heap *heap, size_t bytes);
uint64_t mc_now_ns(void);

/* Lets listeners keep track of objects that they do not keep alive. A collection asks twice.
 * Marking asks once it knows what is dead, before any of that is freed; compaction asks once it
 * knows the new addresses, and so sees only marked objects. */
static inline void mc_raise_follow(mc_heap *heap, follow_fn *follow, void *state) {
    if (heap->events->followed)
        mc_raise(heap, (mc_event){.kind = MC_EVENT_FOLLOW, .as.follow = {follow, state}});
}

#endif
