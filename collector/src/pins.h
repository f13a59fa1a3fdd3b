/* Pinned objects, which are roots, and which compaction slides around. */
#ifndef MCHEAP_PINS_H
#define MCHEAP_PINS_H

#include "heap.h"
#include "table.h"

struct pins {
    struct table all;
    word *young;       /* the addresses of those that are young */
    uintptr_t *starts; /* what mc_pins_sort returns */
    size_t young_count, young_capacity, starts_capacity;
    uint32_t collections;
};

struct sorted_pins {
    const uintptr_t *starts; /* in order, and then UINTPTR_MAX */
    uintptr_t last_lasting;  /* the highest start of one that has been pinned for long, or 0 */
};

/* These deal with the pins that a collection of that kind must heed. */
void mc_pins_visit(const struct pins *pins, bool nursery, slot_fn *visit, void *context);
struct sorted_pins mc_pins_sort(mc_heap *heap, bool nursery);

/* Ends a collection. */
void mc_pins_settle(struct pins *pins, struct range young);
void mc_pins_close(struct pins *pins);

#endif
