#include "tune/trial.h"

#include "common/memory.h"
#include "common/text.h"
#include "launch/process.h"
#include "launch/tap.h"

#include <fcntl.h>
#include <glob.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { WATCH_INTERVAL_NS = 20 * 1000 * 1000, STDERR_TAIL_BYTES = 200 };

/* One run of the command. */
struct launch {
    const struct runner *runner;
    const struct trial *trial;
    struct tap tap;
    char *errors; /* the file that takes the command's stderr */
};

static double now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * NS_PER_SECOND + (double)now.tv_nsec;
}

/* Reads as much of a file's end as fits, or nothing. Files in /proc are read from their start. */
static void read_tail(const char *path, char *buffer, size_t size) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    struct stat file;
    ssize_t length = 0;
    if (fd >= 0 && fstat(fd, &file) == 0)
        length = pread(fd, buffer, size - 1,
                       (size_t)file.st_size < size ? 0 : file.st_size - (off_t)(size - 1));
    buffer[length > 0 ? length : 0] = '\0';
    if (fd >= 0)
        close(fd);
}

static pid_t *list_children(size_t *count) {
    pid_t *children = NULL;
    *count = 0;
    siginfo_t any;
    glob_t all = {0};
    if (waitid(P_ALL, 0, &any, WEXITED | WNOHANG | WNOWAIT) == 0)
        glob("/proc/[0-9]*/stat", GLOB_NOSORT, NULL, &all);
    for (size_t i = 0; i < all.gl_pathc; i++) {
        char line[128]; /* PID (NAME) STATE PARENT ... */
        read_tail(all.gl_pathv[i], line, sizeof line);
        const char *name_end = strrchr(line, ')');
        if (name_end && strtol(name_end + strlen(") S"), NULL, 10) == getpid())
            APPEND(children, *count, (pid_t)strtol(line, NULL, 10));
    }
    globfree(&all);
    return children;
}

static bool is_inherited(const struct runner *runner, pid_t pid) {
    for (size_t i = 0; i < runner->inherited_count; i++)
        if (runner->inherited[i] == pid)
            return true;
    return false;
}

/* This process is a subreaper, so each generation of a run becomes its children in turn, even
 * those that left the run's session. */
static void end_descendants(const struct runner *runner) {
    for (bool ended_some = true; ended_some;) {
        size_t count;
        pid_t *children = list_children(&count);
        ended_some = false;
        for (size_t i = 0; i < count; i++)
            if (!is_inherited(runner, children[i]) && kill(children[i], SIGKILL) == 0)
                ended_some |= waitpid(children[i], NULL, 0) > 0;
        free(children);
    }
}

struct runner runner_open(char *const *command) {
    struct runner runner = {.command = command, .held = signals_hold(), .input_offset = -1};
    runner.inherited = list_children(&runner.inherited_count);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    struct stat input = {0};
    if (fstat(STDIN_FILENO, &input) == 0 && S_ISREG(input.st_mode))
        runner.input_offset = lseek(STDIN_FILENO, 0, SEEK_CUR);
    else if (S_ISFIFO(input.st_mode))
        message("a pipe cannot be read twice, so the command gets no input; '< FILE' works");
    return runner;
}

void runner_close(struct runner *runner) {
    free(runner->inherited);
}

static void redirect(int stream, const char *path, int flags) {
    int fd = open(path, flags, 0600);
    if (fd >= 0 && fd != stream) {
        dup2(fd, stream);
        close(fd);
    }
}

static void prepare_child(const void *context) {
    const struct launch *launch = context;
    const struct candidate *candidate = launch->trial->candidate;
    setsid(); /* away from the terminal, whose Ctrl-C is for us alone */
    tap_export(&launch->tap);
    setenv("GCTAP_LIVE", launch->trial->count_live ? "exact" : "blocks", 1);
    unsetenv("GCTAP_STACKS");
    unsetenv("GCTAP_WRAP");
    for (size_t i = 0; i < candidate->setting_count; i++)
        setenv(candidate->settings[i].name, candidate->settings[i].value.text, 1);
    if (launch->runner->input_offset >= 0)
        lseek(STDIN_FILENO, launch->runner->input_offset, SEEK_SET);
    else
        redirect(STDIN_FILENO, "/dev/null", O_RDONLY);
    redirect(STDOUT_FILENO, "/dev/null", O_WRONLY);
    redirect(STDERR_FILENO, launch->errors, O_WRONLY | O_CREAT | O_APPEND);
}

static double resident_bytes(pid_t pid) {
    char *path = string_format("/proc/%d/statm", (int)pid), pages[128];
    read_tail(path, pages, sizeof pages);
    free(path);
    const char *second = strchr(pages, ' ');
    return second ? strtod(second, NULL) * (double)sysconf(_SC_PAGESIZE) : 0;
}

/* A signal that our caller chose to ignore, as nohup does, is queued all the same. */
static bool asks_to_stop(int number) {
    struct sigaction action;
    return number > 0 && number != SIGCHLD && number != SIGWINCH &&
           sigaction(number, NULL, &action) == 0 && action.sa_handler != SIG_IGN;
}

/* Returns when the child has ended, still unreaped, or must be ended. */
static enum state watch(struct runner *runner, const struct trial *trial, pid_t child,
                        double start_ns) {
    for (;;) {
        int number = sigtimedwait(&runner->held, NULL, &(struct timespec){0, WATCH_INTERVAL_NS});
        if (asks_to_stop(number))
            runner->interruption = number;
        siginfo_t end = {0};
        if (runner->interruption ||
            waitid(P_PID, (id_t)child, &end, WEXITED | WNOHANG | WNOWAIT) != 0 || end.si_pid != 0)
            return STATE_OK;
        if (now_ns() - start_ns > trial->timeout_ns)
            return STATE_TIMED_OUT;
        if (!isinf(trial->max_rss) && resident_bytes(child) > trial->max_rss)
            return STATE_TOO_BIG;
    }
}

static char *describe_failure(int status, const char *errors) {
    char tail[STDERR_TAIL_BYTES];
    read_tail(errors, tail, sizeof tail);
    const char *last_line = "";
    for (char *rest = tail, *line; (line = strsep(&rest, "\r\n"));)
        if (*line)
            last_line = line;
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

static struct result measure(struct runner *runner, const struct launch *launch) {
    const struct trial *trial = launch->trial;
    malloc_trim(0); /* a child's peak resident size starts at its parent's present one */
    double start_ns = now_ns();
    pid_t child = command_start(runner->command, prepare_child, launch);
    if (child < 0)
        return failure(STATE_FAILED, string_format("could not be started"));
    struct result result = {.state = watch(runner, trial, child, start_ns)};
    result.sample.of[MEASURE_WALL] = now_ns() - start_ns;

    int status = 0;
    struct rusage usage = {0};
    kill(-child, SIGKILL);
    wait4(child, &status, 0, &usage);
    end_descendants(runner);
    double resident = result.sample.of[MEASURE_RESIDENT] = (double)usage.ru_maxrss * KIB;
    if (result.state == STATE_TIMED_OUT)
        return failure(result.state, string_format("timed out at %s", AS_TIME(trial->timeout_ns)));
    if (result.state == STATE_TOO_BIG || resident > trial->max_rss)
        return failure(STATE_TOO_BIG, string_format("went over --max-rss"));
    if (status != 0 || runner->interruption)
        return failure(STATE_FAILED, describe_failure(status, launch->errors));

    result.log = tap_read(&launch->tap);
    if (!result.log)
        return failure(STATE_FAILED, string_format("left a log that cannot be read"));
    count_pauses(&result.sample, result.log);
    return result;
}

struct result runner_run(struct runner *runner, const struct trial *trial) {
    struct launch launch = {.runner = runner, .trial = trial};
    struct result result;
    if (tap_open(&launch.tap, NULL)) {
        launch.errors = string_format("%s/stderr", launch.tap.folder);
        result = measure(runner, &launch);
        free(launch.errors);
    } else {
        result = failure(STATE_FAILED, string_format("could not be started"));
    }
    tap_close(&launch.tap);
    return result;
}
