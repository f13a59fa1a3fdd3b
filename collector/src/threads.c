/* Mutator threads, and stopping them.
 *
 * Invariant: `running` counts the attached threads that are neither parked nor stepped out, and a
 * collection runs only when it is 1. Restarting counts the parked threads as running at once, so
 * each gets to its next safepoint before another pause can begin: none starves. */
#include "sample.h"

#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

/* Names change, and so do ids in a forked child. Asking takes two system calls, so one thread is
 * asked at most once a millisecond; its clock tells of a new id for free. */
static void note_last_thread(mc_heap *heap) {
    if (heap->pause.stop_ns < heap->name_thread_after_ns) {
        heap->pause.last_thread_id = 0;
        heap->pause.last_thread_name = "";
        return;
    }
    clockid_t clock = 0;
    if (pthread_getcpuclockid(pthread_self(), &clock) != 0 || clock != heap->last_thread_clock ||
        heap->stop_began_ns - heap->last_thread_asked_ns >= 1000000) {
        heap->last_thread_clock = clock;
        heap->last_thread_asked_ns = heap->stop_began_ns;
        heap->last_thread_id = (uint64_t)gettid();
        prctl(PR_GET_NAME, heap->last_thread_name);
    }
    heap->pause.last_thread_id = heap->last_thread_id;
    heap->pause.last_thread_name = heap->last_thread_name;
}

static void stop_running(mc_heap *heap) {
    heap->running--;
    if (!heap->stopping)
        return;
    heap->pause.stopped_threads++;
    heap->pause.stop_ns = mc_now_ns() - heap->stop_began_ns;
    heap->arrivals_ns += heap->pause.stop_ns;
    if (heap->running == 1) {
        note_last_thread(heap);
        pthread_cond_signal(&heap->all_stopped);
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
    heap->parked++;
    for (size_t pause = heap->pauses; pause == heap->pauses;)
        wait_for(heap, &heap->restarted);
}

static void start_running(mc_heap *heap) {
    if (heap->stopping)
        park(heap);
    else
        heap->running++;
}

void mc_world_sit_out_pause(mc_heap *heap) {
    stop_running(heap);
    park(heap);
}

/* Also takes the events lock. */
void mc_world_stop(mc_heap *heap) {
    heap->stop_began_ns = mc_now_ns();
    heap->arrivals_ns = 0;
    heap->stopping = true;
    while (heap->running > 1)
        wait_for(heap, &heap->all_stopped);
    pthread_mutex_lock(&heap->events_lock);
    mc_pause_event *pause = &heap->pause;
    if (pause->stopped_threads)
        pause->mean_idle_ns = pause->stop_ns - heap->arrivals_ns / pause->stopped_threads;
    else if (heap->listeners)
        note_last_thread(heap);
}

/* Gives a thread its copies of the heap's state. Without generations every address counts as young,
 * so the barrier never fires. */
static void brief(struct thread *thread) {
    const mc_heap *heap = thread->heap;
    thread->inlined.young_start = heap_is_generational(heap) ? heap->young_start : 0;
    mc_sampling_take_up_wish(thread);
}

void mc_world_restart(mc_heap *heap) {
    for (struct thread *thread = heap->threads; thread; thread = thread->next)
        brief(thread);
    heap->stopping = false;
    heap->running += heap->parked;
    heap->parked = 0;
    heap->pauses++;
    pthread_cond_broadcast(&heap->restarted);
}

static void with_lock(mc_thread *thread, void (*action)(mc_heap *heap)) {
    mc_heap *heap = lock_heap_of(thread);
    action(heap);
    pthread_mutex_unlock(&heap->lock);
}

void mc_safepoint(mc_thread *thread) {
    if (atomic_load_explicit(&thread_of(thread)->heap->stopping, memory_order_relaxed))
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
    thread->id = heap->inspected ? (uint64_t)gettid() : 0;
    pthread_mutex_lock(&heap->lock);
    start_running(heap);
    brief(thread);
    thread->next = heap->threads;
    heap->threads = thread;
    pthread_mutex_unlock(&heap->lock);
    return &thread->inlined;
}

void mc_thread_detach(mc_thread *handle) {
    struct thread *thread = thread_of(handle);
    mc_heap *heap = lock_heap_of(handle);
    mc_sampling_reveal_buffer(thread);
    mc_buffer_retire(thread);
    mc_remembered_flush(thread);
    struct thread **link = &heap->threads;
    while (*link != thread)
        link = &(*link)->next;
    *link = thread->next;
    stop_running(heap);
    pthread_mutex_unlock(&heap->lock);
    free(thread);
}
