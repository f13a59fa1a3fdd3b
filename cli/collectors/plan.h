/* What `tune` saw in its first run, and the settings that it is to try in the others. */
#ifndef CLI_PLAN_H
#define CLI_PLAN_H

#include "common/units.h"
#include "model/heap.h"

/* An environment variable. */
struct assignment {
    const char *name;
    struct label value;
};

/* Settings that are tried together. */
struct proposal {
    struct assignment settings[2];
    size_t setting_count;
};

struct plan {
    const struct heap *heap;
    double peak, live, resident; /* the largest sizes of the heap, its live data and the process */
    double enough;               /* a heap that would never fill; NAN if unknown */
    double room;                 /* the largest heap within the limits */
    bool shrinking;              /* the run was over the limit, so the aim is less memory */

    struct proposal *proposals; /* the most promising first */
    size_t proposal_count;
};

/* NAME=12M, from a number that is rounded down and its suffix. */
struct assignment assign_number(const char *name, double value, const char *suffix);

/* Appends a proposal of one setting, to which propose_also can add a second. */
void propose(struct plan *plan, struct assignment setting);
void propose_also(struct plan *plan, struct assignment setting);

#endif
