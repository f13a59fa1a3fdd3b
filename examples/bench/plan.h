/* What the user asked of one suite: which of its rows, and for how long. */
#ifndef BENCH_PLAN_H
#define BENCH_PLAN_H

#include <stdbool.h>
#include <stddef.h>

enum { MOST_ROWS = 32 };

struct plan {
    const char *suite;
    size_t rounds;  /* that every contest runs, whatever its verdicts */
    double seconds; /* still to spend on further rounds, where a verdict is open */
    bool quick;     /* tiny inputs, which only show that everything runs */

    /* A suite is first called only to learn its rows, and is then refused every one. */
    bool surveying;
    struct {
        const char *name;
        bool chosen, begun;
    } rows[MOST_ROWS];
    size_t row_count;
};

/* Whether to run the row with this one-word name. A suite runs no command outside its rows. */
bool plan_row(struct plan *plan, const char *name);

/* Chooses one row, or all if `name` is NULL. Returns false if there is no such row. */
bool plan_choose(struct plan *plan, const char *name);
bool plan_has_work(const struct plan *plan);

/* The seconds that the current row may spend, leaving as many for each row still to come. */
double plan_share(const struct plan *plan);

#endif
