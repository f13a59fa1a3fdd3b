/* A snapshot of what was live after a full collection, as rows of a name and figures. */
#ifndef CLI_TABLE_H
#define CLI_TABLE_H

#include "model/measurement.h"

/* By the code that allocated it, by its type, and by the root that keeps it alive. */
enum table_kind { TABLE_SITES, TABLE_TYPES, TABLE_HOLDERS, TABLE_KIND_COUNT };
extern const char *const table_names[TABLE_KIND_COUNT];

enum holder_kind {
    HOLDER_ROOT, /* any other, and every row that is no holder */
    HOLDER_GLOBAL,
    HOLDER_VARIABLE, /* one that the runtime names */
    HOLDER_STACK,
    HOLDER_UNCOLLECTABLE,
    HOLDER_COLLECTOR, /* its own data */
    HOLDER_UNKNOWN,   /* no root that can be seen leads to it */
    HOLDER_KIND_COUNT
};
extern const char *const holder_names[HOLDER_KIND_COUNT];

/* A reader gives the strings as places (see place.h), and name_log turns them into names. */
struct table_row {
    char *name;  /* never NULL, but "" for a site */
    char *stack; /* the site, or the one that makes most of a type; or NULL */
    char *chain; /* the types from a holder to the bulk of what it holds, a line each; or NULL */
    enum holder_kind holder;
    int64_t objects, bytes;
    int64_t error_bytes; /* one standard deviation of `bytes`, where it rests on samples */
};

/* It owns its rows and their strings. */
struct table {
    enum table_kind kind;
    int64_t time_ns;
    int64_t omitted; /* how many smaller rows did not fit */
    struct table_row *rows;
    size_t row_count;
};

void row_add_figures(struct table_row *row, const struct table_row *other);
void table_free_rows(struct table *table);

/* Orders rows by what they stand for in every table of a kind: their name, or else their stack. */
int compare_row_identities(const void *left, const void *right);

/* Adds up the rows that stand for the same thing, and leaves all in that order. */
void table_merge_rows(struct table *table);

/* A service writes tables for ever, and a few show its growth as well as all would. */
enum { MOST_TABLES_OF_A_KIND = 16 };

/* Moves the table's rows into an array that is in order of time, unless it has that table. Past
 * the limit, it keeps the first and last of a kind, and the others as evenly spaced as it can. */
void tables_take(struct table **tables, size_t *count, struct table *table);

#endif
