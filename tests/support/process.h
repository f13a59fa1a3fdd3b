/* Runs real programs, with or without the real preload. */
#ifndef TESTS_PROCESS_H
#define TESTS_PROCESS_H

#include "paths.h"

#include <sys/types.h>

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})
/* For other people's programs, whose leaks a sanitized shim would report. */
#define FOREIGN "ASAN_OPTIONS=abort_on_error=1:detect_leaks=0"
#define EXAMPLE(name) (BUILD_DIR "/examples/" name)
#define EXAMPLE_SCRIPT(name) (SOURCE_DIR "/examples/programs/" name)

struct process {
    pid_t pid;
    int out, err;
};

struct outcome {
    pid_t pid;
    int status; /* the exit status, or 128 plus the signal */
    const char *out, *err;
};

/* `environment` (NAME=VALUE, or NULL) is added to this process's own, less the variables of gctap
 * and the collectors. Standard input is /dev/null. A program that hangs gets SIGALRM. */
struct process process_start(const char *const *environment, const char *const *command);
struct outcome process_wait(struct process process);
struct outcome run(const char *const *environment, const char *const *command);

/* The same, and the exit status must be 0. */
struct outcome run_ok(const char *const *environment, const char *const *command);

#endif
