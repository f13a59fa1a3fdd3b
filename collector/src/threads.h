/* Mutator threads, and stopping them. */
#ifndef MCHEAP_THREADS_H
#define MCHEAP_THREADS_H

#include "heap.h"

#include <stdatomic.h>
#include <sys/syscall.h>
#include <unistd.h>

struct thread {
    mc_thread inlined; /* first, so that a handle is also its thread */
    mc_heap *heap;
    struct thread *next;
    uintptr_t buffer; /* the start of what `inlined` allocates from */
    size_t critical_depth;
    uint64_t id; /* the kernel's; 0 unless a listener inspects */

    /* remember.c */
    struct range young;     /* where the headers of young objects may be */
    uintptr_t address_bits; /* of a slot */
    uintptr_t base;         /* a slot below this is not in the heap */
    size_t stored_count;
    uintptr_t stored[256]; /* slots on their way into the remembered set */

    /* sample.c */
    size_t most_plain_bytes; /* of a request that needs no thought of sampling, and might be met */
    size_t sample_mean_bytes;
    size_t hidden_bytes; /* the part of the buffer beyond `inlined.limit` */
    uint64_t random;
};

struct world {
    struct thread *threads;
    atomic_bool stopping;
    size_t running, parked, pauses;
    pthread_cond_t all_stopped, restarted;
    uint64_t stop_began_ns, arrivals_ns;
    char last_thread_name[16];
    uint64_t last_thread_id, last_thread_asked_ns;
    clockid_t last_thread_clock;
    mc_pause_event pause; /* gathers the figures of the next pause */
};

static inline struct thread *thread_of(mc_thread *handle) {
    return (struct thread *)handle;
}

static inline mc_heap *lock_heap_of(mc_thread *handle) {
    pthread_mutex_lock(&thread_of(handle)->heap->lock);
    return thread_of(handle)->heap;
}

/* glibc has gettid only from 2.30. */
static inline uint64_t kernel_thread_id(void) {
    return (uint64_t)syscall(SYS_gettid);
}

void mc_world_close(struct world *world);

/* All with the lock held. */
void mc_world_sit_out_pause(mc_heap *heap);
void mc_world_stop(mc_heap *heap);
void mc_world_restart(mc_heap *heap);
bool mc_in_critical_region(const mc_heap *heap);

static inline void mc_world_yield(mc_heap *heap) {
    if (UNLIKELY(heap->world->stopping))
        mc_world_sit_out_pause(heap);
}

#endif
