/* Allocation's slow path: a new buffer, an object outside the buffers, or a pause. */
#ifndef MCHEAP_ALLOCATE_H
#define MCHEAP_ALLOCATE_H

#include "threads.h"

/* The allocation that a pause must serve. */
struct request {
    struct thread *thread;
    const mc_type *type;
    size_t bytes;
    uintptr_t start; /* 0 until it is served */
};

static inline uintptr_t request_header(const struct request *request) {
    return request->start + (request->type->flags & ARRAY_FLAGS ? WORD : 0);
}

/* Both with the lock held. */
bool mc_request_serve(struct request *request);
void mc_buffer_give_up(struct thread *thread);

#endif
