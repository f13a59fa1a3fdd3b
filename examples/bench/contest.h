/* Runs commands in turn, round after round, so that a machine's drift falls on all alike. */
#ifndef BENCH_CONTEST_H
#define BENCH_CONTEST_H

#include "command.h"
#include "plan.h"
#include "statistics.h"

#include <stdbool.h>

#define EXAMPLE_DIR BUILD_DIR "/examples/"
#define GCTAP BUILD_DIR "/cli/gctap"
#define PRELOAD_SHIM "LD_PRELOAD=" BUILD_DIR "/shim/libgctap.so"

/* What a contender writes goes here, and is removed after each run. */
#define LOG_FILE "run.log"

struct contender {
    struct command command;
    const char *figure; /* the label of a number on its stderr, or NULL */
    int task;           /* contenders with the same task must print the same */
    bool reads_log;     /* its log must hold a pause, and gives the last three figures */
    size_t most_rounds; /* for one whose time is not judged, or 0 */

    struct samples wall_ms, peak_mib, reported, longest_pause_ms, gctap_ms;
    struct samples own_percent; /* gctap_ms as a share of that same run's wall_ms */
};

/* Enough for a figure that load hardly moves. */
enum { FEW_ROUNDS = 3 };

/* A target on the samples of a contest's contenders. It is left out if they did not run. */
struct goal {
    const char *name; /* NULL ends a list */
    double limit;
    /* least_ratio, median_ratio or steady_ratio. With no `theirs`, the median of ours is judged. */
    struct estimate (*ratio)(const struct samples *ours, const struct samples *theirs);
    const struct samples *ours, *theirs;
    const struct samples *baseline, *their_baseline; /* taken off each round's sample, or NULL */
};

struct contest {
    const char *title;
    struct contender *contenders; /* those with no command are passed over */
    size_t count;
    const struct goal *goals; /* or NULL */
    size_t least_rounds;      /* for commands so brief that more rounds than the plan's are cheap */
};

struct log_summary {
    long long pauses;
    double longest_pause_ms;
    double gctap_ms; /* the time that the shim says it took */
};

struct command with_logging(struct command command, const char *log);
struct log_summary log_summarise(const char *log);

/* Runs the plan's rounds, then more while a verdict is open and time is left, and records the goals
 * as targets. */
void contest_run(struct plan *plan, const struct contest *contest);
struct estimate goal_estimate(const struct goal *goal);

void progress(const char *title, size_t done, size_t total);

#endif
