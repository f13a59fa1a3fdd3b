#include "log/departure.h"

#include "hooking/redirect.h"
#include "host/process.h"
#include "log/log.h"

#include <errno.h>
#include <unistd.h>

enum { EXIT, EXECV, EXECVE, FEXECVE, FUNCTION_COUNT };

static uintptr_t originals[FUNCTION_COUNT];

#define ORIGINAL(row, function) ((__typeof__(&(function)))originals[row])

/* A child of vfork runs in its parent's memory, and the log that it sees there is the parent's. */
static bool owns_log(void) {
    return getpid() == process->pid;
}

static void exit_at_once(int status) {
    if (owns_log())
        log_finish();
    ORIGINAL(EXIT, _exit)(status);
}

/* The log stays open, because the exec may fail. */
static void before_exec(void) {
    if (owns_log())
        log_write_sums();
}

static int on_execv(const char *path, char *const arguments[]) {
    before_exec();
    return ORIGINAL(EXECV, execv)(path, arguments);
}

static int on_execve(const char *path, char *const arguments[], char *const environment[]) {
    before_exec();
    return ORIGINAL(EXECVE, execve)(path, arguments, environment);
}

static int on_fexecve(int descriptor, char *const arguments[], char *const environment[]) {
    before_exec();
    return ORIGINAL(FEXECVE, fexecve)(descriptor, arguments, environment);
}

static void redirect_if_libc(const struct object *object, void *unused) {
    (void)unused;
    if (originals[EXIT] || !object_find(object, "gnu_get_libc_version", NULL))
        return;
    struct redirect redirects[FUNCTION_COUNT] = {
        [EXIT] = {"_exit", .replacement = (uintptr_t)exit_at_once},
        [EXECV] = {"execv", .replacement = (uintptr_t)on_execv},
        [EXECVE] = {"execve", .replacement = (uintptr_t)on_execve},
        [FEXECVE] = {"fexecve", .replacement = (uintptr_t)on_fexecve},
    };
    for (size_t i = 0; i < FUNCTION_COUNT; i++) {
        redirects[i].symbol = object_find(object, redirects[i].name, NULL);
        if (!redirects[i].symbol)
            return;
        originals[i] = redirects[i].original = redirect_target(object, redirects[i].symbol);
    }
    redirect_calls(object, redirects, FUNCTION_COUNT);
}

void departure_watch(void) {
    static atomic_bool watching;
    int saved_errno = errno;
    if (!atomic_exchange(&watching, true))
        objects_each(redirect_if_libc, NULL);
    errno = saved_errno;
}
