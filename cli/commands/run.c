/* gctap run: stands between a command and its caller, and should be noticed by neither. */
#include "commands/commands.h"

#include "analyse/liveness.h"
#include "launch/digest.h"
#include "launch/process.h"
#include "launch/silence.h"
#include "launch/tap.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void print_help(void) {
    puts("  --log FILE   keep the log, for 'gctap report'. Child processes add .PID to the name.\n"
         "               It takes what GCTAP_LOG takes, which is the default. With neither, the\n"
         "               log is temporary.\n\n"
         "Signals are passed on, and gctap ends as COMMAND did. The summary goes to stderr.");
}

static void prepare_child(const void *tap) {
    tap_export(tap);
}

/* Whoever is at the other end of a pipe must see it close when the command closes it. */
static void release_standard_streams(void) {
    int null = open("/dev/null", O_RDWR);
    dup2(null, STDIN_FILENO);
    dup2(null, STDOUT_FILENO);
    if (null > STDERR_FILENO)
        close(null);
}

/* Whether passing a signal on would give it to the command twice, or back to its sender. A terminal
 * signals its whole foreground group, except that a hang-up goes first to the session's leader. */
static bool child_has_it_already(const siginfo_t *signal, pid_t child) {
    if (signal->si_code != SI_KERNEL)
        return signal->si_pid == child;
    int number = signal->si_signo;
    bool for_group = number == SIGINT || number == SIGQUIT || number == SIGWINCH ||
                     (number == SIGHUP && getsid(0) != getpid());
    return for_group && getpgid(child) == getpgrp();
}

static int relay_signals_until_exit(const sigset_t *held, pid_t child) {
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        siginfo_t signal;
        int number = sigwaitinfo(held, &signal);
        if (number > 0 && number != SIGCHLD && !child_has_it_already(&signal, child))
            kill(child, number);
    }
    return status;
}

static void print_summary(struct tap *tap, const char *program) {
    struct log *log = tap_read(tap);
    if (!log)
        return;
    if (log->heap_count == 0)
        explain_silence(program);
    else
        digest_print(log);
    /* Removing the log of a live process would only make it begin another, unannounced. */
    for (size_t i = 0; i < log->heap_count; i++)
        tap->keep_folder |= heap_liveness(log->heaps[i]) == LIVENESS_RUNNING;
    if (tap->keep_folder && tap->temporary_log)
        message("a process has outlived the command, and goes on logging in %s", tap->folder);
    log_free(log);
}

/* Returns a status as waitpid gives it. */
static int run_tapped(char *const *command, const char *log_name) {
    sigset_t held = signals_hold();
    struct tap tap;
    pid_t child =
        tap_open(&tap, log_name) ? command_start(command, prepare_child, &tap) : -EXIT_TROUBLE;
    int status = W_EXITCODE(child < 0 ? -child : 0, 0);
    if (child > 0) {
        release_standard_streams();
        status = relay_signals_until_exit(&held, child);
        if (tap_is_readable(&tap))
            print_summary(&tap, command[0]);
        else
            message("no summary, because a log that goes to %s cannot be read back", log_name);
    }
    tap_close(&tap);
    return status;
}

static int run(int argc, char **argv) {
    static const struct option options[] = {{"log", required_argument, NULL, 'l'}, {0}};
    const char *log_name = getenv("GCTAP_LOG");
    if (log_name && !*log_name)
        log_name = NULL;
    while (next_option(&run_command, argc, argv, options, OPTIONS_FIRST) != -1)
        log_name = optarg;
    if (log_name && !*log_name)
        return usage_error(&run_command, "--log needs a file name");
    if (optind == argc)
        return usage_error(&run_command, "name the command to run");
    int status = run_tapped(argv + optind, log_name);
    if (WIFSIGNALED(status))
        signals_die_of(WTERMSIG(status));
    return WEXITSTATUS(status);
}

const struct command run_command = {
    .name = "run",
    .synopsis = "[--log FILE] -- COMMAND...",
    .purpose = "Run a program with its collections logged, and sum them up",
    .print_help = print_help,
    .run = run,
};
