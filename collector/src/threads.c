/* Invariant: `running` counts the attached threads that are neither parked nor stepped out, and a
 * collection runs only when it is 1. Restarting counts the parked threads as running at once, so
 * each gets to its next safepoint before another pause can begin: none starves. */
#include "threads.h"

#include "allocate.h"
#include "events.h"
#include "remember.h"
#include "sample.h"

#include <stdlib.h>
#include <sys/prctl.h>

/* Names change, and so do ids in a forked child. Asking takes two system calls, so one thread is
 * asked at most once a millisecond; its clock tells of a new id for free. */
static void note_last_thread(mc_heap *heap) {
    struct world *world = heap->world;
    if (world->pause.stop_ns < heap->events->name_thread_after_ns) {
        world->pause.last_thread_id = 0;
        world->pause.last_thread_name = "";
        return;
    }
    clockid_t clock = 0;
    if (pthread_getcpuclockid(pthread_self(), &clock) != 0 || clock != world->last_thread_clock ||
        world->stop_began_ns - world->last_thread_asked_ns >= 1000000) {
        world->last_thread_clock = clock;
        world->last_thread_asked_ns = world->stop_began_ns;
        world->last_thread_id = kernel_thread_id();
        prctl(PR_GET_NAME, world->last_thread_name);
    }
    world->pause.last_thread_id = world->last_thread_id;
    world->pause.last_thread_name = world->last_thread_name;
}

static void stop_running(mc_heap *heap) {
    struct world *world = heap->world;
    world->running--;
    if (!world->stopping)
        return;
    world->pause.stopped_threads++;
    world->pause.stop_ns = mc_now_ns() - world->stop_began_ns;
    world->arrivals_ns += world->pause.stop_ns;
    if (world->running == 1) {
        note_last_thread(heap);
        pthread_cond_signal(&world->all_stopped);
    }
}

/* Cancelling a thread in a wait would leave the heap locked. */
static void wait_for(mc_heap *heap, pthread_cond_t *condition) {
    int state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state);
    pthread_cond_wait(condition, &heap->lock);
    pthread_setcancelstate(state, &state);
}

static void park(mc_heap *heap) {
    heap->world->parked++;
    for (size_t pause = heap->world->pauses; pause == heap->world->pauses;)
        wait_for(heap, &heap->world->restarted);
}

static void start_running(mc_heap *heap) {
    if (heap->world->stopping)
        park(heap);
    else
        heap->world->running++;
}

void mc_world_sit_out_pause(mc_heap *heap) {
    stop_running(heap);
    park(heap);
}

/* Also takes the events lock. */
void mc_world_stop(mc_heap *heap) {
    struct world *world = heap->world;
    world->stop_began_ns = mc_now_ns();
    world->arrivals_ns = 0;
    world->stopping = true;
    while (world->running > 1)
        wait_for(heap, &world->all_stopped);
    pthread_mutex_lock(&heap->events->lock);
    mc_pause_event *pause = &world->pause;
    if (pause->stopped_threads)
        pause->mean_idle_ns = pause->stop_ns - world->arrivals_ns / pause->stopped_threads;
    else if (heap->events->listeners)
        note_last_thread(heap);
}

/* Gives a thread its copies of the heap's state. */
static void brief(struct thread *thread) {
    mc_remembered_brief(thread);
    mc_sampling_take_up_wish(thread);
}

void mc_world_restart(mc_heap *heap) {
    struct world *world = heap->world;
    for (struct thread *thread = world->threads; thread; thread = thread->next)
        brief(thread);
    world->stopping = false;
    world->running += world->parked;
    world->parked = 0;
    world->pauses++;
    pthread_cond_broadcast(&world->restarted);
}

static void with_lock(mc_thread *thread, void (*action)(mc_heap *heap)) {
    mc_heap *heap = lock_heap_of(thread);
    action(heap);
    pthread_mutex_unlock(&heap->lock);
}

void mc_safepoint(mc_thread *thread) {
    if (atomic_load_explicit(&thread_of(thread)->heap->world->stopping, memory_order_relaxed))
        with_lock(thread, mc_world_yield);
}

void mc_step_out(mc_thread *thread) {
    with_lock(thread, stop_running);
}

void mc_step_in(mc_thread *thread) {
    with_lock(thread, start_running);
}

mc_thread *mc_thread_attach(mc_heap *heap) {
    struct thread *thread = calloc(1, sizeof *thread);
    if (!thread)
        return NULL;
    thread->heap = heap;
    thread->id = heap->events->inspected ? kernel_thread_id() : 0;
    pthread_mutex_lock(&heap->lock);
    start_running(heap);
    brief(thread);
    thread->next = heap->world->threads;
    heap->world->threads = thread;
    pthread_mutex_unlock(&heap->lock);
    return &thread->inlined;
}

void mc_thread_detach(mc_thread *handle) {
    struct thread *thread = thread_of(handle);
    mc_heap *heap = lock_heap_of(handle);
    mc_buffer_give_up(thread);
    mc_remembered_flush(thread);
    struct thread **link = &heap->world->threads;
    while (*link != thread)
        link = &(*link)->next;
    *link = thread->next;
    stop_running(heap);
    pthread_mutex_unlock(&heap->lock);
    free(thread);
}

void mc_world_close(struct world *world) {
    for (struct thread *thread = world->threads, *next; thread; thread = next) {
        next = thread->next;
        free(thread);
    }
    pthread_cond_destroy(&world->all_stopped);
    pthread_cond_destroy(&world->restarted);
}

/* No lock: a collection reads the depth only while its thread is stopped. */
void mc_critical_enter(mc_thread *thread) {
    thread_of(thread)->critical_depth++;
}

void mc_critical_leave(mc_thread *thread) {
    thread_of(thread)->critical_depth = less_or_zero(thread_of(thread)->critical_depth, 1);
}

bool mc_in_critical_region(const mc_heap *heap) {
    for (const struct thread *thread = heap->world->threads; thread; thread = thread->next)
        if (thread->critical_depth)
            return true;
    return false;
}
