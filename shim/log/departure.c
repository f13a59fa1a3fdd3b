#include "log/departure.h"

#include "hooking/redirect.h"
#include "host/process.h"
#include "log/log.h"

#include <alloca.h>
#include <errno.h>
#include <stdarg.h>
#include <unistd.h>

enum { EXIT, EXECV, EXECVE, FEXECVE, EXECL, EXECLE, FUNCTION_COUNT };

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

/* A variable list of arguments cannot be passed on, so it becomes an array. That is on the stack,
 * because a child of vfork may not allocate. */
static int exec_list(const char *path, const char *first, va_list rest, bool has_environment) {
    size_t count = 1;
    va_list ahead;
    va_copy(ahead, rest);
    for (const char *argument = first; argument; argument = va_arg(ahead, char *))
        count++;
    va_end(ahead);
    char **arguments = alloca(count * sizeof *arguments);
    arguments[0] = (char *)first;
    for (size_t i = 1; i < count; i++)
        arguments[i] = va_arg(rest, char *);
    return on_execve(path, arguments, has_environment ? va_arg(rest, char *const *) : environ);
}

static int on_execl(const char *path, const char *first, ...) {
    va_list rest;
    va_start(rest, first);
    int result = exec_list(path, first, rest, false);
    va_end(rest);
    return result;
}

static int on_execle(const char *path, const char *first, ...) {
    va_list rest;
    va_start(rest, first);
    int result = exec_list(path, first, rest, true);
    va_end(rest);
    return result;
}

/* The first definition of each is the one that the loader binds. It need not be the C library's: a
 * sanitizer has an _exit of its own, which goes straight to the kernel. */
static void redirect_first_definitions(const struct object *object, void *unused) {
    (void)unused;
    const struct redirect rows[FUNCTION_COUNT] = {
        [EXIT] = {"_exit", .replacement = (uintptr_t)exit_at_once},
        [EXECV] = {"execv", .replacement = (uintptr_t)on_execv},
        [EXECVE] = {"execve", .replacement = (uintptr_t)on_execve},
        [FEXECVE] = {"fexecve", .replacement = (uintptr_t)on_fexecve},
        [EXECL] = {"execl", .replacement = (uintptr_t)on_execl},
        [EXECLE] = {"execle", .replacement = (uintptr_t)on_execle},
    };
    struct redirect redirects[FUNCTION_COUNT];
    size_t count = 0;
    for (size_t i = 0; i < FUNCTION_COUNT; i++) {
        struct redirect redirect = rows[i];
        redirect.symbol = originals[i] ? NULL : object_find(object, redirect.name, NULL);
        if (!redirect.symbol)
            continue;
        originals[i] = redirect.original = redirect_target(object, redirect.symbol);
        redirects[count++] = redirect;
    }
    if (count > 0)
        redirect_calls(object, redirects, count);
}

void departure_watch(void) {
    static atomic_bool watching;
    int saved_errno = errno;
    if (!atomic_exchange(&watching, true))
        objects_each(redirect_first_definitions, NULL);
    errno = saved_errno;
}
