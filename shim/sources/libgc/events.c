/* Translates libgc's callbacks into records.
 *
 * A collection is the world being stopped, a mark, the restart, and a reclaim. START and END come
 * round it only when libgc means to do it all at once, and END never comes after a cancel, so a
 * pause closes at RECLAIM_END. Until the restart this is as good as a signal handler: it only reads
 * clocks and counters. */
#include "sources/libgc/leaks/hunt.h"
#include "sources/libgc/libgc.h"

/* How far this thread has got. */
static THREAD_LOCAL struct {
    /* libgc prepares before it stops the world. This is when it began to, or else 0. */
    uint64_t since_ns;
    enum {
        NO_ATTEMPT,
        FINISHING_EARLIER_CYCLE, /* after START, an incremental collection is finished first */
        PREPARING_FULL
    } attempt;
    const struct libgc_instance *pausing;
} thread;

bool libgc_is_collecting_here(const struct libgc_instance *instance) {
    return thread.pausing == instance;
}

/* Such a libgc raises nothing before a mark, nor after one that it gives up. */
static bool lacks_threads(const struct libgc_instance *instance) {
    return !instance->originals[REDIRECTED_GC_set_on_thread_event];
}

/* In incremental mode, most collections keep the marks of the previous one. A program that contains
 * libgc can take the start callback away from the shim; START then still shows a full one. */
static enum collection_kind kind_of_collection(const struct libgc_instance *instance) {
    bool full = !libgc_is_incremental(instance) || instance->marks_cleared ||
                (thread.attempt != NO_ATTEMPT && !instance->mid_cycle);
    return full ? COLLECTION_FULL : COLLECTION_PARTIAL;
}

static void begin_pause(struct libgc_instance *instance) {
    if (thread.attempt == NO_ATTEMPT) /* no other mode collects without a START */
        instance->seems_incremental = true;
    libgc_announce(instance);
    instance->stop_requested_ns = clock_ns();
    instance->pause_start_ns = thread.since_ns ? thread.since_ns : instance->stop_requested_ns;
    instance->stop = NO_STOP;
    instance->stop.threads = 0;
    instance->marked = false;
    thread.pausing = instance;
    struct chain *chain = heap_chain(instance->heap);
    chain_begin_pause(chain, trigger_of(CAUSE_ALLOCATION, NULL), instance->pause_start_ns);
    chain_begin_collection(chain, instance->pause_start_ns);
    libgc_measure_before(instance);
    if (instance->hunt)
        libgc_hunt_begin_pause(instance->hunt, kind_of_collection(instance));
}

static void end_pause(struct libgc_instance *instance, enum collection_kind kind, uint64_t now) {
    struct chain *chain = heap_chain(instance->heap);
    struct occupancy after = libgc_measure_after(instance, kind);
    struct outcome outcome = outcome_of(kind, after);
    chain_set_trigger(chain, libgc_trigger(instance));
    chain_set_stop(chain, &instance->stop);
    chain_end_collection(chain, &outcome, now);
    chain_end_pause(chain, now);
    libgc_note_changed_settings(instance);
    if (instance->hunt)
        libgc_hunt_end_pause(instance->hunt, kind, occupancy_used_bytes(&after));

    bool full_follows = thread.attempt == FINISHING_EARLIER_CYCLE && instance->mid_cycle;
    instance->mid_cycle = kind == COLLECTION_SLICE;
    if (kind != COLLECTION_SLICE)
        instance->marks_cleared = false;
    thread.pausing = NULL;
    heap_flush(instance->heap);
    if (instance->hunt)
        libgc_hunt_log_tables(instance->hunt);
    thread.since_ns = full_follows ? clock_ns() : 0;
    thread.attempt = full_follows ? FINISHING_EARLIER_CYCLE : NO_ATTEMPT;
}

static struct incident abandoned_since(uint64_t start_ns) {
    struct incident incident = incident_of(INCIDENT_ABANDONED, CODE_NONE, NULL);
    incident.abandoned_after_ns = incident.ns > start_ns ? incident.ns - start_ns : 0;
    incident.ns = start_ns;
    thread.since_ns = 0;
    thread.attempt = NO_ATTEMPT;
    return incident;
}

/* Marking was cancelled or ran out of time. Only in incremental mode does libgc go on from there.
 */
static void end_unfinished_pause(struct libgc_instance *instance, uint64_t now) {
    if (libgc_is_incremental(instance)) {
        end_pause(instance, COLLECTION_SLICE, now);
        return;
    }
    struct chain *chain = heap_chain(instance->heap);
    struct incident incident = abandoned_since(instance->pause_start_ns);
    chain_withdraw_pause(chain);
    chain_add_incident(chain, &incident);
    instance->marks_cleared = false;
    thread.pausing = NULL;
    heap_flush(instance->heap);
}

/* The time within a pause, which stands still while a hunt copies the roots. */
static uint64_t pause_clock_ns(const struct libgc_instance *instance) {
    return clock_ns() - (instance->hunt ? libgc_hunt_delay_ns(instance->hunt) : 0);
}

static void within_pause(struct libgc_instance *instance, int event, uint64_t now) {
    struct chain *chain = heap_chain(instance->heap);
    switch (event) {
    case LIBGC_POST_STOP_WORLD:
        instance->stop.stopping_ns = now - instance->stop_requested_ns;
        break;
    case LIBGC_MARK_START:
        chain_begin_phase(chain, PHASE_MARK, now);
        break;
    case LIBGC_MARK_END:
        chain_end_phase(chain, PHASE_MARK, now);
        instance->marked = true;
        break;
    case LIBGC_PRE_START_WORLD:
        if (!instance->marked)
            chain_end_phase(chain, PHASE_MARK, now);
        break;
    case LIBGC_POST_START_WORLD:
        instance->stop.stopped_ns = now - instance->stop_requested_ns;
        if (!instance->marked)
            end_unfinished_pause(instance, now);
        break;
    case LIBGC_RECLAIM_START:
        chain_begin_phase(chain, PHASE_SWEEP, now);
        break;
    case LIBGC_RECLAIM_END:
        chain_end_phase(chain, PHASE_SWEEP, now);
        end_pause(instance, kind_of_collection(instance), now);
        break;
    default:
        break;
    }
}

void libgc_on_collection(struct libgc_instance *instance, int event) {
    if (event == LIBGC_START) {
        libgc_announce(instance);
        libgc_examine_registration();
        thread.since_ns = clock_ns();
        thread.attempt = FINISHING_EARLIER_CYCLE;
        thread.pausing = NULL;
    } else if (event == LIBGC_END) {
        thread.since_ns = 0;
        thread.attempt = NO_ATTEMPT;
    } else if (event == LIBGC_PRE_STOP_WORLD) {
        begin_pause(instance);
    } else if (event != LIBGC_PRE_START_WORLD || !instance->marked) { /* spares a clock reading */
        if (event == LIBGC_MARK_START && lacks_threads(instance))
            begin_pause(instance);
        if (thread.pausing == instance)
            within_pause(instance, event, pause_clock_ns(instance));
    }
}

void libgc_on_full_start(struct libgc_instance *instance) {
    instance->marks_cleared = true;
    if (!thread.since_ns) { /* there was no START */
        instance->seems_incremental = true;
        thread.since_ns = clock_ns();
    }
    thread.attempt = PREPARING_FULL;
}

void libgc_on_thread(struct libgc_instance *instance, int event, void *id) {
    if (event != LIBGC_THREAD_SUSPENDED || thread.pausing != instance)
        return;
    instance->stop.threads++;
    if (instance->hunt)
        libgc_hunt_note_suspended(instance->hunt, (pthread_t)id);
}

void libgc_on_return(struct libgc_instance *instance) {
    if (thread.pausing == instance && lacks_threads(instance)) {
        uint64_t now = pause_clock_ns(instance);
        chain_end_phase(heap_chain(instance->heap), PHASE_MARK, now);
        end_unfinished_pause(instance, now);
    }
    if (!thread.since_ns)
        return;
    /* A cancel before the world is stopped raises no event at all. It may come after the start
     * callback, but always before the marks are cleared. */
    if (thread.attempt == PREPARING_FULL)
        instance->marks_cleared = false;
    struct incident incident = abandoned_since(thread.since_ns);
    heap_log_incidents(instance->heap, &incident, 1);
}

void libgc_on_growth(struct libgc_instance *instance, uintptr_t heap_with_unmapped) {
    if (!instance->announced && !instance->query.has_started()) {
        instance->heap_with_unmapped = heap_with_unmapped;
        return;
    }
    libgc_announce(instance); /* the shim does not see every call of GC_init */
    uint64_t unmapped = libgc_statistics(instance).unmapped;
    chain_add_resize(heap_chain(instance->heap), MOTIVE_UNKNOWN,
                     instance->heap_with_unmapped - unmapped, heap_with_unmapped - unmapped,
                     UNKNOWN);
    instance->heap_with_unmapped = heap_with_unmapped;
    heap_flush(instance->heap);
    libgc_note_if_disabled(instance);
}
