/* How the shim gets control: at start-up, whenever a library is loaded, after a fork, at exit. */
#include "lifecycle.h"

#include "events/log.h"
#include "export.h"
#include "host/guard.h"
#include "host/process.h"
#include "settings.h"
#include "sources/sources.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

static bool is_on;

/* There is no handler before the fork, so the shim takes part in no order of locks. */
static void after_fork_in_child(void) {
    guard_forked();
    log_forked();
}

static void set_up(void) {
    if (!settings_ask_for_log())
        return;
    int saved_errno = errno;
    struct guard guard;
    if (guard_start() && guard_enter(&guard)) {
        is_on = process_start() && settings_read() && log_start();
        guard_leave(&guard);
    }
    if (is_on)
        pthread_atfork(NULL, NULL, after_fork_in_child);
    errno = saved_errno;
}

bool shim_start(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!environ && !is_on) /* the C library has yet to start */
        return false;
    if (!guard_is_inside()) /* or set-up may be what led here, through a function of the host's */
        pthread_once(&once, set_up);
    return is_on;
}

static __attribute__((constructor)) void on_load(void) {
    if (shim_start()) {
        sources_look_for_collectors();
        if (process->is_first) /* or every command of a script would say it again */
            sources_report_missing();
    }
}

static void finish(int status, void *unused) {
    (void)status, (void)unused;
    log_finish();
}

/* An exit handler that is added now runs after every destructor, which may still collect. */
static __attribute__((destructor)) void on_unload(void) {
    if (is_on && on_exit(finish, NULL) != 0)
        log_finish();
}

#if defined(__SANITIZE_ADDRESS__)
void __asan_init(void);
#define READY_SANITIZER() __asan_init()
#else
#define READY_SANITIZER() ((void)0)
#endif

/* The start-up code of every executable and library calls this profiler hook if it exists, once
 * the object is relocated and before its constructors. So the shim sees late-loaded libraries
 * without wrapping dlopen, which would change how it searches. */
EXPORT void __gmon_start__(void);
__attribute__((no_sanitize_address)) void __gmon_start__(void) {
    READY_SANITIZER(); /* in a sanitized shim, this runs before the sanitizer's own start-up */
    if (shim_start())
        sources_look_for_collectors();
}

/* AddressSanitizer ends a program whose first library is another, lest that replace the functions
 * that it watches. The shim replaces none. */
EXPORT const char *__asan_default_options(void);
__attribute__((no_sanitize_address)) const char *__asan_default_options(void) {
    return "verify_asan_link_order=0";
}
