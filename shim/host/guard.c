#include "host/guard.h"

#include "base/memory.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>

/* The kernel zeroes this page in a child, even one made by a raw system call. Zero is an unlocked
 * mutex. */
struct shared {
    pthread_mutex_t lock;
    _Atomic uint64_t incarnation;            /* 0 until someone asks */
    bool host_has_sigpipe, host_has_sigxfsz; /* pending, and so not ours to take */
};

static struct shared *shared;

static sigset_t held_back;
static THREAD_LOCAL bool inside;

static void fill_held_back(sigset_t *signals) {
    /* Blocking a signal that an instruction raises would kill the host instead. */
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
    sigfillset(signals);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        sigdelset(signals, faults[i]);
}

bool guard_start(void) {
    shared = memory_take(sizeof *shared);
    if (!shared)
        return false;
    madvise(shared, sizeof *shared, MADV_WIPEONFORK);
    fill_held_back(&held_back);
    return true;
}

static void note_pending_signals(const sigset_t *host_mask) {
    shared->host_has_sigpipe = shared->host_has_sigxfsz = false;
    sigset_t pending;
    if ((sigismember(host_mask, SIGPIPE) || sigismember(host_mask, SIGXFSZ)) &&
        sigpending(&pending) == 0) {
        shared->host_has_sigpipe = sigismember(&pending, SIGPIPE);
        shared->host_has_sigxfsz = sigismember(&pending, SIGXFSZ);
    }
}

bool guard_enter(struct guard *guard) {
    if (inside)
        return false;
    guard->host_errno = errno;
    pthread_sigmask(SIG_BLOCK, &held_back, &guard->host_mask);
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &guard->host_cancel_state);
    inside = true;
    pthread_mutex_lock(&shared->lock);
    note_pending_signals(&guard->host_mask);
    return true;
}

static void step_out(const struct guard *guard, int cancel_state) {
    pthread_mutex_unlock(&shared->lock);
    inside = false;
    pthread_setcancelstate(cancel_state, NULL);
    pthread_sigmask(SIG_SETMASK, &guard->host_mask, NULL);
}

void guard_leave(struct guard *guard) {
    step_out(guard, guard->host_cancel_state);
    errno = guard->host_errno;
}

bool guard_is_inside(void) {
    return inside;
}

/* Cancellation stays off: the caller is in the middle of the host's collector. */
void guard_wait_for_room(struct guard *guard, int descriptor) {
    step_out(guard, PTHREAD_CANCEL_DISABLE);
    poll(&(struct pollfd){descriptor, POLLOUT, 0}, 1, -1);
    struct guard again;
    guard_enter(&again);
}

void guard_take_back_signal(int error) {
    sigset_t raised;
    sigemptyset(&raised);
    if (error == EPIPE && !shared->host_has_sigpipe)
        sigaddset(&raised, SIGPIPE);
    else if (error == EFBIG && !shared->host_has_sigxfsz)
        sigaddset(&raised, SIGXFSZ);
    else
        return;
    sigtimedwait(&raised, NULL, &(struct timespec){0});
}

void guard_forked(void) {
    memset(shared, 0, sizeof *shared);
}

uint64_t guard_incarnation(void) {
    static _Atomic uint64_t latest; /* a child inherits this one */
    uint64_t incarnation = atomic_load_explicit(&shared->incarnation, memory_order_relaxed);
    if (incarnation != 0)
        return incarnation;
    uint64_t next = ++latest;
    return atomic_compare_exchange_strong(&shared->incarnation, &incarnation, next) ? next
                                                                                    : incarnation;
}
