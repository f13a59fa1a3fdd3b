/* Invariant: least_since_full <= least_since_collection <= bytes. */
#include "external.h"

#include "allocate.h"
#include "budget.h"

/* A heap that is nearly full must not collect for every few bytes outside it. */
bool mc_external_is_due(const mc_heap *heap) {
    return external_growth(heap->external) >= larger(heap_room(heap), heap->budget->size / 8);
}

bool mc_external_needs_full(const mc_heap *heap) {
    const struct external *external = heap->external;
    return external->least_since_collection - external->least_since_full >
           larger(external->least_since_full, heap->budget->size);
}

void mc_external_after_collection(struct external *external, bool nursery) {
    external->least_since_collection = external->bytes;
    if (!nursery)
        external->least_since_full = external->bytes;
}

/* Without a buffer, the thread's next allocation takes the slow path, which collects. */
void mc_external_add(mc_thread *thread, size_t bytes) {
    mc_heap *heap = lock_heap_of(thread);
    heap->external->bytes += smaller(bytes, SIZE_MAX - heap->external->bytes);
    if (mc_external_is_due(heap))
        mc_buffer_give_up(thread_of(thread));
    pthread_mutex_unlock(&heap->lock);
}

void mc_external_remove(mc_thread *thread, size_t bytes) {
    mc_heap *heap = lock_heap_of(thread);
    struct external *external = heap->external;
    external->bytes = less_or_zero(external->bytes, bytes);
    external->least_since_collection = smaller(external->least_since_collection, external->bytes);
    external->least_since_full = smaller(external->least_since_full, external->bytes);
    pthread_mutex_unlock(&heap->lock);
}
