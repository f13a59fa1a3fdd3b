/* A whole tuning: one run to look at the heap, then rounds in which each setting runs once. */
#ifndef CLI_SESSION_H
#define CLI_SESSION_H

#include <stdbool.h>
#include <stddef.h>

enum {
    FEWEST_RUNS = 3, /* the first look, the baseline and one candidate */
    PATIENCE = 10,   /* the default timeout: this many first runs, and at least as many seconds */
};

struct tune_request {
    char *const *command;
    size_t budget; /* the most runs */
    bool budget_is_given;
    double max_rss, timeout_ns; /* INFINITY if not given */
    bool json, libgc_stats;
};

/* Prints the results, and returns an exit status. If a signal interrupts it, it prints what is
 * known so far and dies of that signal. */
int tune(const struct tune_request *request);

#endif
