/* Gathers the tables and targets of one run, as JSON. */
#ifndef BENCH_RESULTS_H
#define BENCH_RESULTS_H

#include "statistics.h"

#include <jansson.h>

struct column {
    const char *key;
    const char *heading; /* NULL for a figure that is only in the JSON */
    int decimals;
};

/* Later tables and targets go into the object that this returns, which the caller owns. */
json_t *results_begin(size_t rounds, bool quick);

/* Later rows go to this table, which exists once it has a row. Suites can share a table by its id.
 * The first column holds each row's name, and a NULL key ends the columns. */
void table_begin(const char *id, const char *title, const struct column *columns);
/* One figure for each further column. */
void table_row(const char *name, const struct estimate *figures);

void target(const char *name, struct estimate measured, double limit);

/* A figure is a number under `key`. If it has an interval, the ends are under KEY_low and KEY_high,
 * and are null where the rounds were too few. */
void figure_set(json_t *row, const char *key, struct estimate figure);
struct estimate figure_get(const json_t *row, const char *key);
void verdict_set(json_t *row, enum verdict verdict);

#endif
