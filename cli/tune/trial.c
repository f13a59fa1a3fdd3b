#include "tune/trial.h"

#include "common/memory.h"
#include "common/text.h"
#include "launch/process.h"
#include "launch/tap.h"
#include "tune/tail.h"

#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { WATCH_INTERVAL_MS = 20 };

/* One run of the command. */
struct launch {
    const struct runner *runner;
    const struct trial *trial;
    struct tap tap;
    struct tail errors; /* of the command's stderr */
};

static double now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * NS_PER_SECOND + (double)now.tv_nsec;
}

struct runner runner_open(char *const *command, bool libgc_stats) {
    sigset_t held = signals_hold();
    struct runner runner = {
        .command = command, .libgc_stats = libgc_stats, .input_offset = -1, .tree = tree_open()};
    struct stat input = {0};
    if (fstat(STDIN_FILENO, &input) == 0 && S_ISREG(input.st_mode))
        runner.input_offset = lseek(STDIN_FILENO, 0, SEEK_CUR);
    else if (S_ISFIFO(input.st_mode))
        message("a pipe cannot be read twice, so the command gets no input; '< FILE' works");
    runner.signals = signalfd(-1, &held, SFD_NONBLOCK | SFD_CLOEXEC);
    return runner;
}

void runner_close(struct runner *runner) {
    close(runner->signals);
    tree_close(&runner->tree);
}

static void redirect(int stream, const char *path, int flags) {
    int fd = open(path, flags);
    if (fd >= 0 && fd != stream) {
        dup2(fd, stream);
        close(fd);
    }
}

static void prepare_child(const void *context) {
    const struct launch *launch = context;
    const struct proposal *proposal = &launch->trial->candidate->proposal;
    setsid(); /* away from the terminal, whose Ctrl-C is for us alone */
    tap_export(&launch->tap);
    setenv("GCTAP_LIVE", launch->trial->count_live ? "exact" : "blocks", 1);
    unsetenv("GCTAP_STACKS");
    unsetenv("GCTAP_LEAKS");
    unsetenv("GCTAP_WRAP");
    for (size_t i = 0; i < proposal->setting_count; i++)
        setenv(proposal->settings[i].name, proposal->settings[i].value.text, 1);
    if (launch->runner->input_offset >= 0)
        lseek(STDIN_FILENO, launch->runner->input_offset, SEEK_SET);
    else
        redirect(STDIN_FILENO, "/dev/null", O_RDONLY);
    redirect(STDOUT_FILENO, "/dev/null", O_WRONLY);
    dup2(launch->errors.writer, STDERR_FILENO);
}

/* A signal that our caller chose to ignore, as nohup does, is queued all the same. */
static bool asks_to_stop(int number) {
    struct sigaction action;
    return number > 0 && number != SIGCHLD && number != SIGWINCH &&
           sigaction(number, NULL, &action) == 0 && action.sa_handler != SIG_IGN;
}

static void await_news(struct runner *runner, struct tail *errors) {
    struct pollfd sources[] = {{runner->signals, POLLIN, 0}, {errors->reader, POLLIN, 0}};
    poll(sources, COUNT_OF(sources), WATCH_INTERVAL_MS);
    tail_read(errors);
    struct signalfd_siginfo signal;
    while (read(runner->signals, &signal, sizeof signal) == sizeof signal)
        if (asks_to_stop((int)signal.ssi_signo))
            runner->interruption = (int)signal.ssi_signo;
}

/* Returns when the child has ended, still unreaped, or must be ended. */
static enum state watch(struct runner *runner, struct launch *launch, pid_t child,
                        double start_ns) {
    for (double look_ns = start_ns;;) {
        await_news(runner, &launch->errors);
        siginfo_t end = {0};
        if (runner->interruption ||
            waitid(P_PID, (id_t)child, &end, WEXITED | WNOHANG | WNOWAIT) != 0 || end.si_pid != 0)
            return STATE_OK;
        if (now_ns() - start_ns > launch->trial->timeout_ns)
            return STATE_TIMED_OUT;
        if (now_ns() < look_ns)
            continue;
        look_ns = now_ns() + (double)(WATCH_INTERVAL_MS * NS_PER_MS);
        if (tree_measure(&runner->tree).resident > launch->trial->max_rss)
            return STATE_TOO_BIG;
    }
}

static char *describe_failure(int status, const char *last_line) {
    const char *colon = *last_line ? ": " : "";
    if (WIFSIGNALED(status))
        return string_format("killed by signal %d (%s)%s%s", WTERMSIG(status),
                             strsignal(WTERMSIG(status)), colon, last_line);
    return string_format("failed with status %d%s%s", WEXITSTATUS(status), colon, last_line);
}

static void count_pauses(struct sample *sample, const struct log *log) {
    for (size_t i = 0; i < log->heap_count; i++) {
        struct tally pauses = heap_tally(log->heaps[i]);
        sample->of[MEASURE_PAUSES] += (double)pauses.count;
        sample->of[MEASURE_PAUSED] += (double)pauses.total_ns;
        sample->of[MEASURE_LONGEST] = fmax(sample->of[MEASURE_LONGEST], (double)pauses.max_ns);
    }
}

static struct result failure(enum state state, char *note) {
    return (struct result){.state = state, .note = note};
}

static struct result measure(struct runner *runner, struct launch *launch) {
    const struct trial *trial = launch->trial;
    malloc_trim(0); /* a child's peak resident size starts at its parent's present one */
    double start_ns = now_ns();
    pid_t child = command_start(runner->command, prepare_child, launch);
    if (child < 0)
        return failure(STATE_FAILED, string_format("could not be started"));
    struct result result = {.state = watch(runner, launch, child, start_ns)};
    result.sample.of[MEASURE_WALL] = now_ns() - start_ns;

    int status = 0;
    struct rusage usage = {0};
    kill(-child, SIGKILL);
    wait4(child, &status, 0, &usage);
    struct footprint seen = tree_end(&runner->tree);
    result.sample.mapped = seen.mapped;
    double resident = result.sample.of[MEASURE_RESIDENT] =
        fmax((double)usage.ru_maxrss * KIB, seen.resident);
    if (result.state == STATE_TIMED_OUT)
        return failure(result.state, string_format("timed out at %s", AS_TIME(trial->timeout_ns)));
    if (result.state == STATE_TOO_BIG || resident > trial->max_rss)
        return failure(STATE_TOO_BIG, NULL);
    if (status != 0 || runner->interruption)
        return failure(STATE_FAILED, describe_failure(status, tail_last_line(&launch->errors)));

    result.log = tap_read(&launch->tap);
    if (!result.log)
        return failure(STATE_FAILED, string_format("left a log that cannot be read"));
    count_pauses(&result.sample, result.log);
    return result;
}

struct result runner_run(struct runner *runner, const struct trial *trial) {
    struct launch launch = {.runner = runner, .trial = trial};
    struct result result;
    struct tap_request request = {runner->command[0], .libgc_stats = runner->libgc_stats};
    if (tap_open(&launch.tap, request) && tail_open(&launch.errors)) {
        result = measure(runner, &launch);
        tail_close(&launch.errors);
    } else {
        result = failure(STATE_FAILED, string_format("could not be started"));
    }
    tap_close(&launch.tap);
    return result;
}
