/* Runs a command once, out of sight, and measures it. None of its processes outlives the run. */
#ifndef CLI_TRIAL_H
#define CLI_TRIAL_H

#include "tune/tree.h"
#include "tune/tuning.h"

#include <signal.h>

struct runner {
    char *const *command;
    bool libgc_stats;
    int signals;        /* a descriptor from which to read those that are blocked */
    int interruption;   /* the signal that asked us to stop, or 0 */
    off_t input_offset; /* where each run starts to read stdin; negative if it is no file */
    struct tree tree;
};

struct trial {
    const struct candidate *candidate;
    double timeout_ns, max_rss; /* or INFINITY */
    bool count_live;            /* count live bytes exactly, which slows each collection */
};

struct result {
    enum state state;
    char *note; /* if it failed or timed out; to be freed, like the log */
    struct sample sample;
    struct log *log; /* only if the state is STATE_OK */
};

struct runner runner_open(char *const *command, bool libgc_stats);
void runner_close(struct runner *runner);

/* The result means nothing if the runner has been interrupted. */
struct result runner_run(struct runner *runner, const struct trial *trial);

#endif
