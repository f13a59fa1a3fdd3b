#include "plan.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

bool plan_row(struct plan *plan, const char *name) {
    for (size_t i = 0; i < plan->row_count; i++) {
        if (strcmp(plan->rows[i].name, name) == 0) {
            plan->rows[i].begun = !plan->surveying;
            return plan->rows[i].chosen;
        }
    }
    if (!plan->surveying || plan->row_count == MOST_ROWS)
        errx(EXIT_FAILURE, "the suite %s cannot add the row %s", plan->suite, name);
    plan->rows[plan->row_count++].name = name;
    return false;
}

bool plan_choose(struct plan *plan, const char *name) {
    bool found = false;
    for (size_t i = 0; i < plan->row_count; i++)
        if (!name || strcmp(plan->rows[i].name, name) == 0)
            found = plan->rows[i].chosen = true;
    return found;
}

static size_t rows_to_come(const struct plan *plan) {
    size_t count = 0;
    for (size_t i = 0; i < plan->row_count; i++)
        count += plan->rows[i].chosen && !plan->rows[i].begun;
    return count;
}

bool plan_has_work(const struct plan *plan) {
    return rows_to_come(plan) > 0;
}

double plan_share(const struct plan *plan) {
    return plan->seconds / (double)(rows_to_come(plan) + 1);
}
