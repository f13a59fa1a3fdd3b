/* Invariant: between collections, every old traced object has the bits set of all its words after
 * the header. No bit is set outside a traced object. */
#include "traced.h"

#include "memory.h"
#include "remember.h"

void mc_traced_note(mc_heap *heap, uintptr_t header, uintptr_t end) {
    heap->traced->any = true;
    bitmap_set_range(heap->memory->traced, header + WORD, end);
}

void mc_traced_forget(mc_heap *heap, uintptr_t start, uintptr_t end) {
    if (heap->traced->any)
        bitmap_clear_range(heap->memory->traced, start, end);
}

/* The nearest word below `address` whose bit is clear. */
static uintptr_t header_before(struct bitmap traced, uintptr_t address) {
    uint64_t clear = ~*bitmap_block(traced, address) & (bit_of(address) - 1);
    while (!clear)
        clear = ~*bitmap_block(traced, address -= BLOCK);
    return round_down(address, BLOCK) + (uintptr_t)(63 - __builtin_clzll(clear)) * WORD;
}

/* The slots of one object at a time are noted in `offsets`, which is idle before marking. */
struct review {
    const struct memory *memory;
    uintptr_t header, end;
};

static void note_slot(void *review, word *slot) {
    bitmap_set(((struct review *)review)->memory->offsets, (uintptr_t)slot);
}

static void note_traced_slot(void *review, void *slot) {
    note_slot(review, slot);
}

static bool is_still_a_slot(void *context, word *slot) {
    struct review *review = context;
    const struct memory *memory = review->memory;
    if (!bitmap_test(memory->traced, (uintptr_t)slot))
        return true;
    if ((uintptr_t)slot >= review->end) {
        bitmap_clear_range(memory->offsets, review->header, review->end);
        review->header = header_before(memory->traced, (uintptr_t)slot);
        review->end = object_end(review->header);
        object_visit(review->header, note_slot, review);
        object_trace(review->header, note_traced_slot, review);
    }
    return bitmap_test(memory->offsets, (uintptr_t)slot);
}

void mc_traced_review_remembered(mc_heap *heap) {
    struct review review = {.memory = heap->memory};
    if (!heap->traced->any)
        return;
    mc_remembered_filter(heap, is_still_a_slot, &review);
    bitmap_clear_range(heap->memory->offsets, review.header, review.end);
}
