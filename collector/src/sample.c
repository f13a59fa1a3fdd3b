/* The distance to the next sample point does not depend on how far back the last one was. So no
 * count is carried from one buffer to the next: each visit to the slow path draws afresh. */
#include "sample.h"

#include "events.h"

/* SplitMix64. */
static uint64_t next_random(uint64_t *state) {
    return mixed(*state += 0x9e3779b97f4a7c15);
}

/* Fractions are integers with POINT bits after the point. Floating point would need libm, and would
 * raise flags that the program may read or trap. */
enum { POINT = 31 };
static const uint64_t ONE = (uint64_t)1 << POINT, LOG_OF_2 = 0x58b90bfc;

/* -ln(bits / 2^64). The fraction is doubled into [1/2, 1), where the series for its logarithm,
 * -2 (z + z^3/3 + z^5/5 + ...) with z = (1 - x) / (1 + x), gains a decimal place with each term. */
static uint64_t minus_log_of_fraction(uint64_t bits) {
    unsigned doublings = (unsigned)__builtin_clzll(bits);
    uint64_t x = bits << doublings >> (64 - POINT);
    uint64_t z = ((ONE - x) << POINT) / (ONE + x), square = z * z >> POINT, series = 0;
#pragma GCC unroll 7
    for (int power = 13; power > 0; power -= 2)
        series = ONE / (unsigned)power + (series * square >> POINT);
    return doublings * LOG_OF_2 + (2 * z * series >> POINT);
}

static size_t draw_distance(struct thread *thread) {
    __extension__ unsigned __int128 bytes = minus_log_of_fraction(next_random(&thread->random) | 1);
    bytes = bytes * thread->sample_mean_bytes >> POINT;
    return bytes < SIZE_MAX ? (size_t)bytes : SIZE_MAX;
}

void mc_sampling_take_up_wish(struct thread *thread) {
    mc_heap *heap = thread->heap;
    size_t mean_bytes = heap->events->sample_mean_bytes;
    if (mean_bytes && !thread->sample_mean_bytes)
        thread->random = next_random(&(uint64_t){heap->events->sample_seed++});
    thread->sample_mean_bytes = mean_bytes;
    thread->most_plain_bytes = mean_bytes ? 0 : heap->config.max_bytes;
}

/* The thread counts as running, so no pause can move or free the object meanwhile. */
static void raise_sample(const struct request *request, const void *return_address) {
    mc_heap *heap = request->thread->heap;
    mc_sample_event sample = {(const void *)(request_header(request) + WORD), request->type,
                              request->bytes, request->thread->sample_mean_bytes, return_address};
    pthread_mutex_lock(&heap->events->lock);
    mc_raise(heap, (mc_event){.kind = MC_EVENT_SAMPLE, .as.sample = sample});
    pthread_mutex_unlock(&heap->events->lock);
}

void mc_sampling_consider(const struct request *request, const void *return_address,
                          bool crosses_point) {
    struct thread *thread = request->thread;
    if (!thread->sample_mean_bytes)
        return; /* it ended in a pause of this request */
    size_t distance = crosses_point ? 0 : draw_distance(thread);
    if (distance >= request->bytes) {
        distance -= request->bytes;
    } else {
        distance = draw_distance(thread);
        if (request->start)
            raise_sample(request, return_address);
    }
    thread->hidden_bytes = less_or_zero(thread->inlined.limit - thread->inlined.cursor, distance);
    thread->inlined.limit -= thread->hidden_bytes;
}
