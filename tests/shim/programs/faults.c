/* Preloaded beside the shim to make its calls fail. FAULT is KIND:FIRST:LAST, and strikes the
 * calls with those numbers, from 1, on the log or the clock. */
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static bool strikes(const char *kind, long call) {
    const char *fault = getenv("FAULT");
    size_t length = strlen(kind);
    if (!fault || strncmp(fault, kind, length) != 0 || fault[length] != ':')
        return false;
    char *rest = NULL;
    long first = strtol(fault + length + 1, &rest, 10);
    return call >= first && call <= strtol(rest + 1, NULL, 10);
}

static int fail(int error) {
    errno = error;
    return -1;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved
ssize_t write(int descriptor, const void *text, size_t size) {
    static long calls;
    long call = descriptor > STDERR_FILENO ? ++calls : 0;
    bool odd = call % 2 == 1;
    if (strikes("short", call) && size > 7)
        size = 7;
    if (strikes("interrupted", call) && odd)
        return fail(EINTR);
    if (strikes("full", call) && !odd)
        return fail(ENOSPC);
    if (strikes("full", call))
        size /= 2;
    if (strikes("slow", call))
        usleep(100 * 1000);
    if (strikes("failing", call))
        return fail(EIO);
    if (strikes("stuck", call))
        return odd ? fail(EINTR) : 0;
    return syscall(SYS_write, descriptor, text, size);
}

int open(const char *path, int flags, ...) {
    static long calls;
    long call = (flags & O_CREAT) ? ++calls : 0;
    if (strikes("open-interrupted", call))
        return fail(EINTR);
    if (strikes("open-failing", call))
        return fail(EACCES);
    va_list arguments;
    va_start(arguments, flags);
    unsigned mode = (flags & O_CREAT) ? va_arg(arguments, unsigned) : 0;
    va_end(arguments);
    return (int)syscall(SYS_openat, AT_FDCWD, path, flags, mode);
}

int clock_gettime(clockid_t clock, struct timespec *time) {
    static long calls;
    if (clock == CLOCK_MONOTONIC && strikes("backwards", ++calls)) {
        *time = (struct timespec){.tv_sec = 1000000 - calls};
        return 0;
    }
    return (int)syscall(SYS_clock_gettime, clock, time);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
