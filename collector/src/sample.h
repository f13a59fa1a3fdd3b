/* Picks allocations at random, for the listeners that wish for samples.
 *
 * Sample points lie at exponentially distributed distances along the bytes that a thread allocates.
 * When the next one falls in the thread's buffer, `limit` is lowered to it. The object that crosses
 * it then takes the slow path, so the fast path needs no counter. Buffers are handed out and filled
 * just as without sampling.
 *
 * Invariant: the buffer truly ends at `limit + hidden_bytes`. */
#ifndef MCHEAP_SAMPLE_H
#define MCHEAP_SAMPLE_H

#include "allocate.h"

/* Forgets the sample point. Whatever needs the true end of the buffer calls this first. */
static inline void mc_sampling_reveal_buffer(struct thread *thread) {
    thread->inlined.limit += thread->hidden_bytes;
    thread->hidden_bytes = 0;
}

/* Starts, changes or ends the sampling of a thread that is attaching or stopped. */
void mc_sampling_take_up_wish(struct thread *thread);

/* Raises SAMPLE if a point lies in the request, which may have failed, and sets the next point. The
 * buffer must be revealed, and no lock held. */
void mc_sampling_consider(const struct request *request, const void *return_address,
                          bool crosses_point);

#endif
