#include "sources/libgc/leaks/unclaimed.h"

#include "base/memory.h"

enum { BITMAP_WORDS = (1 << REGION_BITS) / GRANULE_BYTES / 64 };

/* Half of the slots stay empty, so that a search soon ends. */
void unclaimed_add(struct unclaimed *set, uintptr_t object) {
    struct region *region = unclaimed_region(set, object);
    if (!region->bits) {
        set->is_incomplete = set->is_incomplete || set->region_count == REGION_SLOTS / 2 ||
                             !(region->bits = memory_take(BITMAP_WORDS * sizeof *region->bits));
        if (set->is_incomplete)
            return;
        region->number = object >> REGION_BITS;
        set->region_count++;
    }
    size_t granule = unclaimed_granule(object);
    region->bits[granule / 64] |= (uint64_t)1 << granule % 64;
}

void unclaimed_each(struct unclaimed *set, void (*visit)(void *context, uintptr_t object),
                    void *context) {
    for (const struct region *region = set->regions; region < set->regions + REGION_SLOTS; region++)
        for (size_t word = 0; region->bits && word < BITMAP_WORDS; word++)
            for (size_t bit = 0; bit < 64 && region->bits[word] >> bit; bit++)
                if (region->bits[word] >> bit & 1)
                    visit(context,
                          (region->number << REGION_BITS) + (word * 64 + bit) * GRANULE_BYTES);
}

void unclaimed_end(struct unclaimed *set) {
    for (const struct region *region = set->regions; region < set->regions + REGION_SLOTS; region++)
        if (region->bits)
            memory_return(region->bits, BITMAP_WORDS * sizeof *region->bits);
}
