/* Gathers tables and targets, for printing as Markdown and for saving as JSON. */
#ifndef BENCH_RESULTS_H
#define BENCH_RESULTS_H

#include <stdbool.h>
#include <stdio.h>

struct column {
    const char *key, *heading;
    int decimals;
};

/* Tables are printed to `output` as they end, unless it is NULL. */
void results_begin(FILE *output, size_t runs, bool quick);

/* The first column holds each row's name, and a NULL key ends the columns. */
void table_begin(const char *id, const char *title, const struct column *columns);
/* One figure for each further column; NAN where there is none. */
void table_row(const char *name, const double *figures);
void table_end(void);

/* It is met if `measured` is at most `limit`. */
void target(const char *name, double measured, double limit);

/* Prints the targets, and writes everything to `json` unless it is NULL. */
void results_end(FILE *json);

#endif
