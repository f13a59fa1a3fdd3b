/* What `tune` saw in its first run, and the settings that it is to try in the others. */
#ifndef CLI_PLAN_H
#define CLI_PLAN_H

#include "common/units.h"
#include "model/heap.h"

/* A gain below this share of the baseline's wall time is not worth a setting. */
#define LEAST_GAIN 0.02

/* An environment variable. If the log gives a setting of that name, it must show the value. */
struct assignment {
    const char *name;
    struct label value;
};

enum { MOST_ASSIGNMENTS = 10 };

/* Settings that are tried together. */
struct proposal {
    struct assignment settings[MOST_ASSIGNMENTS];
    size_t setting_count;
    const char *caution; /* what to know before adopting it, as whole sentences; or NULL */
};

/* Sizes are bytes. Those of the heap are NAN if its log has none, except that `peak` is then 0. */
struct plan {
    const struct heap *heap;
    double peak, live, resident; /* the largest sizes of the heap, its live data and the run */
    double live_objects;         /* the most, or NAN */
    double allocated;            /* in the whole run */
    double enough;               /* a heap that would never fill */
    double room;                 /* the largest heap within the limits */
    double headroom; /* how much more the run may take within the limits; negative if shrinking */
    bool shrinking;  /* the run was over --max-rss, so the aim is less memory */

    double wall_ns;
    double paused_ns[CAUSE_COUNT]; /* in this heap and the run's others of its collector */

    struct proposal *proposals; /* the most promising first */
    size_t proposal_count;
};

/* Whether the collector starts such a pause by how much has been allocated, so that a size or a
 * threshold can put it off. */
bool cause_is_paced(enum cause cause);

/* The time in such pauses. */
double plan_paced_ns(const struct plan *plan);

/* Whether saving so much time would be worth a setting. */
bool plan_is_worth(const struct plan *plan, double ns);

/* NAME=12M, from a number that is rounded down and its suffix. */
struct assignment assign_number(const char *name, double value, const char *suffix);

/* Appends a proposal of one setting, to which the other two functions add. */
void propose(struct plan *plan, struct assignment setting);
void propose_also(struct plan *plan, struct assignment setting);
void propose_caution(struct plan *plan, const char *caution);

/* "A=1 B=2", for the caller to free. */
char *proposal_variables(const struct proposal *proposal);

#endif
