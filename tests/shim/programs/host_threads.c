#include "host.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

enum { THREADS = 4 };

static long per_thread;
static pthread_barrier_t gate;
static atomic_bool stop, returned;

static pthread_t spawn(void *(*work)(void *), size_t stack_bytes) {
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    REQUIRE(pthread_create(&thread, &attributes, work, NULL) == 0);
    pthread_attr_destroy(&attributes);
    return thread;
}

static void *collect_together(void *unused) {
    pthread_barrier_wait(&gate);
    void *handle = source_open();
    for (long i = 0; i < per_thread; i++)
        source_collect(handle);
    source_close(handle);
    return unused;
}

static void run_together(unsigned threads, long count, size_t stack_bytes) {
    per_thread = count;
    pthread_barrier_init(&gate, NULL, threads);
    pthread_t running[THREADS];
    for (size_t i = 0; i < threads; i++)
        running[i] = spawn(collect_together, stack_bytes);
    for (size_t i = 0; i < threads; i++)
        pthread_join(running[i], NULL);
}

static void races(long count) {
    run_together(THREADS, count, 1 << 20);
}

static void has_small_stack(long count) {
    collect(0);
    run_together(1, count, 64 * 1024);
}

static void *collect_until_stopped(void *unused) {
    void *handle = source_open();
    source_collect(handle);
    pthread_barrier_wait(&gate);
    while (!stop) {
        source_collect(handle);
        sched_yield(); /* libgc's lock is not fair to a thread that wants to fork */
    }
    source_close(handle);
    return unused;
}

static pthread_t start_busy_thread(void) {
    collect(0);
    pthread_barrier_init(&gate, NULL, 2);
    pthread_t thread = spawn(collect_until_stopped, 1 << 20);
    pthread_barrier_wait(&gate);
    return thread;
}

static void forks_beside_logging(long count) {
    pthread_t thread = start_busy_thread();
    while (count-- > 0) {
        pid_t child = fork();
        if (child == 0) {
            alarm(60);
            collect(1);
            _exit(0);
        }
        await_success(child);
    }
    stop = true;
    pthread_join(thread, NULL);
}

static void exits_beside_logging(long count) {
    pthread_detach(start_busy_thread());
    exit((int)count);
}

static void *collect_while_cancelled(void *unused) {
    void *handle = source_open();
    pthread_cancel(pthread_self());
    source_collect(handle);
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
    source_close(handle);
    returned = true;
    return unused;
}

static void cancels(long count) {
    collect(1); /* the C library's first malloc_trim is itself a cancellation point */
    pthread_join(spawn(collect_while_cancelled, 1 << 20), NULL);
    REQUIRE(returned);
    collect(count);
}

const struct scenario thread_scenarios[] = {
    {"race", races},
    {"small-stack", has_small_stack},
    {"fork-beside-logging", forks_beside_logging},
    {"exit-beside-logging", exits_beside_logging},
    {"cancel", cancels},
    {NULL, NULL},
};
