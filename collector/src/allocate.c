/* Invariant: a thread's [cursor, limit) is its own. No pause can start between taking
 * memory and writing the object's header, because the thread passes no safepoint.
 *
 * Objects are zeroed one by one: clearing a whole buffer stalls on memory that the program could
 * have fetched while it worked. */
#include "allocate.h"

#include "budget.h"
#include "collect.h"
#include "events.h"
#include "external.h"
#include "remember.h"
#include "sample.h"
#include "stress.h"
#include "traced.h"

#include <errno.h>

enum {
    BUFFER_BYTES = 32 * KIB,
    BUFFERED_BYTES = BUFFER_BYTES / 8, /* bounds what is lost at the end of a buffer */
};

static void count_used(mc_heap *heap, uintptr_t start, size_t bytes) {
    *(start < heap->small->young_start ? &heap->small->old_used : &heap->small->young_used) +=
        bytes;
}

static void remember_slot(void *heap, word *slot) {
    mc_remembered_add(heap, (uintptr_t)slot);
}

/* A buffer in a gap among old objects makes old objects, and mc_buffer_take lets them be filled
 * without the barrier. The slots are not read, since other threads may be storing into them. */
static void remember_buffer(mc_heap *heap, uintptr_t start, uintptr_t end) {
    while (start < end) {
        uintptr_t header = header_at(start);
        start = object_end(header);
        if (object_visit(header, remember_slot, heap))
            mc_traced_note(heap, header, start);
    }
}

static void retire_buffer(struct thread *thread) {
    mc_heap *heap = thread->heap;
    mc_thread *inlined = &thread->inlined;
    if (thread->buffer < inlined->young_start)
        remember_buffer(heap, thread->buffer, inlined->cursor);
    count_used(heap, thread->buffer, inlined->cursor - thread->buffer);
    heap->world->pause.buffer_bytes_used += inlined->cursor - thread->buffer;
    if (inlined->limit == heap->small->top)
        heap->small->top = inlined->cursor;
    else
        filler_write(inlined->cursor, inlined->limit);
    thread->buffer = inlined->cursor = inlined->limit = 0;
}

void mc_buffer_give_up(struct thread *thread) {
    mc_sampling_reveal_buffer(thread);
    retire_buffer(thread);
}

static void serve_from_new_buffer(mc_heap *heap, struct request *request) {
    struct thread *thread = request->thread;
    size_t bytes = BUFFER_BYTES;
    retire_buffer(thread);
    request->start = mc_small_take(heap, request->bytes, &bytes);
    if (!request->start)
        return;
    thread->buffer = request->start;
    thread->inlined.cursor = request->start + request->bytes;
    thread->inlined.limit = request->start + bytes;
    heap->world->pause.buffers_taken++;
    heap->world->pause.buffer_bytes += bytes;
}

static void serve_outside_buffers(mc_heap *heap, struct request *request) {
    size_t bytes = request->bytes;
    if (bytes >= MC_LARGE_BYTES) {
        request->start = mc_large_take(heap, bytes);
    } else if ((request->start = mc_small_take(heap, bytes, &bytes))) {
        count_used(heap, request->start, bytes);
    }
    if (!request->start)
        return;
    count_add(&heap->world->pause.outside_buffers, bytes);
    if (request->type->flags & MC_TRACED)
        mc_traced_note(heap, request_header(request), request->start + bytes);
}

/* Stress mode hands out no buffers, so that it sees every allocation. */
bool mc_request_serve(struct request *request) {
    mc_heap *heap = request->thread->heap;
    if (request->bytes > BUFFERED_BYTES || heap->config.stress_interval)
        serve_outside_buffers(heap, request);
    else
        serve_from_new_buffer(heap, request);
    return request->start;
}

/* Serves the request, or says why a pause must. */
HOT enum cause try_to_serve(mc_heap *heap, struct request *request) {
    if (UNLIKELY(external_growth(heap->external)) && mc_external_is_due(heap))
        return CAUSE_EXTERNAL_MEMORY;
    return mc_request_serve(request) ? CAUSE_NONE : CAUSE_ALLOCATION;
}

HOT void serve_or_collect(mc_heap *heap, struct request *request) {
    pthread_mutex_lock(&heap->lock);
    mc_world_yield(heap);
    bool stress = UNLIKELY(heap->config.stress_interval) && mc_stress_is_due(heap);
    for (enum cause cause; (cause = stress ? CAUSE_STRESS : try_to_serve(heap, request));) {
        if (!heap->world->stopping) {
            mc_pause(request->thread, cause, request);
            return;
        }
        mc_world_yield(heap);
    }
    pthread_mutex_unlock(&heap->lock);
}

static void refuse(mc_heap *heap, size_t bytes) {
    pthread_mutex_lock(&heap->events->lock);
    mc_raise_out_of_memory(heap, bytes);
    pthread_mutex_unlock(&heap->events->lock);
}

/* Returns whether the whole buffer had room. Then only a sample point can have sent it here. */
static __attribute__((noinline)) bool serve_while_sampling(struct request *request) {
    struct thread *thread = request->thread;
    mc_thread *inlined = &thread->inlined;
    mc_sampling_reveal_buffer(thread);
    if (request->bytes > inlined->limit - inlined->cursor) {
        serve_or_collect(thread->heap, request);
        return false;
    }
    request->start = inlined->cursor;
    inlined->cursor += request->bytes;
    return true;
}

/* One comparison sets both rare cases aside, so a thread that does not sample pays nothing. */
static __attribute__((noinline)) uintptr_t allocate_slowly(struct thread *thread,
                                                           const mc_type *type, size_t bytes,
                                                           const void *return_address) {
    mc_heap *heap = thread->heap;
    struct request request = {.thread = thread, .type = type, .bytes = bytes};
    int saved_errno = errno;
    if (LIKELY(bytes <= thread->most_plain_bytes))
        serve_or_collect(heap, &request);
    else if (bytes <= heap->config.max_bytes)
        mc_sampling_consider(&request, return_address, serve_while_sampling(&request));
    else
        refuse(heap, bytes);
    errno = request.start ? saved_errno : ENOMEM;
    return request.start;
}

/* SIZE_MAX if it overflows. */
HOT size_t whole_size(const mc_type *type, size_t length) {
    size_t bytes;
    if (!(type->flags & ARRAY_FLAGS))
        return MC_OBJECT_BYTES(type->size);
    if (__builtin_mul_overflow(length, element_bytes(type), &bytes) ||
        __builtin_add_overflow(bytes, (size_t)type->size + 2 * WORD + (WORD - 1), &bytes))
        return SIZE_MAX;
    return round_down(bytes, WORD);
}

HOT void *allocate(mc_thread *thread, const mc_type *type, size_t length) {
    size_t bytes = whole_size(type, length);
    word *next = (word *)thread->cursor;
    if (LIKELY(bytes <= thread->limit - thread->cursor))
        thread->cursor += bytes;
    else if (!(next = (word *)allocate_slowly(thread_of(thread), type, bytes,
                                              __builtin_return_address(0))))
        return NULL;
    uintptr_t end = (uintptr_t)next + bytes;
    if (type->flags & ARRAY_FLAGS)
        *next++ = length << 2 | LENGTH_TAG;
    *next++ = (uintptr_t)type;
    return bytes < MC_LARGE_BYTES ? memset(next, 0, end - (uintptr_t)next) : next;
}

void *mc_alloc_array(mc_thread *thread, const mc_type *type, size_t length) {
    return allocate(thread, type, length);
}

void **mc_alloc_refs(mc_thread *thread, size_t length) {
    static const mc_type refs_type = {.name = "refs", .flags = MC_REF_ELEMENTS};
    return allocate(thread, &refs_type, length);
}

void *mc_alloc_bytes(mc_thread *thread, size_t length) {
    static const mc_type bytes_type = {.name = "bytes", .flags = MC_BYTE_ELEMENTS};
    return allocate(thread, &bytes_type, length);
}
