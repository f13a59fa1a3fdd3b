/* How objects lie in memory.
 *
 *     object   [type][fixed part]
 *     array    [length << 2 | 1][type][fixed part][elements]
 *     filler   [bytes | 2] ...
 *
 * An object's "start" is its first word and its "header" is the type word; a reference points just
 * past the header. The low bits of the first word tell the three apart, so the heap can be walked.
 */
#ifndef MCHEAP_OBJECT_H
#define MCHEAP_OBJECT_H

#include "mcheap.h"

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
/* For the pieces of a hot loop, whose state must stay in registers. */
#define HOT static inline __attribute__((always_inline))

/* A slot holds the program's own pointer types. */
typedef uintptr_t __attribute__((may_alias)) word;
_Static_assert(sizeof(word) == 8, "mcheap needs a 64-bit platform");

enum { WORD = 8, CACHE_LINE = 64, LENGTH_TAG = 1, FILLER_TAG = 2 };
enum {
    ARRAY_FLAGS = MC_BYTE_ELEMENTS | MC_REF_ELEMENTS,
    /* The flags of the library's own types. */
    WEAK_FLAG = 1 << 30,
    EPHEMERON_FLAG = 1 << 29,
    AWAITED_FLAG = 1 << 28, /* see ephemerons.c */
};

typedef void slot_fn(void *context, word *slot);
typedef const void *follow_fn(void *state, const void *object);

HOT size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

HOT size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

HOT size_t less_or_zero(size_t a, size_t b) {
    return a > b ? a - b : 0;
}

/* `unit` is a power of two. */
HOT size_t round_down(size_t value, size_t unit) {
    return value & ~(unit - 1);
}

HOT size_t round_up(size_t value, size_t unit) {
    return round_down(value + unit - 1, unit);
}

/* The last step of SplitMix64. It maps different numbers to different ones, and only 0 to 0. */
static inline uint64_t mixed(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

struct range {
    uintptr_t start;
    size_t words;
};

HOT struct range range_between(uintptr_t start, uintptr_t end) {
    return (struct range){start, (end - start) / WORD};
}

/* The rotation throws an immediate far out of range, so one comparison does both tests. */
HOT bool range_holds(struct range range, uintptr_t address) {
    uintptr_t offset = address - range.start;
    return (offset >> 3 | offset << 61) < range.words;
}

HOT const mc_type *header_type(uintptr_t header) {
    return (const mc_type *)*(word *)header;
}

HOT uintptr_t header_at(uintptr_t start) {
    return *(word *)start & LENGTH_TAG ? start + WORD : start;
}

HOT uintptr_t object_start(uintptr_t header) {
    return header_type(header)->flags & ARRAY_FLAGS ? header - WORD : header;
}

HOT size_t element_bytes(const mc_type *type) {
    return type->flags & MC_REF_ELEMENTS ? WORD : 1;
}

HOT uintptr_t object_end(uintptr_t header) {
    const mc_type *type = header_type(header);
    size_t bytes = type->size;
    if (type->flags & ARRAY_FLAGS)
        bytes += (*(word *)(header - WORD) >> 2) * element_bytes(type);
    return header + MC_OBJECT_BYTES(bytes);
}

HOT word *object_elements(uintptr_t header) {
    return (word *)(header + MC_OBJECT_BYTES(header_type(header)->size));
}

HOT word *object_slot(uintptr_t header, uint64_t refs) {
    return (word *)header + 1 + (unsigned)__builtin_ctzll(refs);
}

HOT void object_visit_refs(uintptr_t header, slot_fn *visit, void *context) {
    for (uint64_t refs = header_type(header)->refs; refs; refs &= refs - 1)
        visit(context, object_slot(header, refs));
}

/* Visits the slots that the type describes. Returns whether object_trace may find more: that is
 * left to the caller, since a context that reaches the program's code cannot stay in registers. */
HOT bool object_visit(uintptr_t header, slot_fn *visit, void *context) {
    const mc_type *type = header_type(header);
    if (LIKELY(!type->flags)) {
        object_visit_refs(header, visit, context);
        return false;
    }
    object_visit_refs(header, visit, context);
    if (type->flags & MC_REF_ELEMENTS)
        for (word *slot = object_elements(header), *end = (word *)object_end(header); slot < end;)
            visit(context, slot++);
    return type->flags & MC_TRACED;
}

static inline void object_trace(uintptr_t header, mc_slot_fn *visit, void *context) {
    ((const mc_traced_type *)header_type(header))->trace((void *)(header + WORD), visit, context);
}

static inline void count_add(mc_count *count, size_t bytes) {
    count->objects++;
    count->bytes += bytes;
}

static inline void count_merge(mc_count *count, mc_count more) {
    count->objects += more.objects;
    count->bytes += more.bytes;
}

static inline void filler_write(uintptr_t start, uintptr_t end) {
    if (start < end)
        *(word *)start = (end - start) | FILLER_TAG;
}

#endif
