/* Signals that arrive while the shim writes, and signals that its writes would raise. */
#include "host.h"

#include <poll.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/time.h>

static volatile sig_atomic_t ticks;

static void tick(int number) {
    (void)number;
    ticks++;
}

/* Without SA_RESTART, so that system calls are interrupted. */
static void every(long microseconds, void (*handler)(int)) {
    REQUIRE(sigaction(SIGALRM, &(struct sigaction){.sa_handler = handler}, NULL) == 0);
    struct timeval period = {0, microseconds};
    REQUIRE(setitimer(ITIMER_REAL, &(struct itimerval){period, period}, NULL) == 0);
}

static void takes_a_storm(long count) {
    collect(1);
    every(200, tick);
    collect(count - 1);
    REQUIRE(ticks > 0);
}

static volatile long rounds;
static void (*when_stalled)(void);

static void watch_for_stall(int number) {
    (void)number;
    static long rounds_seen = -1;
    if (rounds == rounds_seen && poll(&(struct pollfd){STDERR_FILENO, POLLOUT, 0}, 1, 0) == 0)
        when_stalled();
    rounds_seen = rounds;
}

static void collect_until_stalled(void (*action)(void)) {
    when_stalled = action;
    every(50 * 1000, watch_for_stall);
    for (;; rounds++)
        collect(1);
}

static void leave(void) {
    _exit(7);
}

static void exits_when_stalled(long count) {
    (void)count;
    collect_until_stalled(leave);
}

static sigjmp_buf escape;

static void jump(void) {
    siglongjmp(escape, 1);
}

static void jumps_when_stalled(volatile long count) {
    if (!sigsetjmp(escape, 1))
        collect_until_stalled(jump);
    every(0, tick);
    FILE *note = fopen("jumped", "we");
    fprintf(note, "%ld", rounds);
    fclose(note);
    collect(count);
}

static int is_pending(int number) {
    sigset_t pending;
    sigpending(&pending);
    return sigismember(&pending, number);
}

static void watches_sigpipe(long count) {
    collect(count);
    struct sigaction action;
    sigset_t mask;
    REQUIRE(sigaction(SIGPIPE, NULL, &action) == 0 && action.sa_handler == SIG_DFL);
    REQUIRE(sigprocmask(SIG_BLOCK, NULL, &mask) == 0 && sigisemptyset(&mask));

    sigaddset(&mask, SIGPIPE);
    sigprocmask(SIG_BLOCK, &mask, NULL);
    collect(count);
    REQUIRE(!is_pending(SIGPIPE));
    raise(SIGPIPE);
    collect(count);
    REQUIRE(is_pending(SIGPIPE));
}

const struct scenario signal_scenarios[] = {
    {"storm", takes_a_storm},
    {"exit-when-stalled", exits_when_stalled},
    {"jump-when-stalled", jumps_when_stalled},
    {"sigpipe", watches_sigpipe},
    {NULL, NULL},
};
