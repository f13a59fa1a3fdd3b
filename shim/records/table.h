/* Rows of a name and figures, such as a census of live objects. A table has room for a fixed number
 * of rows and keeps the largest, so filling it is safe while the world is stopped. */
#ifndef SHIM_TABLE_H
#define SHIM_TABLE_H

#include "hooking/location.h"
#include "hooking/stack.h"
#include "records/pause.h"

enum { TABLE_ROWS_MAX = 256, ROW_LINKS_MAX = 8 };

/* A type or a root. It has a name, or a location that the command can name, or neither. */
struct label {
    char name[128];
    struct location location;
};

struct row {
    const char *kind; /* of a holder; lasts as long as the process */
    struct label label;
    struct count count;
    figure error_bytes; /* one standard deviation, if the count is an estimate */
    struct site site;
    size_t link_count;
    struct label links[ROW_LINKS_MAX]; /* the types that lead from a holder to what it holds */
};

struct table {
    const char *name; /* lasts as long as the process */
    uint64_t ns;
    size_t row_count;
    uint64_t omitted; /* rows that did not fit */
    size_t least_row; /* the one that gives way next, once the table is full */
    uint64_t weights[TABLE_ROWS_MAX];
    struct row rows[TABLE_ROWS_MAX];
};

/* Empties it. */
void table_start(struct table *table, const char *name, uint64_t ns);

/* The name, which may be NULL, is copied. Rows are compared by their bytes, or by their objects if
 * those are unknown. Gives the row, for the caller to add to before its next call, or NULL if it is
 * too small to keep. */
struct row *table_add(struct table *table, const char *name, struct count count);

/* How many rows come before this one, from the largest down. */
size_t table_rank(const struct table *table, size_t row);

#endif
