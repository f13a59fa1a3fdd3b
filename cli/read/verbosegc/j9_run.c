#include "read/verbosegc/j9_run.h"

#include "collectors/collector.h"
#include "common/units.h"

#include <stdlib.h>
#include <string.h>

/* A disagreement between J9's two clocks that drift cannot explain, such as summer time. */
#define CLOCK_CHANGE_NS (600 * NS_PER_SECOND)

/* How much time a heartbeat covers at most, unless -Xgc:verboseGCCycleTime says otherwise. */
#define HEARTBEAT_PERIOD_NS NS_PER_SECOND

static int64_t clamp(int64_t value, int64_t least, int64_t most) {
    return value < least ? least : value > most ? most : value;
}

static int64_t within_limit(int64_t ns) {
    return clamp(ns, 0, TIME_LIMIT_NS);
}

static int64_t or_zero(int64_t measurement) {
    return measurement == UNKNOWN ? 0 : measurement;
}

void j9_run_begin(struct j9_run *run, struct receiver receiver, const char *version) {
    *run = (struct j9_run){.receiver = receiver,
                           .version = version,
                           .heap_bytes = UNKNOWN,
                           .ids = NO_IDS,
                           .latest_counter = COUNTER_COUNT,
                           .aside = NOTHING_ASIDE};
    for (int i = 0; i < COUNTER_COUNT; i++)
        run->interval_base[i] = UNKNOWN;
}

/* Then this is an export in J9's dialect, or a log that has lost its origins. */
static bool written_by_gctap(const struct j9_run *run) {
    return run->version && strncmp(run->version, "gctap", strlen("gctap")) == 0;
}

static void describe(struct j9_run *run, struct heap *heap, int64_t time_ns) {
    struct event event = event_at(EVENT_HEAP, time_ns);
    event.description = heap;
    event.ids = run->ids;
    event.lost_its_pid = heap->collector || written_by_gctap(run);
    if (!event.lost_its_pid) {
        heap->collector = j9_collector.name;
        heap->version = run->version;
    }
    heap->clock = HEAP_CLOCK_WALL;
    run->described = true;
    yield(run->receiver, &event);
}

static void add_initialized(struct j9_run *run, struct stanza *stanza) {
    j9_run_end(run);
    struct heap *heap = stanza->description;
    stanza->description = NULL;
    if (heap->initial_bytes == heap->max_bytes && heap->max_bytes <= NUMBER_LIMIT)
        run->heap_bytes = heap->max_bytes;
    run->ids.last = or_zero(stanza->ids.first);
    /* The first intervals count from the start of the run, not from that of a rotated file. */
    for (int i = 0; i < COUNTER_COUNT && run->ids.last <= 1; i++)
        run->interval_base[i] = stanza->date_ns;
    run->latest_end_ns = or_zero(stanza->date_ns);
    describe(run, heap, stanza->date_ns);
}

static void yield_in_run(struct j9_run *run, struct event *event) {
    if (!run->described)
        describe(run, heap_new(), event->time_ns);
    yield(run->receiver, event);
}

static void yield_incident(struct j9_run *run, struct incident incident, int64_t time_ns) {
    struct event event = event_at(EVENT_INCIDENT, time_ns);
    incident.time_ns = time_ns;
    event.incident = &incident;
    yield_in_run(run, &event);
}

static int64_t date_of(const struct j9_run *run, const struct stanza *stanza) {
    return within_limit(stanza->date_ns - run->clock_change_ns);
}

/* The moment that the stanza's timestamp names. It is where the interval says, moved if need be
 * into the timestamp's second or millisecond. */
static int64_t moment_of(struct j9_run *run, const struct stanza *stanza) {
    int64_t base = run->interval_base[stanza->counter];
    int64_t earliest = date_of(run, stanza), moment = earliest;
    if (base != UNKNOWN && stanza->interval_ns > 0 && !ids_skip(run->ids, stanza->ids)) {
        moment = within_limit(base + stanza->interval_ns);
        if (llabs(earliest - moment) > CLOCK_CHANGE_NS && stanza->counter == run->latest_counter) {
            run->clock_change_ns = stanza->date_ns - moment;
            earliest = moment;
        }
    }
    run->latest_counter = stanza->counter;
    keep_latest(&run->ids.last, stanza->ids.last);
    int64_t resolution = stanza->whole_seconds ? NS_PER_SECOND : NS_PER_MS;
    return within_limit(clamp(moment, earliest, earliest + resolution - NS_PER_US));
}

static struct event pause_event(const struct stanza *stanza, int64_t start_ns) {
    struct event event = event_at(EVENT_PAUSE, start_ns);
    event.date_ns = stanza->date_ns;
    event.ids = stanza->ids;
    event.coarse_start = stanza->whole_seconds;
    return event;
}

/* The metronome policy gives only free bytes, of a heap whose size is fixed. */
static int64_t used_of(const struct j9_run *run, int64_t free) {
    return free != UNKNOWN && free <= run->heap_bytes ? run->heap_bytes - free : UNKNOWN;
}

static void set_aside(struct aside *kept, const struct aside *more) {
    add_known(&kept->concurrent_ns, more->concurrent_ns);
    add_known(&kept->promoted_bytes, more->promoted_bytes);
    add_known(&kept->promoted_objects, more->promoted_objects);
    if (kept->slow_threads == 0)
        kept->slow_details = more->slow_details;
    kept->slow_threads += more->slow_threads;
}

static void yield_slow_threads(struct j9_run *run, int64_t time_ns) {
    if (run->aside.slow_threads == 0)
        return;
    struct incident warning = incident_unknown(INCIDENT_WARNING);
    warning.code = CODE_SLOW_TO_STOP;
    warning.count = run->aside.slow_threads;
    warning.details = run->aside.slow_details;
    yield_incident(run, warning, time_ns);
}

/* J9 dates a pause, and measures its intervals, from when the threads have stopped. The program has
 * been waiting since they were asked to. gctap's exports date and time the whole pause. */
static void place_pause(struct j9_run *run, struct stanza *stanza) {
    struct pause *pause = &stanza->pause;
    int64_t moment = moment_of(run, stanza);
    int64_t stopping = written_by_gctap(run) ? 0 : or_zero(pause->stopping_ns);
    if (stanza->excludes_stopping)
        pause->duration_ns = within_limit(pause->duration_ns + stopping);
    pause->start_ns = within_limit(moment - (stanza->dated_at_end ? pause->duration_ns : stopping));
    run->latest_end_ns = within_limit(pause_end_ns(pause));
    run->interval_base[stanza->counter] =
        stanza->counter == COUNTER_EXCLUSIVE ? moment : run->latest_end_ns;
}

static void add_pause(struct j9_run *run, struct stanza *stanza) {
    struct pause *pause = &stanza->pause;
    place_pause(run, stanza);
    if (stanza->counter == COUNTER_METRONOME) {
        pause->heap_before = pause->heap_after = run->heap_bytes;
        pause->used_before = used_of(run, stanza->free.before);
        pause->used_after = used_of(run, stanza->free.after);
    }
    pause->concurrent_ns = run->aside.concurrent_ns;
    add_known(&pause->promoted_bytes, run->aside.promoted_bytes);
    add_known(&pause->promoted_objects, run->aside.promoted_objects);
    struct event event = pause_event(stanza, pause->start_ns);
    event.pause = pause;
    yield_in_run(run, &event);

    yield_slow_threads(run, pause->start_ns);
    run->aside = NOTHING_ASIDE;
    struct incident failure = incident_unknown(INCIDENT_OUT_OF_MEMORY);
    failure.bytes = pause->requested_bytes;
    if (stanza->request_failed)
        yield_incident(run, failure, run->latest_end_ns);
    failure.code = CODE_NATIVE_MEMORY;
    if (stanza->lacked_native_memory)
        yield_incident(run, failure, pause->start_ns);
}

/* The log gives only a heartbeat's end. Its quanta are taken to be spread over all the time since
 * the previous one, or since the cycle began. */
static void hold_heartbeat(struct j9_run *run, const struct stanza *stanza) {
    struct held_heartbeat *held = &run->heartbeat;
    *held = (struct held_heartbeat){
        .pause = stanza->pause, .sum = stanza->sum, .most_free_bytes = stanza->free.most};
    if (stanza->pause.phase_count > 0) {
        held->phase = stanza->pause.phases[0];
        held->pause.phase_count = 1;
    }
    bool follows_on = run->in_cycle && !ids_skip(run->ids, stanza->ids);
    int64_t end = moment_of(run, stanza), total = held->pause.duration_ns;
    int64_t start = run->latest_end_ns;
    if (!follows_on)
        keep_highest(&start, end - (total > HEARTBEAT_PERIOD_NS ? total : HEARTBEAT_PERIOD_NS));
    keep_highest(&end, start + total);
    held->sum.first_start_ns = start;
    held->sum.end_ns = end;
    held->pause.start_ns = end - total / held->sum.count;
    run->latest_end_ns = run->interval_base[COUNTER_METRONOME] = within_limit(end);

    held->pause.heap_before = held->pause.heap_after = held->sum.peak_heap = run->heap_bytes;
    held->pause.used_after = used_of(run, stanza->free.mean);
    held->pause.after_accuracy = ACCURACY_ESTIMATE;
    held->sum.peak_used_after = used_of(run, stanza->free.least);
    held->event = pause_event(stanza, start);
    run->holds_heartbeat = run->in_cycle = true;
}

static void yield_heartbeat(struct j9_run *run, struct held_heartbeat *held) {
    held->pause.sum = &held->sum;
    held->pause.phases = &held->phase;
    held->event.pause = &held->pause;
    yield_in_run(run, &held->event);
}

static void release_heartbeat(struct j9_run *run) {
    if (run->holds_heartbeat)
        yield_heartbeat(run, &run->heartbeat);
    run->holds_heartbeat = false;
}

/* Takes one quantum's share out of a total, and returns it. */
static int64_t take_share(int64_t *total, double share) {
    if (*total == UNKNOWN)
        return UNKNOWN;
    int64_t taken = clamp(llround((double)*total * share), 0, *total);
    *total -= taken;
    return taken;
}

/* The log does not time the last quantum. It is given the mean of those other than the longest,
 * which leaves the count, the total and the longest as they were. */
static struct held_heartbeat take_last_quantum(struct held_heartbeat *rest) {
    struct held_heartbeat last = *rest;
    int64_t total = rest->pause.duration_ns, longest = clamp(rest->sum.max_ns, 0, total);
    int64_t ns = (total - longest) / --rest->sum.count;
    double share = total > 0 ? (double)ns / (double)total : 0;
    rest->pause.duration_ns -= ns;
    last.pause.stopping_ns = last.sum.max_stopping_ns = take_share(&rest->pause.stopping_ns, share);
    last.phase.ns = take_share(&rest->phase.ns, share);
    last.pause.duration_ns = last.sum.min_ns = last.sum.max_ns = ns;
    last.sum.count = 1;
    last.event.time_ns = last.pause.start_ns = last.sum.first_start_ns = last.sum.end_ns - ns;
    rest->sum.end_ns = last.pause.start_ns;
    rest->pause.start_ns = rest->sum.end_ns - rest->pause.duration_ns / rest->sum.count;
    return last;
}

/* Unless a synchronous pause finished the cycle, its last quantum did. What the program allocated
 * during the cycle survives it, so the live size is only an estimate. */
static void end_cycle(struct j9_run *run, const struct stanza *stanza) {
    run->in_cycle = false;
    if (!run->holds_heartbeat)
        return;
    struct held_heartbeat last = run->heartbeat;
    if (last.sum.count > 1) {
        last = take_last_quantum(&run->heartbeat);
        release_heartbeat(run);
    }
    run->holds_heartbeat = false;
    last.pause.collections[COLLECTION_SLICE] = 0;
    pause_add_collection(&last.pause, COLLECTION_FULL);
    keep_latest(&last.most_free_bytes, stanza->free.after);
    last.pause.used_after = last.sum.peak_used_after = used_of(run, last.most_free_bytes);
    yield_heartbeat(run, &last);
}

static void begin_cycle(struct j9_run *run, const struct stanza *stanza) {
    if (stanza->date_ns == UNKNOWN)
        return;
    keep_highest(&run->latest_end_ns, date_of(run, stanza));
    run->interval_base[COUNTER_METRONOME] = run->latest_end_ns;
    run->in_cycle = true;
}

void j9_run_add(struct j9_run *run, struct stanza *stanza) {
    if (stanza->kind != STANZA_CYCLE_END)
        release_heartbeat(run);
    set_aside(&run->aside, &stanza->aside);
    if (stanza->kind == STANZA_INITIALIZED)
        add_initialized(run, stanza);
    else if (stanza->kind == STANZA_PAUSE)
        add_pause(run, stanza);
    else if (stanza->kind == STANZA_CYCLE_START)
        begin_cycle(run, stanza);
    else if (stanza->kind == STANZA_HEARTBEAT)
        hold_heartbeat(run, stanza);
    else if (stanza->kind == STANZA_CYCLE_END)
        end_cycle(run, stanza);
    else if (stanza->kind == STANZA_INCIDENT && stanza->date_ns != UNKNOWN)
        yield_incident(run, stanza->incident, date_of(run, stanza));
}

void j9_run_end(struct j9_run *run) {
    release_heartbeat(run);
    if (run->described && run->latest_end_ns > 0) {
        yield_slow_threads(run, run->latest_end_ns);
        struct event end = event_at(EVENT_END, run->latest_end_ns);
        end.concurrent_ns = run->aside.concurrent_ns;
        if (end.concurrent_ns != UNKNOWN)
            yield(run->receiver, &end);
    }
    j9_run_begin(run, run->receiver, run->version);
}
