/* The conditions of --fail-if, such as "p99>5ms". */
#ifndef CLI_CONDITION_H
#define CLI_CONDITION_H

#include "analyse/summary.h"

struct condition {
    const char *text;
    char name[128];     /* of the figure, or PHASE_PREFIX and that of a phase */
    enum figure figure; /* FIGURE_COUNT for a phase */
    bool if_below, if_equal, if_above;
    double threshold;
};

/* False, after a message, if the text is no condition. */
bool parse_condition(const char *text, struct condition *condition);

/* Returns an exit status, with a message for each heap where the condition holds, or if no heap's
 * log can tell. */
int check_condition(const struct condition *condition, const struct summary *summaries,
                    size_t count);

#endif
