#include "launch/process.h"

#include "common/memory.h"
#include "common/message.h"
#include "launch/program.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CANNOT_RUN = 126, NOT_FOUND = 127 };

static sigset_t inherited_mask;
static sighandler_t inherited_sigchld;

sigset_t signals_hold(void) {
    static const int numbers[] = {SIGCHLD, SIGHUP,  SIGINT,  SIGQUIT, SIGABRT, SIGTERM,  SIGUSR1,
                                  SIGUSR2, SIGPIPE, SIGALRM, SIGPROF, SIGPWR,  SIGWINCH, SIGVTALRM};
    sigset_t held;
    sigemptyset(&held);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        sigaddset(&held, numbers[i]);
    for (int number = SIGRTMIN; number <= SIGRTMAX; number++)
        sigaddset(&held, number);
    /* While SIGCHLD is ignored, the kernel discards exit statuses. */
    inherited_sigchld = signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &held, &inherited_mask);
    return held;
}

_Noreturn void signals_die_of(int number) {
    fflush(NULL);
    prctl(PR_SET_DUMPABLE, 0); /* a core of ours would replace the command's */
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    signal(number, SIG_DFL);
    raise(number);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    _exit(128 + number); /* process 1 of a container cannot kill itself */
}

/* Returns only on failure, with its errno. */
static int execute(char *const *command) {
    char *path = program_find(command[0]);
    if (!path)
        return ENOENT;
    signal(SIGCHLD, inherited_sigchld);
    sigprocmask(SIG_SETMASK, &inherited_mask, NULL);
    /* execvp hands to the shell whatever the kernel refuses, which suits only scripts. */
    (program_is_binary(path) ? execv : execvp)(path, command);
    int error = errno;
    free(path);
    return error;
}

static pid_t cannot_start(const char *name, int error) {
    char *path = program_find(name);
    const char *reason = strerror(error);
    if (!path)
        reason = "command not found";
    else if (error == ENOEXEC)
        reason = "it is built for another architecture, or damaged";
    else if (error == ENOENT && access(path, F_OK) == 0)
        reason = "its interpreter or loader is missing";
    message("cannot run %s: %s", name, reason);
    free(path);
    return error == ENOENT ? -NOT_FOUND : -CANNOT_RUN;
}

pid_t command_start(char *const *command, void (*prepare)(const void *), const void *context) {
    /* The child writes its errno here if it cannot run the command. Success closes the pipe. */
    int failure[2];
    if (pipe2(failure, O_CLOEXEC) != 0)
        return cannot_start(command[0], errno);
    pid_t child = fork();
    int error = errno;
    if (child == 0) {
        /* The pipe may have taken the number of a closed standard stream. */
        int report = fcntl(failure[1], F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        prepare(context);
        error = execute(command);
        _exit(write(report, &error, sizeof error) < 0 ? CANNOT_RUN : NOT_FOUND);
    }
    close(failure[1]);
    bool failed = child < 0 || read(failure[0], &error, sizeof error) == sizeof error;
    close(failure[0]);
    if (failed && child > 0)
        waitpid(child, NULL, 0);
    return failed ? cannot_start(command[0], error) : child;
}
