#include "command.h"

#include "clock.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <jansson.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *scratch;
static volatile sig_atomic_t running_child, ending_signal;

/* Shared with the child, which reads the clock last thing, so that forking is not timed. */
static double *started_ms;

const char *text(const char *format, ...) {
    static json_t *strings;
    if (!strings)
        strings = json_array();
    va_list arguments;
    va_start(arguments, format);
    json_t *string = json_vsprintf(format, arguments);
    va_end(arguments);
    if (json_array_append_new(strings, string) != 0)
        errx(EXIT_FAILURE, "out of memory, or a path that is not UTF-8");
    return json_string_value(string);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void scratch_remove(void) {
    nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void end_soon(int number) {
    ending_signal = number;
    if (running_child)
        kill(running_child, SIGKILL);
}

void scratch_enter(void) {
    const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (size_t i = 0; i < COUNT(signals); i++)
        sigaction(signals[i], &(struct sigaction){.sa_handler = end_soon}, NULL);
    const char *parent = getenv("TMPDIR");
    char *name = (char *)text("%s/gctap-bench-XXXXXX", parent && *parent ? parent : "/tmp");
    if (!mkdtemp(name) || !(scratch = realpath(name, NULL)) || chdir(scratch) != 0)
        err(EXIT_FAILURE, "%s", name);
    atexit(scratch_remove);
    started_ms =
        mmap(NULL, sizeof *started_ms, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (started_ms == MAP_FAILED)
        err(EXIT_FAILURE, "mmap");
}

const char *scratch_folder(void) {
    return scratch;
}

struct command command_with(struct command command, const char *setting) {
    size_t count = 0;
    while (command.environment[count])
        count++;
    command.environment[count] = setting;
    return command;
}

static bool affects_heaps(const char *setting) {
    static const char *const prefixes[] = {"GCTAP_",      "MCHEAP_",        "GC_",
                                           "RUBY_GC_",    "MALLOC_",        "MIMALLOC_",
                                           "LD_PRELOAD=", "GLIBC_TUNABLES="};
    for (size_t i = 0; i < COUNT(prefixes); i++)
        if (strncmp(setting, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return false;
}

static _Noreturn void become(const struct command *command, int out, int errors) {
    char **kept = environ;
    for (char **setting = environ; *setting; setting++)
        if (!affects_heaps(*setting))
            *kept++ = *setting;
    *kept = NULL;
    for (const char *const *setting = command->environment; *setting; setting++)
        putenv((char *)*setting);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(out, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    *started_ms = now_ms();
    execvp(command->words[0], (char *const *)command->words);
    perror(command->words[0]);
    _exit(127);
}

static const char *take_capture(int fd, char **buffer) {
    size_t length = (size_t)lseek(fd, 0, SEEK_END);
    free(*buffer);
    *buffer = calloc(length + 1, 1);
    if (!*buffer || pread(fd, *buffer, length, 0) != (ssize_t)length)
        err(EXIT_FAILURE, "cannot read a command's output");
    close(fd);
    return *buffer;
}

static _Noreturn void fail(const struct command *command, int status, const char *messages) {
    fprintf(stderr, "bench: this command failed (%s %d):\n   ",
            WIFEXITED(status) ? "status" : "signal",
            WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status));
    for (const char *const *setting = command->environment; *setting; setting++)
        fprintf(stderr, " %s", *setting);
    for (const char *const *word = command->words; *word; word++)
        fprintf(stderr, " %s", *word);
    fprintf(stderr, "\n%.2000s", messages);
    exit(EXIT_FAILURE);
}

struct outcome command_run(const struct command *command) {
    static char *out_buffer, *err_buffer;
    int out = memfd_create("stdout", MFD_CLOEXEC), errors = memfd_create("stderr", MFD_CLOEXEC);
    /* Not posix_spawn: a child that shares our memory would inherit our peak resident size. */
    pid_t child = out < 0 || errors < 0 ? -1 : fork();
    if (child < 0)
        err(EXIT_FAILURE, "cannot start %s", command->words[0]);
    if (child == 0)
        become(command, out, errors);
    running_child = child;
    if (ending_signal)
        kill(child, SIGKILL);
    int status = 0;
    struct rusage usage = {0};
    while (wait4(child, &status, 0, &usage) < 0 && errno == EINTR)
        continue;
    running_child = 0;
    struct outcome outcome = {.wall_ms = now_ms() - *started_ms,
                              .peak_mib = (double)usage.ru_maxrss / 1024};
    if (ending_signal)
        exit(128 + ending_signal);
    outcome.out = take_capture(out, &out_buffer);
    outcome.err = take_capture(errors, &err_buffer);
    /* The loader only warns of a missing library, and the wrong thing would be measured. */
    if (status != 0 || strstr(outcome.err, "cannot be preloaded"))
        fail(command, status, outcome.err);
    return outcome;
}

double outcome_figure(struct outcome outcome, const char *label) {
    const char *found = strstr(outcome.err, label);
    if (!found)
        errx(EXIT_FAILURE, "a command did not report '%s':\n%.2000s", label, outcome.err);
    return strtod(found + strlen(label), NULL);
}

double command_instructions(struct command command) {
    enum { LEADING = 4 };
    struct command counting = command;
    counting.words[0] = "valgrind";
    counting.words[1] = "--tool=cachegrind";
    counting.words[2] = "--cache-sim=no";
    counting.words[3] = "--cachegrind-out-file=counts.out";
    for (size_t i = LEADING; i < MOST_WORDS; i++)
        counting.words[i] = command.words[i - LEADING];
    command_run(&counting);
    /* The count on stderr has commas in it, and the one in the file has none. */
    struct command reading = {.words = {"sed", "-n", "s/^summary: //p", "counts.out"}};
    double count = strtod(command_run(&reading).out, NULL);
    if (count <= 0 || unlink("counts.out") != 0)
        errx(EXIT_FAILURE, "cachegrind counted nothing in %s", command.words[0]);
    return count;
}
