/* Invariant checked: objects and fillers tile the small space and add up to its counters; every
 * slot that points into the heap points at an object; and every old slot that refers to a young
 * object is remembered. Dead objects must pass too, since nothing has changed them.
 *
 * It also looks for references that the collector cannot see: under a tag that was not declared, or
 * in a word that is not a slot. A number may equal an address by chance, so where the rules allow
 * the value, it only warns. */
#include "verify.h"

#include "finalizers.h"
#include "large.h"
#include "memory.h"
#include "pins.h"
#include "roots.h"
#include "small.h"
#include "tags.h"

#include <stdarg.h>
#include <stdatomic.h>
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
    return address % WORD == 0 &&
           !range_holds(range_between(heap->memory->base, heap->memory->end), address) &&
           mincore((void *)round_down(address, heap->page), 1, &resident) == 0;
}

static void check_type(const struct verifier *verifier, uintptr_t header) {
    const mc_type *type = header_type(header);
    size_t words = type->size / WORD;
    if (words < 64 && type->refs >> words)
        fail(verifier, "type '%s' has a reference slot beyond its size", type_name(header));
    if (type->flags & MC_REF_ELEMENTS && type->size % WORD)
        fail(verifier, "type '%s' has misaligned reference elements", type_name(header));
    if (type->flags & MC_TRACED && !((const mc_traced_type *)type)->trace)
        fail(verifier, "type '%s' is traced, but has no trace function", type_name(header));
}

/* Borrows the mark bitmap, idle between collections, to note where the headers are. */
static uintptr_t note_object(struct verifier *verifier, uintptr_t start, uintptr_t limit) {
    uintptr_t header = header_at(start), previous = verifier->holder;
    if (header >= limit || !is_type(verifier, header_type(header)) ||
        object_start(header) != start || object_end(header) - start > limit - start)
        fail(verifier, "damaged header at %p: look for a write past the end of the '%s' before it",
             (void *)start, previous ? type_name(previous) : "object");
    check_type(verifier, header);
    bitmap_set(verifier->heap->memory->marks, header);
    verifier->holder = header;
    verifier->used += object_end(header) - start;
    return object_end(header);
}

static void note_objects(struct verifier *verifier) {
    const mc_heap *heap = verifier->heap;
    for (uintptr_t at = heap->small->bottom; at < heap->small->top;) {
        size_t filler = *(word *)at - FILLER_TAG;
        if (filler && filler % WORD == 0 && filler <= heap->small->top - at)
            at += filler;
        else
            at = note_object(verifier, at, heap->small->top);
    }
    for (struct large *block = NULL; (block = mc_large_next(heap, block));)
        note_object(verifier, (uintptr_t)(block + 1), (uintptr_t)block + block->bytes);
    size_t counted = heap->small->old_used + heap->small->young_used + heap->large->used;
    if (verifier->used != counted)
        fail(verifier, "objects take %zu bytes, but %zu were counted", verifier->used, counted);
}

static bool is_header(const mc_heap *heap, uintptr_t address) {
    return range_holds(range_between(heap->large->floor, heap->small->top), address) &&
           bitmap_test(heap->memory->marks, address);
}

/* The header of the object whose address `value` holds under some tag, or 0. The address of a
 * pinned object may be kept anywhere. */
static uintptr_t hidden_header(const mc_heap *heap, word value) {
    /* Bit 47 is part of an address on some processors. */
    uintptr_t address = (value & ~TAG_BITS) | (heap->memory->split & TAG_BITS);
    bool hides = is_header(heap, address - WORD) && !mc_table_find(&heap->pins->all, address);
    return hides ? address - WORD : 0;
}

struct text {
    char characters[200];
};

static struct text place_of(const struct verifier *verifier, const word *slot) {
    struct text place;
    uintptr_t object = verifier->holder + WORD;
    if (verifier->holder)
        snprintf(place.characters, sizeof place.characters, "offset %zu of '%.99s' %p",
                 (uintptr_t)slot - object, type_name(verifier->holder), (void *)object);
    else
        snprintf(place.characters, sizeof place.characters, "the root at %p", (const void *)slot);
    return place;
}

/* True once in a process for each of the first few types, and once for the roots. */
static bool is_first_warning(const struct verifier *verifier) {
    static _Atomic uintptr_t warned[16];
    uintptr_t subject = verifier->holder ? (uintptr_t)header_type(verifier->holder) : 1;
    for (size_t i = 0; i < sizeof warned / sizeof *warned; i++) {
        uintptr_t found = 0;
        if (atomic_compare_exchange_strong(&warned[i], &found, subject) || found == subject)
            return !found;
    }
    return false;
}

static void warn_if_hidden(const struct verifier *verifier, const word *slot, const char *advice) {
    uintptr_t target = hidden_header(verifier->heap, *slot);
    if (target && is_first_warning(verifier))
        fprintf(stderr,
                "mcheap: verify warns: %s holds %p, which looks like a reference to '%s' %p that "
                "the collector cannot see: %s\n",
                place_of(verifier, slot).characters, (void *)*slot, type_name(target),
                (void *)(target + WORD), advice);
}

/* Without tags, an aligned value must be an address, and none has high bits set. */
static void check_immediate(const struct verifier *verifier, const word *slot) {
    const mc_heap *heap = verifier->heap;
    if (!heap->tags && *slot % WORD == 0 && hidden_header(heap, *slot))
        fail(verifier,
             "%s holds %p, a reference that the collector cannot see: declare its tag in mc_config",
             place_of(verifier, slot).characters, (void *)*slot);
    warn_if_hidden(verifier, slot, "if it is one, declare its tag in mc_config");
}

static bool is_in_heap(const mc_heap *heap, uintptr_t header) {
    return range_holds(range_between(heap->memory->base, heap->memory->end), header);
}

static void check_slot(void *context, word *slot) {
    const struct verifier *verifier = context;
    const mc_heap *heap = verifier->heap;
    uintptr_t holder = verifier->holder, target = header_in(heap->tags, *slot);
    struct range young = range_between(heap->small->young_start, heap->small->top);
    if (!is_in_heap(heap, target))
        check_immediate(verifier, slot);
    else if (!is_header(heap, target))
        fail(verifier, "%s holds %p, which is not an object: %s",
             place_of(verifier, slot).characters, (void *)*slot,
             holder ? "a forgotten root?" : "was it rooted too late?");
    else if (holder && heap_is_generational(heap) && !range_holds(young, holder) &&
             range_holds(young, target) && !bitmap_test(heap->memory->remembered, (uintptr_t)slot))
        fail(verifier,
             "missed write barrier: offset %zu of old '%s' %p got young '%s' %p without mc_store",
             (uintptr_t)slot - (holder + WORD), type_name(holder), (void *)(holder + WORD),
             type_name(target), (void *)*slot);
}

static void check_address(void *context, word *object) {
    const struct verifier *verifier = context;
    const mc_heap *heap = verifier->heap;
    if (is_in_heap(heap, (*object & ~heap->config.tag_mask) - WORD) &&
        !is_header(heap, *object - WORD))
        fail(verifier, "%p was pinned or given a finalizer, but is not an object's plain address",
             (void *)*object);
}

/* Borrows `offsets`, idle between collections, to note which words are slots. */
static void check_traced_slot(void *context, void *slot) {
    const struct verifier *verifier = context;
    struct bitmap slots = verifier->heap->memory->offsets;
    uintptr_t holder = verifier->holder;
    if (!range_holds(range_between(holder + WORD, object_end(holder)), (uintptr_t)slot))
        fail(verifier, "the trace function of '%s' gave %p, which is not a word of its object %p",
             type_name(holder), slot, (void *)(holder + WORD));
    if (bitmap_test(slots, (uintptr_t)slot))
        fail(verifier,
             "%s is a slot twice over: a trace function gives each once, and none of refs",
             place_of(verifier, slot).characters);
    bitmap_set(slots, (uintptr_t)slot);
    check_slot(context, slot);
}

static void check_described_slot(void *verifier, word *slot) {
    check_traced_slot(verifier, slot);
}

static void check_traced_object(struct verifier *verifier, uintptr_t header) {
    struct bitmap slots = verifier->heap->memory->offsets;
    uintptr_t end = object_end(header);
    object_visit(header, check_described_slot, verifier);
    object_trace(header, check_traced_slot, verifier);
    for (uintptr_t at = header + WORD; at < end; at += WORD)
        if (!bitmap_test(slots, at))
            warn_if_hidden(verifier, (word *)at, "if it is one, the trace function must give it");
    bitmap_clear_range(slots, header, end);
}

static void check_object(struct verifier *verifier, uintptr_t header) {
    const mc_type *type = header_type(header);
    verifier->holder = header;
    if (type->flags & MC_TRACED) {
        check_traced_object(verifier, header);
        return;
    }
    object_visit(header, check_slot, verifier);
    size_t words = type->flags & (WEAK_FLAG | EPHEMERON_FLAG) ? 0 : type->size / WORD;
    for (size_t i = 0; i < words; i++)
        if (i >= 64 || !(type->refs >> i & 1))
            warn_if_hidden(verifier, (word *)header + 1 + i,
                           "if it is one, add it to the type's refs");
}

static void forget_object(struct verifier *verifier, uintptr_t header) {
    *bitmap_block(verifier->heap->memory->marks, header) = 0;
}

static void each_object(struct verifier *verifier, void (*action)(struct verifier *, uintptr_t)) {
    const mc_heap *heap = verifier->heap;
    for (uintptr_t at = heap->small->bottom;
         (at = bitmap_find(heap->memory->marks, at, heap->small->top, true)) < heap->small->top;
         at += WORD)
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
    mc_pins_visit(heap->pins, false, check_address, &verifier);
    mc_finalizers_visit(heap->finalizers, false, check_address, &verifier);
    each_object(&verifier, check_object);
    each_object(&verifier, forget_object);
}
