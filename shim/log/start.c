#include "log/start.h"

#include "hooking/object.h"
#include "host/process.h"
#include "log/log.h"
#include "settings/settings.h"

#include <errno.h>
#include <pthread.h>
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

static bool fits_this_glibc(void) {
    static _Atomic bool fits;
    if (!fits)
        fits = object_shim_has_its_imports();
    return fits;
}

bool shim_start(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!environ && !is_on) /* the C library has yet to start */
        return false;
    if (!fits_this_glibc())
        return false;
    if (!guard_is_inside()) /* set-up itself may have led here, through a replaced function */
        pthread_once(&once, set_up);
    return is_on;
}
