/* The one lock of the shim, and all that keeps the host from noticing it. While a thread is inside
 * the guard no signal handler, cancellation or stop-the-world signal reaches it, so the lock is
 * always let go. Nothing inside takes a lock of the host's or waits for a reader. */
#ifndef SHIM_GUARD_H
#define SHIM_GUARD_H

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>

#define THREAD_LOCAL _Thread_local __attribute__((tls_model("initial-exec")))

struct guard {
    sigset_t host_mask;
    int host_errno, host_cancel_state;
};

bool guard_start(void);

/* False if this thread is inside already, by way of a function that the host has replaced. */
bool guard_enter(struct guard *guard);
void guard_leave(struct guard *guard);
bool guard_is_inside(void);

/* Steps outside until the descriptor can be written to, or a signal arrives. */
void guard_wait_for_room(struct guard *guard, int descriptor);

/* A write has failed with `error`: takes back the SIGPIPE or SIGXFSZ that it raised. */
void guard_take_back_signal(int error);

/* For the child of a fork, in which the lock's holder may not exist. */
void guard_forked(void);

/* A number, never 0, that differs from that of each ancestor whose memory this process began with.
 * What another thread was doing at a fork is left half done in the child, so state that carries an
 * older number must be dropped. Takes no lock and makes no system call. */
uint64_t guard_incarnation(void);

#endif
