/* The latest table of a name, and how far each of its rows has grown. */
#ifndef CLI_CENSUS_H
#define CLI_CENSUS_H

#include "model/heap.h"

struct census_row {
    const struct table_row *latest;
    double growth_objects, growth_bytes; /* since the baseline; may be negative, or NAN */
    /* An upper bound if the row may have been among those that the baseline omitted. */
    enum accuracy growth_accuracy;
};

struct census {
    const struct table *latest; /* NULL if the heap has no such table */
    /* The last table in the first half of the time up to the latest, so that warm-up is not taken
     * for growth; failing that the first. NULL if there is only one. */
    const struct table *baseline;
    struct census_row *rows; /* by growth and then by size, the greatest first; to be freed */
    size_t row_count;
};

struct census census_of(const struct heap *heap, enum table_kind kind);

#endif
