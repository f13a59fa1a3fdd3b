/* Verify mode: checks the whole heap, and aborts with the first thing that is wrong.
 *
 * Invariant checked: objects and fillers tile the small space and add up to its counters; every
 * slot that points into the heap points at an object; and every old slot that refers to a young
 * object is remembered. Dead objects must pass too, since nothing has changed them. */
#include "heap.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

struct verifier {
    mc_heap *heap;
    const char *when;
    uintptr_t holder; /* the header of the object being checked; 0 for the roots */
    size_t used;
    const mc_type *known_types[64];
};

static _Noreturn __attribute__((format(printf, 2, 3))) void fail(const struct verifier *verifier,
                                                                 const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "mcheap: verify failed %s a collection: ", verifier->when);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    abort();
}

static const char *type_name(uintptr_t header) {
    return header_type(header)->name ? header_type(header)->name : "object";
}

/* An overwritten header must give a message, not a fault. */
static bool is_type(struct verifier *verifier, const mc_type *type) {
    const mc_heap *heap = verifier->heap;
    uintptr_t address = (uintptr_t)type;
    const mc_type **known = &verifier->known_types[address / WORD % 64];
    unsigned char resident;
    if (type && *known == type)
        return true;
    *known = type;
    return address % WORD == 0 && !range_holds(range_between(heap->base, heap->end), address) &&
           mincore((void *)round_down(address, heap->page), 1, &resident) == 0;
}

static void check_type(const struct verifier *verifier, uintptr_t header) {
    const mc_type *type = header_type(header);
    size_t words = type->size / WORD;
    if (words < 64 && type->refs >> words)
        fail(verifier, "type '%s' has a reference slot beyond its size", type_name(header));
    if (type->flags & MC_REF_ELEMENTS && type->size % WORD)
        fail(verifier, "type '%s' has misaligned reference elements", type_name(header));
}

/* Borrows the mark bitmap, idle between collections, to note where the headers are. */
static uintptr_t note_object(struct verifier *verifier, uintptr_t start, uintptr_t limit) {
    uintptr_t header = header_at(start), previous = verifier->holder;
    if (header >= limit || !is_type(verifier, header_type(header)) ||
        object_start(header) != start || object_end(header) - start > limit - start)
        fail(verifier, "damaged header at %p: look for a write past the end of the '%s' before it",
             (void *)start, previous ? type_name(previous) : "object");
    check_type(verifier, header);
    bitmap_set(verifier->heap->marks, header);
    verifier->holder = header;
    verifier->used += object_end(header) - start;
    return object_end(header);
}

static void note_objects(struct verifier *verifier) {
    const mc_heap *heap = verifier->heap;
    for (uintptr_t at = heap->bottom; at < heap->top;) {
        size_t filler = *(word *)at - FILLER_TAG;
        if (filler && filler % WORD == 0 && filler <= heap->top - at)
            at += filler;
        else
            at = note_object(verifier, at, heap->top);
    }
    for (struct large *block = NULL; (block = mc_large_next(heap, block));)
        note_object(verifier, (uintptr_t)(block + 1), (uintptr_t)block + block->bytes);
    size_t counted = heap->old_used + heap->young_used + heap->large_used;
    if (verifier->used != counted)
        fail(verifier, "objects take %zu bytes, but %zu were counted", verifier->used, counted);
}

static void check_slot(void *context, word *slot) {
    const struct verifier *verifier = context;
    const mc_heap *heap = verifier->heap;
    uintptr_t holder = verifier->holder, target = *slot - WORD;
    size_t offset = (uintptr_t)slot - (holder + WORD);
    struct range young = range_between(heap->young_start, heap->top);
    if (!range_holds(range_between(heap->base, heap->end), target))
        return;
    if (!bitmap_test(heap->marks, target)) {
        if (!holder)
            fail(verifier,
                 "the root at %p holds %p, which is not an object: was it rooted too late?",
                 (void *)slot, (void *)*slot);
        fail(verifier, "offset %zu of '%s' %p holds %p, which is not an object: a forgotten root?",
             offset, type_name(holder), (void *)(holder + WORD), (void *)*slot);
    }
    if (holder && heap_is_generational(heap) && !range_holds(young, holder) &&
        range_holds(young, target) && !bitmap_test(heap->remembered, (uintptr_t)slot))
        fail(verifier,
             "missed write barrier: offset %zu of old '%s' %p got young '%s' %p without mc_store",
             offset, type_name(holder), (void *)(holder + WORD), type_name(target), (void *)*slot);
}

static void check_object(struct verifier *verifier, uintptr_t header) {
    verifier->holder = header;
    object_visit(header, check_slot, verifier);
}

static void forget_object(struct verifier *verifier, uintptr_t header) {
    *bitmap_block(verifier->heap->marks, header) = 0;
}

static void each_object(struct verifier *verifier, void (*action)(struct verifier *, uintptr_t)) {
    const mc_heap *heap = verifier->heap;
    for (uintptr_t at = heap->bottom;
         (at = bitmap_find(heap->marks, at, heap->top, true)) < heap->top; at += WORD)
        action(verifier, at);
    for (struct large *block = NULL; (block = mc_large_next(heap, block));)
        action(verifier, large_header(block));
}

void mc_verify(mc_heap *heap, const char *when) {
    if (!heap->config.verify)
        return;
    struct verifier verifier = {.heap = heap, .when = when};
    note_objects(&verifier);
    verifier.holder = 0;
    mc_roots_visit(heap, check_slot, &verifier);
    for (size_t i = heap->finalizers_queued; i < heap->finalizer_count; i++)
        check_slot(&verifier, &heap->finalizers[i].object);
    each_object(&verifier, check_object);
    each_object(&verifier, forget_object);
}
