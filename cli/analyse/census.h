/* The latest table of a kind, and how far each of its rows has grown. */
#ifndef CLI_CENSUS_H
#define CLI_CENSUS_H

#include "analyse/heap_rise.h"

struct census_row {
    struct table_row latest;             /* its strings belong to the heap */
    double growth_objects, growth_bytes; /* since the baseline; may be negative, or NAN */
    double growth_error_bytes;           /* one standard deviation at most; 0 if it was counted */
    /* An upper bound if the row may have been among those that the baseline omitted. */
    enum accuracy growth_accuracy;
    /* By more than its error, and steadily to the end: docs/leaks.md has the thresholds. */
    bool growing;
    bool rose_late; /* it would be growing, but the heap did not rise until near the end */
};

struct census {
    const struct table *latest; /* NULL if the heap has no such table */
    /* A table from about halfway to the latest, so that warm-up is not taken for growth. NULL if
     * there is only one. */
    const struct table *baseline;
    bool in_bytes; /* every row has them; growth is otherwise judged in objects */
    struct progress progress;
    struct heap_rise rise; /* from the baseline to the latest */
    double best_fit;       /* of all rows' growths, the nearest to the heap's at its late pace */
    /* By census_rank and then by size. */
    struct census_row *rows;
    size_t row_count;
};

struct census census_of(const struct heap *heap, enum table_kind kind);
void census_free(struct census *census);

/* Whether its baseline is late enough to be past start-up. If not, only a row that has outgrown the
 * whole heap is `growing`. */
bool census_can_tell(const struct census *census);

/* Whether it saw enough of the run for a lack of growth to mean that there is no leak. */
bool census_can_clear(const struct census *census);

/* In bytes or in objects, as the census is judged. */
double census_growth(const struct census *census, const struct census_row *row);

/* Its growth, which counts for more if it is `growing`. */
double census_rank(const struct census *census, const struct census_row *row);

/* The sites whose stacks begin with the first `length` bytes of this one, which end with a frame,
 * as one row. The census must be of sites. */
struct census_row census_sites_under(const struct heap *heap, const struct census *census,
                                     const char *stack, size_t length);

/* What one table says of a row. A row that is not in it has 0, unless the table omitted some: its
 * figures are then unknown. */
struct census_point {
    int64_t time_ns, objects, bytes, error_bytes;
};

struct census_history {
    struct census_point points[MOST_TABLES_OF_A_KIND]; /* oldest first */
    size_t count;
};

/* A site, type or holder of the census, through all the tables of its kind. */
struct census_history census_history_of(const struct heap *heap, const struct census *census,
                                        const struct census_row *row);

#endif
