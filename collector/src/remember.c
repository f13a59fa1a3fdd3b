/* The remembered set: the slow half of the write barrier.
 *
 * Invariant: every old slot that refers to a young object has its bit and its card set, or waits
 * in some thread's `stored` or buffer. A bitmap has no duplicates, and cannot overflow. */
#include "heap.h"

void mc_remembered_add(mc_heap *heap, uintptr_t slot) {
    bitmap_set(heap->remembered, slot);
    heap->cards[chunk_index(heap, slot)] = 1;
}

void mc_remembered_flush(struct thread *thread) {
    for (size_t i = 0; i < thread->stored_count; i++)
        mc_remembered_add(thread->heap, thread->stored[i]);
    thread->stored_count = 0;
}

void mc_remember(mc_thread *handle, void *slot) {
    struct thread *thread = thread_of(handle);
    mc_heap *heap = thread->heap;
    if (!range_holds(range_between(handle->young_start, heap->end), *(word *)slot - WORD) ||
        (uintptr_t)slot < heap->base)
        return;
    thread->stored[thread->stored_count++] = (uintptr_t)slot;
    if (thread->stored_count == sizeof thread->stored / sizeof *thread->stored) {
        pthread_mutex_lock(&heap->lock);
        mc_remembered_flush(thread);
        pthread_mutex_unlock(&heap->lock);
    }
}

static bool filter_card(const mc_heap *heap, uintptr_t start, keep_fn *keep, void *context) {
    uint64_t any = 0;
    for (uintptr_t block = start; block < start + CHUNK; block += BLOCK) {
        uint64_t *entry = bitmap_block(heap->remembered, block), kept = 0;
        for (uint64_t bits = keep ? *entry : 0; bits; bits &= bits - 1)
            if (keep(context, (word *)bit_address(block, bits)))
                kept |= bits & -bits;
        *entry = kept;
        any |= kept;
    }
    return any;
}

/* Shows `keep` every slot in address order, and forgets those it rejects. NULL forgets them all. */
void mc_remembered_filter(mc_heap *heap, keep_fn *keep, void *context) {
    uint8_t *card = &heap->cards[chunk_index(heap, heap->large_floor)];
    const uint8_t *end = &heap->cards[chunk_index(heap, round_up(heap->young_start, CHUNK))];
    for (; (card = memchr(card, 1, (size_t)(end - card))); card++)
        *card = filter_card(heap, heap->base + (size_t)(card - heap->cards) * CHUNK, keep, context);
}
