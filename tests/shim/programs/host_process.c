/* Forks, execs, namespaces and ways to end. */
#include "host.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

static void collect_on_both_sides(pid_t (*make_child)(void), long count) {
    collect(2);
    pid_t child = make_child();
    collect(child == 0 ? count : 1);
    if (child == 0)
        exit(0);
    await_success(child);
    printf("%d", (int)child);
}

static void forks(long count) {
    collect_on_both_sides(fork, count);
}

static void forks_without_handlers(long count) {
    collect_on_both_sides(_Fork, count);
}

static void forks_idle_child(long count) {
    collect(count);
    pid_t child = fork();
    if (child == 0)
        exit(0);
    await_success(child);
}

static void execs_itself(long count) {
    collect(count);
    char fewer[24];
    snprintf(fewer, sizeof fewer, "%ld", count - 1);
    if (count > 1)
        execl("/proc/self/exe", "again", "exec", fewer, (char *)NULL);
}

static void changes_folder(long count) {
    REQUIRE(mkdir("elsewhere", 0777) == 0 && chdir("elsewhere") == 0);
    collect(count);
}

static void unshares(long count) {
    collect(count);
    printf("%d\n", unshare(CLONE_NEWUSER) == 0 ? 0 : errno);
    collect(count);
    fflush(stdout);
    _exit(0); /* a leak checker cannot trace a process in a namespace with no users */
}

static void collect_once(void) {
    collect(1);
}

static void collects_at_exit(long count) {
    atexit(collect_once);
    collect(count);
    exit(7);
}

static void skips_exit_handlers(long count) {
    collect(count);
    _exit(7);
}

static void aborts(long count) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    collect(count);
    abort();
}

static void is_killed(long count) {
    collect(count);
    raise(SIGKILL);
}

/* Runs $STEP between two rounds, to do something to the log from outside. */
static void runs_a_step(long count) {
    collect(count);
    pid_t child = fork();
    if (child == 0) {
        execlp("sh", "sh", "-c", getenv("STEP"), (char *)NULL);
        _exit(127);
    }
    await_success(child);
    collect(count);
}

const struct scenario process_scenarios[] = {
    {"fork", forks},
    {"bare-fork", forks_without_handlers},
    {"idle-child", forks_idle_child},
    {"exec", execs_itself},
    {"chdir", changes_folder},
    {"unshare", unshares},
    {"atexit", collects_at_exit},
    {"_exit", skips_exit_handlers},
    {"abort", aborts},
    {"kill", is_killed},
    {"step", runs_a_step},
    {NULL, NULL},
};
