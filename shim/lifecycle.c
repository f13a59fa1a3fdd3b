/* How the shim gets control: at start-up, whenever a library is loaded, and at exit. */
#include "base/export.h"
#include "host/process.h"
#include "log/log.h"
#include "log/start.h"
#include "sources/sources.h"

#include <stdlib.h>

static __attribute__((constructor)) void on_load(void) {
    if (shim_start()) {
        sources_look_for_collectors((uintptr_t)on_load);
        if (process->is_first) /* or each command of a script would repeat the message */
            sources_report_missing();
    }
}

static void finish(int status, void *unused) {
    (void)status, (void)unused;
    sources_finish();
    log_finish();
}

/* An exit handler that is added now runs after every destructor, which may still collect. */
static __attribute__((destructor)) void on_unload(void) {
    if (shim_start() && on_exit(finish, NULL) != 0)
        finish(0, NULL);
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
        sources_look_for_collectors((uintptr_t)__builtin_return_address(0));
}

/* AddressSanitizer ends a program whose first library is another, lest that replace the functions
 * that it watches. The shim replaces none. */
EXPORT const char *__asan_default_options(void);
__attribute__((no_sanitize_address)) const char *__asan_default_options(void) {
    return "verify_asan_link_order=0";
}
