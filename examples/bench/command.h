/* Runs one command in the driver's scratch folder, and measures it. Any failure ends the driver. */
#ifndef BENCH_COMMAND_H
#define BENCH_COMMAND_H

#include <stddef.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { MOST_WORDS = 12 };

struct command {
    const char *environment[MOST_WORDS]; /* NAME=VALUE; nothing that tunes a heap is inherited */
    const char *words[MOST_WORDS];
};

/* Its strings last until the next command runs. */
struct outcome {
    double wall_ms, peak_mib;
    const char *out, *err;
};

/* Enters a new folder, which is removed however the driver ends. */
void scratch_enter(void);
const char *scratch_folder(void);

/* A formatted string that lasts as long as the driver. */
const char *text(const char *format, ...) __attribute__((format(printf, 1, 2)));

struct command command_with(struct command command, const char *setting);
struct outcome command_run(const struct command *command);

/* The number after `label` on the command's stderr. */
double outcome_figure(struct outcome outcome, const char *label);

/* Runs it under cachegrind, and gives its count. */
double command_instructions(struct command command);

#endif
