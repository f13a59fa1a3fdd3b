/* Side tables with one bit for each word of the heap, so 64 bits for each block. */
#ifndef MCHEAP_BITMAP_H
#define MCHEAP_BITMAP_H

#include "object.h"

enum { BLOCK = 64 * WORD, CHUNK = 8 * BLOCK };

/* `origin` is where the entry for address 0 would be, which saves a subtraction at each use. */
struct bitmap {
    uintptr_t origin;
};

HOT uint64_t *bitmap_block(struct bitmap bitmap, uintptr_t address) {
    return (uint64_t *)(bitmap.origin + address / BLOCK * sizeof(uint64_t));
}

HOT unsigned bit_index(uintptr_t address) {
    return address / WORD % 64;
}

HOT uint64_t bit_of(uintptr_t address) {
    return (uint64_t)1 << bit_index(address);
}

/* The address that the lowest set bit stands for. */
HOT uintptr_t bit_address(uintptr_t first, uint64_t bits) {
    return first + (uintptr_t)(unsigned)__builtin_ctzll(bits) * WORD;
}

HOT bool bitmap_test(struct bitmap bitmap, uintptr_t address) {
    return *bitmap_block(bitmap, address) >> bit_index(address) & 1;
}

HOT void bitmap_set(struct bitmap bitmap, uintptr_t address) {
    *bitmap_block(bitmap, address) |= bit_of(address);
}

HOT void bitmap_set_range(struct bitmap bitmap, uintptr_t start, uintptr_t end) {
    uint64_t *block = bitmap_block(bitmap, start), bits = UINT64_MAX << bit_index(start);
    size_t reach = bit_index(start) + (end - start) / WORD;
    for (; UNLIKELY(reach >= 64); reach -= 64, bits = UINT64_MAX)
        *block++ |= bits;
    *block |= bits & ~(UINT64_MAX << reach);
}

/* Writes only where a bit is set, so that the pages of an unused stretch stay untouched. */
static inline void bitmap_clear_range(struct bitmap bitmap, uintptr_t start, uintptr_t end) {
    for (; start < end; start = round_down(start, BLOCK) + BLOCK) {
        uint64_t *block = bitmap_block(bitmap, start), bits = UINT64_MAX << bit_index(start);
        if (start / BLOCK == end / BLOCK)
            bits &= bit_of(end) - 1;
        if (*block & bits)
            *block &= ~bits;
    }
}

/* Whether any bit is set in the chunk that starts at `chunk`. */
HOT bool bitmap_any(struct bitmap bitmap, uintptr_t chunk) {
    const uint64_t *blocks = bitmap_block(bitmap, chunk);
    return blocks[0] | blocks[1] | blocks[2] | blocks[3] | blocks[4] | blocks[5] | blocks[6] |
           blocks[7];
}

/* The first address in [start, end) whose bit has that value, or else `end`. */
HOT uintptr_t bitmap_find(struct bitmap bitmap, uintptr_t start, uintptr_t end, bool value) {
    while (start < end) {
        uint64_t bits = *bitmap_block(bitmap, start);
        bits = (value ? bits : ~bits) >> bit_index(start);
        if (LIKELY(bits))
            return smaller(bit_address(start, bits), end);
        start = round_down(start, BLOCK) + BLOCK;
        while (value && start % CHUNK == 0 && start < end && !bitmap_any(bitmap, start))
            start += CHUNK;
    }
    return end;
}

/* The bytes that the set bits stand for. */
HOT size_t bits_bytes(uint64_t bits) {
#if defined(__x86_64__) && !defined(__POPCNT__)
    /* The x86-64 baseline lacks the instruction, and this branch always goes the same way. */
    if (LIKELY(__builtin_cpu_supports("popcnt"))) {
        __asm__ volatile("popcnt %0, %0" : "+r"(bits) : : "cc");
        return bits * WORD;
    }
#endif
    return (size_t)__builtin_popcountll(bits) * WORD;
}

/* The same for a range, beyond whose end no bit is set. */
static inline size_t bitmap_bytes(struct bitmap bitmap, uintptr_t start, uintptr_t end) {
    size_t bytes = 0;
    for (; start < end; start = round_down(start, BLOCK) + BLOCK)
        bytes += bits_bytes(*bitmap_block(bitmap, start) >> bit_index(start));
    return bytes;
}

#endif
