#include "read/libgc_stats/runs.h"

#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

/* Any program may print what looks like a warning, so few wait for the first run. */
enum { MOST_EARLY_WARNINGS = 1000 };

static struct event event_of(struct stats_run *run, enum event_kind kind, int64_t duration_ns) {
    struct event event = event_at(kind, run->now_ns);
    event.heap = run->number;
    if (run->now_ns < TIME_LIMIT_NS / 2)
        run->now_ns += duration_ns + 1;
    return event;
}

static void make_latest(struct stats_runs *runs, size_t index) {
    struct stats_run run = runs->open[index];
    memmove(runs->open + 1, runs->open, index * sizeof run);
    runs->open[0] = run;
}

static void begin_run(struct stats_runs *runs, int64_t initial_bytes) {
    runs->open_count += runs->open_count < MOST_OPEN_RUNS;
    runs->open[runs->open_count - 1] =
        (struct stats_run){.number = ++runs->output->run_count, .grown_bytes = UNKNOWN};
    make_latest(runs, runs->open_count - 1);
    struct event event = event_of(runs->open, EVENT_HEAP, 0);
    event.ids.last = 0;
    event.description = heap_new();
    event.description->collector = log_intern(runs->output->log, "libgc", strlen("libgc"));
    event.description->clock = HEAP_CLOCK_NONE;
    event.description->initial_bytes = initial_bytes;
    yield(runs->output->receiver, &event);
}

static void yield_incident(struct stats_runs *runs, struct stats_run *run,
                           struct incident incident) {
    if (incident.kind == INCIDENT_RESIZE) {
        int64_t before = run->grown_bytes;
        if (incident.bytes <= before)
            return; /* it is the heap of a process that has not collected since */
        run->grown_bytes = incident.bytes;
        incident.bytes -= run->unmapped_bytes;
        incident.old_bytes = before == UNKNOWN ? UNKNOWN : before - run->unmapped_bytes;
    }
    struct event event = event_of(run, EVENT_INCIDENT, 0);
    incident.time_ns = event.time_ns;
    event.incident = &incident;
    yield(runs->output->receiver, &event);
}

/* Gives the first `count` that wait to the latest run, but for growth that fits `rival` better. */
static void release_waiting(struct stats_runs *runs, size_t count, struct stats_run *rival) {
    for (size_t i = 0; i < count; i++) {
        struct incident incident = runs->waiting[i];
        int64_t latest_bytes = runs->open->grown_bytes;
        bool is_rivals = rival && incident.kind == INCIDENT_RESIZE &&
                         incident.bytes > rival->grown_bytes &&
                         (rival->grown_bytes > latest_bytes || incident.bytes <= latest_bytes);
        yield_incident(runs, is_rivals ? rival : runs->open, incident);
    }
    runs->waiting_count -= count;
    if (count > 0)
        memmove(runs->waiting, runs->waiting + count, runs->waiting_count * sizeof *runs->waiting);
    runs->start_up = 0;
}

/* The growth that may have been a start-up was one, if the new run is `starting`. */
static void begin_next_run(struct stats_runs *runs, bool starting) {
    size_t start_up = starting ? runs->start_up : 0;
    int64_t initial_bytes = start_up ? runs->waiting[start_up - 1].bytes : UNKNOWN;
    if (runs->open_count > 0)
        release_waiting(runs, start_up ? start_up - 1 : runs->waiting_count, NULL);
    begin_run(runs, initial_bytes);
    release_waiting(runs, runs->waiting_count, NULL);
}

static int64_t latest_size(const struct stats_runs *runs) {
    for (size_t i = runs->waiting_count; i > 0; i--)
        if (runs->waiting[i - 1].kind == INCIDENT_RESIZE)
            return runs->waiting[i - 1].bytes;
    return runs->open_count > 0 ? runs->open->grown_bytes : UNKNOWN;
}

static void add_growth(struct stats_runs *runs, int64_t bytes, int64_t allocated_bytes) {
    bool is_smaller = bytes <= latest_size(runs);
    struct incident growth = incident_unknown(INCIDENT_RESIZE);
    growth.bytes = bytes;
    APPEND(runs->waiting, runs->waiting_count, growth);
    runs->start_up = allocated_bytes == 0 ? runs->waiting_count : 0;
    /* A heap also grows just after a collection, so only one that is small or first has begun. */
    if (runs->open_count == 0 || (is_smaller && allocated_bytes == 0))
        begin_next_run(runs, bytes > 0);
}

static void add_warning(struct stats_runs *runs, const char *details) {
    if (runs->open_count == 0 && runs->waiting_count >= MOST_EARLY_WARNINGS)
        return;
    struct incident warning = incident_unknown(INCIDENT_WARNING);
    warning.details = log_intern(runs->output->log, details, strlen(details));
    warning.code = libgc_warning_code(details);
    APPEND(runs->waiting, runs->waiting_count, warning);
    if (warning.code == CODE_OUT_OF_MEMORY)
        APPEND(runs->waiting, runs->waiting_count, incident_unknown(INCIDENT_OUT_OF_MEMORY));
}

void stats_runs_add_incident(struct stats_runs *runs, const struct stats_message *message) {
    if (message->kind == STATS_GROWTH) {
        add_growth(runs, message->values[0], message->values[1]);
    } else if (message->kind == STATS_WARNING) {
        add_warning(runs, message->details);
    } else {
        struct incident failure = incident_unknown(INCIDENT_OUT_OF_MEMORY);
        failure.code = CODE_START_UP;
        begin_next_run(runs, false);
        yield_incident(runs, runs->open, failure);
    }
}

void stats_runs_begin_collection(struct stats_runs *runs, int64_t number) {
    size_t index = 0;
    while (index < runs->open_count && runs->open[index].last_collection != number - 1)
        index++;
    /* A run that has never collected is in no state to begin again. */
    if (number == 1 && index > 0)
        index = runs->open_count;
    if (index < runs->open_count) {
        release_waiting(runs, runs->waiting_count, index > 0 ? &runs->open[index] : NULL);
        make_latest(runs, index);
    } else if (runs->open_count > 0 && number > runs->open->last_collection) {
        release_waiting(runs, runs->waiting_count, NULL); /* some were cut out */
    } else {
        begin_next_run(runs, number == 1);
    }
    runs->open->last_collection = number - 1;
}

const char *stats_runs_end_collection(struct stats_runs *runs,
                                      const struct stats_collection *collection) {
    struct stats_run *run = runs->open;
    struct phase phases[MOST_PHASES];
    struct pause pause = pause_unknown();
    pause.phases = phases;
    const char *lack = stats_collection_to_pause(collection, &pause);
    bool is_slice = pause_collection(&pause) == COLLECTION_SLICE;
    run->last_collection = collection->number - is_slice;
    if (lack)
        return lack;
    struct event event = event_of(run, EVENT_PAUSE, pause.duration_ns);
    pause.start_ns = event.time_ns;
    event.pause = &pause;
    event.cpu_timed = collection->cpu_time;
    event.unmapped_bytes = collection->unmapped_bytes;
    if (!is_slice)
        event.ids = (struct ids){collection->number, collection->number, 0};
    keep_latest(&run->unmapped_bytes, collection->unmapped_bytes);
    if (collection->heap_bytes != UNKNOWN)
        run->grown_bytes = collection->heap_bytes + run->unmapped_bytes;
    keep_highest(&run->grown_bytes, run->unmapped_bytes);
    yield(runs->output->receiver, &event);
    return NULL;
}

void stats_runs_abandon_collection(struct stats_runs *runs) {
    yield_incident(runs, runs->open, incident_unknown(INCIDENT_ABANDONED));
}

void stats_runs_end_process(struct stats_runs *runs, int64_t lifetime_ns) {
    if (runs->open_count == 0 || runs->output->run_count > 1)
        return;
    stats_runs_flush(runs);
    struct event event = event_of(runs->open, EVENT_END, 0);
    event.finished = true;
    event.lifetime_ns = lifetime_ns;
    yield(runs->output->receiver, &event);
}

void stats_runs_flush(struct stats_runs *runs) {
    if (runs->open_count > 0)
        release_waiting(runs, runs->waiting_count, NULL);
}

void stats_runs_free(struct stats_runs *runs) {
    free(runs->waiting);
}
