/* The live objects that no root has claimed yet: a bit for each granule of the heap, which may be
 * scattered all over the address space. It takes up to a 128th of the heap. */
#ifndef SHIM_LIBGC_UNCLAIMED_H
#define SHIM_LIBGC_UNCLAIMED_H

#include "sources/libgc/leaks/objects.h"

enum { REGION_BITS = 26, REGION_SLOTS = 8192 };

/* It begins as zeros. */
struct unclaimed {
    size_t region_count;
    bool is_incomplete; /* an object found no room */
    struct region {
        uintptr_t number;
        uint64_t *bits; /* NULL in an empty slot */
    } regions[REGION_SLOTS];
};

static inline struct region *unclaimed_region(struct unclaimed *set, uintptr_t address) {
    uintptr_t number = address >> REGION_BITS;
    size_t slot = number % REGION_SLOTS;
    while (set->regions[slot].bits && set->regions[slot].number != number)
        slot = (slot + 1) % REGION_SLOTS;
    return &set->regions[slot];
}

static inline size_t unclaimed_granule(uintptr_t address) {
    return address % ((uintptr_t)1 << REGION_BITS) / GRANULE_BYTES;
}

/* Removes the object that begins in the granule of this address. False if the set has none. */
static inline bool unclaimed_take(struct unclaimed *set, uintptr_t address) {
    uint64_t *bits = unclaimed_region(set, address)->bits;
    size_t granule = unclaimed_granule(address);
    uint64_t bit = (uint64_t)1 << granule % 64;
    if (!bits || !(bits[granule / 64] & bit))
        return false;
    bits[granule / 64] &= ~bit;
    return true;
}

void unclaimed_add(struct unclaimed *set, uintptr_t object);

/* `visit` may take any objects, and those are then not visited. */
void unclaimed_each(struct unclaimed *set, void (*visit)(void *context, uintptr_t object),
                    void *context);

/* Gives back its memory. */
void unclaimed_end(struct unclaimed *set);

#endif
