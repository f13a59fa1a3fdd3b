/* gctap run: stands between a command and its caller, and should be noticed by neither. */
#include "commands/commands.h"

#include "analyse/liveness.h"
#include "commands/gates.h"
#include "launch/digest.h"
#include "launch/process.h"
#include "launch/silence.h"
#include "launch/tap.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

struct request {
    char *const *command;
    const char *log; /* or NULL for a temporary one */
    bool leaks;
    bool libgc_stats;
    struct gates gates;
};

static void print_help(void) {
    puts(
        "  --log FILE           keep the log, for 'gctap report'. Children add .PID to the name.\n"
        "                       It takes what GCTAP_LOG takes, which is the default. With\n"
        "                       neither, the log is temporary\n"
        "  --leaks              record what is live by site, type and holder, and name what grows\n"
        "  --libgc-stats        for a program that cannot be hooked: read libgc's own statistics.\n"
        "                       libgc aborts the program if it cannot write them\n"
        "  --fail-if CONDITION  exit 1 if it holds for COMMAND or any child, and 2 if nothing\n"
        "                       was hooked; 'gctap report --help' has the conditions");
    puts(IGNORE_OPTION_HELP);
    puts("Signals are passed on, and a COMMAND that fails keeps its own status.\n"
         "The summary goes to stderr.");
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

/* Prints the summary, and returns the exit status that the gates call for. */
static int judge(const struct request *request, struct tap *tap) {
    struct log *log = tap_read(tap);
    if (!log)
        return request->gates.condition_count > 0 ? EXIT_TROUBLE : EXIT_OK;
    struct inputs inputs = inputs_of(log);
    gates_ignore(&request->gates, &inputs);
    if (inputs.count == 0)
        explain_silence(request->command[0], request->libgc_stats);
    else
        digest_print(inputs.summaries, inputs.count);
    /* Removing the log of a live process would only make it begin another, unannounced. */
    for (size_t i = 0; i < log->heap_count; i++)
        tap->keep_folder |= heap_liveness(log->heaps[i]) == LIVENESS_RUNNING;
    if (tap->keep_folder && tap->temporary_log)
        message("a process has outlived the command, and goes on logging in %s", tap->folder);
    digest_print_leaks(inputs.summaries, inputs.count, request->leaks);
    int status = gates_check(&request->gates, &inputs);
    inputs_free(&inputs);
    return status;
}

/* Returns a status as waitpid gives it. */
static int run_tapped(const struct request *request, struct tap *tap, const sigset_t *held) {
    if (request->gates.condition_count > 0 && !tap_is_readable(tap)) {
        message("--fail-if needs a log that can be read back, and %s cannot be", request->log);
        return W_EXITCODE(EXIT_TROUBLE, 0);
    }
    if (request->leaks)
        setenv("GCTAP_LEAKS", "1", 1);
    pid_t child = command_start(request->command, prepare_child, tap);
    if (child < 0)
        return W_EXITCODE(-child, 0);
    release_standard_streams();
    int status = relay_signals_until_exit(held, child);
    if (!tap_is_readable(tap)) {
        message("no summary, because a log that goes to %s cannot be read back", request->log);
        return status != 0 || request->gates.condition_count == 0 ? status
                                                                  : W_EXITCODE(EXIT_TROUBLE, 0);
    }
    int verdict = judge(request, tap);
    return status != 0 ? status : W_EXITCODE(verdict, 0);
}

static bool parse_options(struct request *request, int argc, char **argv) {
    static const struct option options[] = {
        {"log", required_argument, NULL, 'l'},
        {"leaks", no_argument, NULL, 'k'},
        {"libgc-stats", no_argument, NULL, 's'},
        FAIL_IF_OPTION,
        IGNORE_OPTION,
        {0},
    };
    for (int option;
         (option = next_option(&run_command, argc, argv, options, OPTIONS_FIRST)) != -1;) {
        if (option == 'l')
            request->log = optarg;
        else if (option == 'k')
            request->leaks = true;
        else if (option == 's')
            request->libgc_stats = true;
        else if (!gates_add(&request->gates, option, optarg))
            return false;
    }
    const char *inherited = getenv("GCTAP_LOG");
    if (!request->log && !request->libgc_stats && inherited && *inherited)
        request->log = inherited;
    if (request->log && !*request->log)
        usage_error(&run_command, "--log needs a file name");
    else if (request->leaks && request->libgc_stats)
        usage_error(&run_command, "--leaks needs the shim, which --libgc-stats does without");
    else if (optind == argc)
        usage_error(&run_command, "name the command to run");
    else
        request->command = argv + optind;
    return request->command != NULL;
}

static int run(int argc, char **argv) {
    struct request request = {0};
    int status = W_EXITCODE(EXIT_TROUBLE, 0);
    if (parse_options(&request, argc, argv)) {
        sigset_t held = signals_hold();
        struct tap tap;
        if (tap_open(&tap,
                     (struct tap_request){request.command[0], request.log, request.libgc_stats}))
            status = run_tapped(&request, &tap, &held);
        tap_close(&tap);
    }
    gates_free(&request.gates);
    if (WIFSIGNALED(status))
        signals_die_of(WTERMSIG(status));
    return WEXITSTATUS(status);
}

const struct command run_command = {
    .name = "run",
    .synopsis =
        "[--log FILE] [--leaks] [--libgc-stats] [--fail-if 'p99>5ms'] [--ignore ID] -- COMMAND...",
    .purpose = "Run a program with its collections logged, and sum them up",
    .print_help = print_help,
    .run = run,
};
