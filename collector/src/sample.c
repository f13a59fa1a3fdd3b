/* The distance to the next sample point does not depend on how far back the last one was. So no
 * count is carried from one buffer to the next: each visit to the slow path draws afresh. */
#include "sample.h"

/* SplitMix64. */
static uint64_t next_random(uint64_t *state) {
    uint64_t bits = *state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

/* -ln(bits / 2^64), to eight places and without libm. The fraction is scaled by a power of two into
 * [1/2, 1), where the series of ln x = 2 atanh((x - 1) / (x + 1)) converges fast. */
static double minus_log_of_fraction(uint64_t bits) {
    int doublings = __builtin_clzll(bits);
    double x = (double)(int64_t)(bits << doublings >> 11) * 0x1p-53;
    double z = (1 - x) / (1 + x), s = z * z;
    double series =
        1 + s * (1. / 3 + s * (1. / 5 + s * (1. / 7 + s * (1. / 9 + s * (1. / 11 + s / 13)))));
    return doublings * 0.6931471805599453 + 2 * z * series;
}

static size_t draw_distance(struct thread *thread) {
    double bytes =
        minus_log_of_fraction(next_random(&thread->random) | 1) * (double)thread->sample_mean_bytes;
    return bytes < 0x1p63 ? (size_t)(int64_t)bytes : SIZE_MAX;
}

void mc_sampling_take_up_wish(struct thread *thread) {
    mc_heap *heap = thread->heap;
    size_t mean_bytes = heap->sample_mean_bytes;
    if (mean_bytes && !thread->sample_mean_bytes)
        thread->random = next_random(&(uint64_t){heap->sample_seed++});
    thread->sample_mean_bytes = mean_bytes;
    thread->most_plain_bytes = mean_bytes ? 0 : heap->config.max_bytes;
}

/* The thread counts as running, so no pause can move or free the object meanwhile. */
static void raise_sample(const struct request *request, const mc_type *type) {
    mc_heap *heap = request->thread->heap;
    uintptr_t header = request->start + (type->flags & ARRAY_FLAGS ? WORD : 0);
    mc_sample_event sample = {(const void *)(header + WORD), type, request->bytes,
                              request->thread->sample_mean_bytes};
    pthread_mutex_lock(&heap->events_lock);
    mc_raise(heap, (mc_event){.kind = MC_EVENT_SAMPLE, .as.sample = sample});
    pthread_mutex_unlock(&heap->events_lock);
}

void mc_sampling_consider(const struct request *request, const mc_type *type, bool crosses_point) {
    struct thread *thread = request->thread;
    if (!thread->sample_mean_bytes)
        return; /* it ended in a pause of this request */
    size_t distance = crosses_point ? 0 : draw_distance(thread);
    if (distance >= request->bytes) {
        distance -= request->bytes;
    } else {
        distance = draw_distance(thread);
        if (request->start)
            raise_sample(request, type);
    }
    thread->hidden_bytes = less_or_zero(thread->inlined.limit - thread->inlined.cursor, distance);
    thread->inlined.limit -= thread->hidden_bytes;
}
