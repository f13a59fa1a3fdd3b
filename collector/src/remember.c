/* Invariant: every old slot that refers to a young object has its bit and its card set, or waits
 * in some thread's `stored` or buffer. A bitmap has no duplicates, and cannot overflow. */
#include "remember.h"

#include "large.h"
#include "memory.h"
#include "small.h"

/* Without generations every address counts as young, so the barrier never fires. */
void mc_remembered_brief(struct thread *thread) {
    const mc_heap *heap = thread->heap;
    thread->inlined.young_start = heap_is_generational(heap) ? heap->small->young_start : 0;
    thread->young = range_between(heap->small->young_start, heap->memory->end);
    thread->address_bits = ~heap->config.tag_mask;
    thread->base = heap->memory->base;
}

void mc_remembered_add(mc_heap *heap, uintptr_t slot) {
    bitmap_set(heap->memory->remembered, slot);
    *card_at(heap->memory, slot) = 1;
}

void mc_remembered_flush(struct thread *thread) {
    for (size_t i = 0; i < thread->stored_count; i++)
        mc_remembered_add(thread->heap, thread->stored[i]);
    thread->stored_count = 0;
}

/* Any tag will do here: a collection passes over a remembered slot that holds an immediate. */
void mc_remember(mc_thread *handle, void *slot) {
    struct thread *thread = thread_of(handle);
    if (!range_holds(thread->young, (*(word *)slot & thread->address_bits) - WORD) ||
        (uintptr_t)slot < thread->base)
        return;
    thread->stored[thread->stored_count++] = (uintptr_t)slot;
    if (thread->stored_count == sizeof thread->stored / sizeof *thread->stored) {
        mc_heap *heap = lock_heap_of(handle);
        mc_remembered_flush(thread);
        pthread_mutex_unlock(&heap->lock);
    }
}

static bool filter_card(struct bitmap remembered, uintptr_t start, keep_fn *keep, void *context) {
    uint64_t any = 0;
    for (uintptr_t block = start; block < start + CHUNK; block += BLOCK) {
        uint64_t *entry = bitmap_block(remembered, block), kept = 0;
        for (uint64_t bits = keep ? *entry : 0; bits; bits &= bits - 1)
            if (keep(context, (word *)bit_address(block, bits)))
                kept |= bits & -bits;
        *entry = kept;
        any |= kept;
    }
    return any;
}

void mc_remembered_filter(mc_heap *heap, keep_fn *keep, void *context) {
    const struct memory *memory = heap->memory;
    uint8_t *card = card_at(memory, heap->large->floor);
    const uint8_t *end = card_at(memory, round_up(heap->small->young_start, CHUNK));
    for (; (card = memchr(card, 1, (size_t)(end - card))); card++)
        *card = filter_card(memory->remembered, ((uintptr_t)card - memory->cards_origin) * CHUNK,
                            keep, context);
}
