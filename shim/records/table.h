/* Rows of a name and figures, such as a census of live objects. A table has room for a fixed number
 * of rows and keeps the largest, so filling it is safe while the world is stopped. */
#ifndef SHIM_TABLE_H
#define SHIM_TABLE_H

#include "records/pause.h"

enum { TABLE_ROWS_MAX = 256 };

struct row {
    char name[128];
    struct count count;
};

struct table {
    const char *name; /* lasts as long as the process */
    uint64_t ns;
    size_t row_count;
    uint64_t omitted; /* rows that did not fit */
    size_t least_row; /* the one that gives way next, once the table is full */
    struct row rows[TABLE_ROWS_MAX];
};

/* Empties it. */
void table_start(struct table *table, const char *name, uint64_t ns);

/* The name is copied. Rows are compared by their bytes, or by their objects if those are unknown.
 */
void table_add(struct table *table, const char *name, struct count count);

#endif
