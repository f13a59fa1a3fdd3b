/* Stopping the world, and what the events say about it. threads_race.c hunts for races. */
#include "fixture.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <unistd.h>

TestSuite(threads, .init = clear_settings, .fini = heap_close, .timeout = 120);

static sem_t ready, proceed;
static atomic_bool done;
static atomic_size_t polls;
static pid_t worker_id;

static pthread_t start_worker(void *(*run)(void *)) {
    pthread_t worker;
    sem_init(&ready, 0, 0);
    sem_init(&proceed, 0, 0);
    cr_assert_eq(pthread_create(&worker, NULL, run, NULL), 0);
    sem_wait(&ready);
    return worker;
}

static void *poll_until_done(void *unused) {
    mc_thread *thread = mc_thread_attach(heap);
    pthread_setname_np(pthread_self(), "poller");
    worker_id = gettid();
    sem_post(&ready);
    for (; !done; polls++)
        mc_safepoint(thread);
    mc_thread_detach(thread);
    return unused;
}

/* Would hang if the world were still stopped at the closing event. */
static void watch_poller(void *stood_still, const mc_event *event) {
    size_t before = polls;
    if (event->kind == MC_EVENT_MARK_START) {
        usleep(20000);
        *(bool *)stood_still = polls == before;
    }
    while (event->kind == MC_EVENT_EXPLICIT_END && polls == before)
        usleep(100);
}

Test(threads, a_pause_stops_the_others_and_names_the_last) {
    static bool stood_still;
    OPEN(.verify = true);
    cr_assert(mc_listener_add(heap, watch_poller, &stood_still));
    pthread_t worker = start_worker(poll_until_done);
    mc_collect(self);
    done = true;
    pthread_join(worker, NULL);
    mc_pause_event pause = seen.last[MC_EVENT_EXPLICIT_START].as.pause;
    cr_assert(stood_still && pause.stopped_threads == 1 && pause.stop_ns > 0);
    cr_assert_eq(pause.last_thread_id, (uint64_t)worker_id);
    cr_assert_str_eq(seen.last_thread_name, "poller");
}

static void *block_with_a_root(void *unused) {
    (void)unused;
    mc_thread *thread = mc_thread_attach(heap);
    mc_alloc(thread, &cell_type);
    struct cell *cell = mc_alloc(thread, &cell_type), *before = cell;
    mc_scope scope = mc_scope_open(thread);
    MC_ROOT(thread, cell);
    cell->value = 7;
    mc_step_out(thread);
    sem_post(&ready);
    sem_wait(&proceed);
    mc_step_in(thread);
    bool followed = cell != before && cell->value == 7;
    mc_scope_close(thread, scope);
    mc_thread_detach(thread);
    return followed ? heap : NULL;
}

Test(threads, collections_go_ahead_while_a_thread_is_stepped_out) {
    OPEN(.verify = true);
    pthread_t worker = start_worker(block_with_a_root);
    mc_collect(self);
    cr_assert_eq(seen.last[MC_EVENT_EXPLICIT_START].as.pause.stopped_threads, 0);
    cr_assert_eq(used_bytes(mc_heap_usage(self)), CELL_BYTES);
    sem_post(&proceed);
    void *followed;
    pthread_join(worker, &followed);
    cr_assert(followed);
}

static void *block_in_a_critical_region(void *unused) {
    mc_thread *thread = mc_thread_attach(heap);
    mc_critical_enter(thread);
    mc_step_out(thread);
    sem_post(&ready);
    sem_wait(&proceed);
    mc_step_in(thread);
    mc_thread_detach(thread);
    return unused;
}

Test(threads, a_critical_region_holds_for_all_until_its_thread_detaches) {
    OPEN(.verify = true);
    pthread_t worker = start_worker(block_in_a_critical_region);
    const mc_reason *reason = &seen.last[MC_EVENT_COMPACT_END].as.compact.reason;
    mc_collect(self);
    cr_assert_eq(*reason, MC_COMPACT_PREVENTED_BY_CRITICAL_REGION);
    sem_post(&proceed);
    pthread_join(worker, NULL);
    mc_collect(self);
    cr_assert_eq(*reason, MC_COMPACT_EXPLICIT);
}
