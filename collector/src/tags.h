/* Tagged and NaN-boxed references.
 *
 * The hot loops are compiled twice, once with a constant NULL for `tags`, so a heap without tags
 * runs none of this. Moving an object adds the distance to its references, which leaves their tags.
 */
#ifndef MCHEAP_TAGS_H
#define MCHEAP_TAGS_H

#include "object.h"

struct tags {
    uintptr_t mask;
    size_t count;
    uintptr_t of_references[MC_MOST_REFERENCE_TAGS];
};

/* The bits that no object's address has. */
static const uintptr_t TAG_BITS = UINTPTR_MAX << 47 | (WORD - 1);

/* Returns false if the configuration's tags make no sense. */
bool mc_tags_read(struct tags *tags, const mc_config *config);

/* The header that a slot's value refers to. For an immediate the result lies in no range. */
HOT uintptr_t header_in(const struct tags *tags, word value) {
    if (!tags)
        return value - WORD;
    for (size_t i = 0; i < tags->count; i++)
        if ((value & tags->mask) == tags->of_references[i])
            return (value & ~tags->mask) - WORD;
    return 0;
}

/* A bit that no reference to an object has set. */
static inline uintptr_t spare_bit(const struct tags *tags) {
    return (uintptr_t)1 << (63 - __builtin_clzll(TAG_BITS & ~(tags ? tags->mask : 0)));
}

#endif
