#include "process.h"

#include "files.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HANG_SECONDS = 240 };

static void drop_inherited_settings(void) {
    static const char *const prefixes[] = {"GCTAP_", "MCHEAP_", "GC_", "LD_PRELOAD=", "BXFI_"};
    char **remaining = environ;
    for (char **entry = environ; *entry; entry++) {
        bool dropped = false;
        for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
            dropped |= strncmp(*entry, prefixes[i], strlen(prefixes[i])) == 0;
        if (!dropped)
            *remaining++ = *entry;
    }
    *remaining = NULL;
}

static _Noreturn void become(struct process process, const char *const *environment,
                             const char *const *command) {
    drop_inherited_settings();
    for (; environment && *environment; environment++)
        putenv((char *)*environment);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(process.out, STDOUT_FILENO);
    dup2(process.err, STDERR_FILENO);
    closefrom(STDERR_FILENO + 1);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    alarm(HANG_SECONDS);
    execvp(command[0], (char *const *)command);
    perror(command[0]);
    _exit(127);
}

/* Appending, because several processes may write at once. */
static int new_capture(void) {
    int fd = memfd_create("capture", MFD_CLOEXEC);
    cr_assert(fd >= 0 && fcntl(fd, F_SETFL, O_APPEND) == 0);
    return fd;
}

static const char *take_capture(int fd) {
    const char *content = read_file(text("/proc/self/fd/%d", fd));
    close(fd);
    return content;
}

struct process process_start(const char *const *environment, const char *const *command) {
    struct process process = {.out = new_capture(), .err = new_capture()};
    process.pid = fork();
    if (process.pid == 0)
        become(process, environment, command);
    cr_assert(process.pid > 0);
    return process;
}

struct outcome process_wait(struct process process) {
    int status = 0;
    while (waitpid(process.pid, &status, 0) < 0)
        cr_assert(errno == EINTR);
    return (struct outcome){
        .pid = process.pid,
        .status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
        .out = take_capture(process.out),
        .err = take_capture(process.err),
    };
}

struct outcome run(const char *const *environment, const char *const *command) {
    return process_wait(process_start(environment, command));
}

struct outcome run_ok(const char *const *environment, const char *const *command) {
    struct outcome outcome = run(environment, command);
    cr_assert(outcome.status == 0, "%s ended with %d: %.2000s", command[0], outcome.status,
              outcome.err);
    return outcome;
}
