/* The conditions of --fail-if, such as "p99>5ms", "live>+10%" and "finding=heap-too-small". */
#ifndef CLI_CONDITION_H
#define CLI_CONDITION_H

#include "analyse/summary.h"

#define ANY_FINDING "any"

struct condition {
    const char *text;
    enum {
        ABOUT_VALUE,
        ABOUT_CHANGE,          /* in the figure's own unit */
        ABOUT_RELATIVE_CHANGE, /* in percent of the earlier value */
        ABOUT_FINDING
    } about;
    char name[128];     /* of the figure, or PHASE_PREFIX and that of a phase, or a finding's id */
    enum figure figure; /* FIGURE_COUNT unless it names a figure */
    bool if_below, if_equal, if_above;
    double threshold;
};

/* False, after a message, if the text is no condition. Changes need two logs to compare. */
bool parse_condition(const char *text, bool may_be_change, struct condition *condition);

/* False, after a message that lists the ids, unless there is a finding with this one. */
bool check_finding_id(const char *option, const char *id);

/* TRUTH_UNKNOWN: the log does not give the figure. TRUTH_TRUE comes after a message. */
enum truth { TRUTH_UNKNOWN, TRUTH_FALSE, TRUTH_TRUE };

/* With a heap `before`, a finding counts only if it came. A value is always that of `summary`. */
enum truth check_condition(const struct condition *condition, const struct summary *before,
                           const struct summary *summary);

#endif
