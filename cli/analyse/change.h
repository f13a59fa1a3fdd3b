/* How two summaries differ. */
#ifndef CLI_CHANGE_H
#define CLI_CHANGE_H

#include "analyse/summary.h"

#include <string.h>

/* Nothing follows from the difference between an upper bound and a count. */
static inline bool are_comparable(const struct summary *before, const struct summary *after,
                                  enum figure figure) {
    return (before->accuracy[figure] == ACCURACY_UPPER_BOUND) ==
           (after->accuracy[figure] == ACCURACY_UPPER_BOUND);
}

/* A difference between two upper bounds is no bound, so it too is an estimate. */
static inline enum accuracy change_accuracy(const struct summary *before,
                                            const struct summary *after, enum figure figure) {
    return before->accuracy[figure] == ACCURACY_EXACT && after->accuracy[figure] == ACCURACY_EXACT
               ? ACCURACY_EXACT
               : ACCURACY_ESTIMATE;
}

static inline const char *change_mark(enum accuracy accuracy) {
    return accuracy == ACCURACY_EXACT ? "" : "~";
}

/* Infinite for a rise from 0. */
static inline double relative_change(double before, double after) {
    return before == after ? 0 : 100 * (after - before) / before;
}

static inline bool has_finding(const struct summary *summary, const char *id) {
    for (size_t i = 0; i < summary->finding_count; i++)
        if (strcmp(summary->findings[i].id, id) == 0)
            return true;
    return false;
}

#endif
