/* Runs commands in turn, round after round, so that a machine's drift falls on all alike. */
#ifndef BENCH_CONTEST_H
#define BENCH_CONTEST_H

#include "command.h"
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
    bool reads_log;     /* its log must hold a pause, and gives the last two figures */

    struct samples wall_ms, peak_mib, reported, longest_pause_ms, gctap_ms;
};

struct log_summary {
    long long pauses;
    double longest_pause_ms;
    double gctap_ms; /* the time that the shim says it took */
};

struct command with_logging(struct command command, const char *log);
struct log_summary log_summarise(const char *log);

/* Contenders with no command are passed over. */
void contest_run(const char *title, struct contender *contenders, size_t count, size_t rounds);

void progress(const char *title, size_t done, size_t total);

#endif
