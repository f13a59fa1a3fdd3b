#include "read/verbosegc/events.h"

static struct event event_of(const struct stanza *stanza, enum event_kind kind) {
    struct event event = event_at(kind, stanza->uptime_ns);
    event.pid = stanza->pid;
    event.heap = stanza->heap;
    event.date_ns = stanza->date_ns;
    event.ids = stanza->ids;
    event.totals = stanza->totals;
    event.cpu_ns = stanza->cpu_ns;
    event.gctap_ns = stanza->gctap_ns;
    event.unmapped_bytes = stanza->unmapped_bytes;
    return event;
}

static void yield_pause(struct receiver receiver, const struct stanza *stanza,
                        struct pause *pause) {
    if (pause->start_ns == UNKNOWN)
        pause->start_ns = stanza->uptime_ns;
    struct event event = event_of(stanza, EVENT_PAUSE);
    event.time_ns = pause_first_start_ns(pause);
    event.series = pause->sum ? SERIES_SUMS : SERIES_PAUSES;
    event.pause = pause;
    yield(receiver, &event);
}

static void yield_with_origin(struct receiver receiver, struct stanza *stanza) {
    struct event event;
    switch (stanza->kind) {
    case STANZA_PAUSE:
        yield_pause(receiver, stanza, &stanza->pause);
        return;
    case STANZA_SHORT_PAUSES:
        for (size_t i = 0; i < stanza->sum_count; i++)
            yield_pause(receiver, stanza, &stanza->sums[i].pause);
        return;
    case STANZA_INITIALIZED:
        event = event_of(stanza, EVENT_HEAP);
        event.description = stanza->description;
        stanza->description = NULL;
        break;
    case STANZA_INCIDENT:
        event = event_of(stanza, EVENT_INCIDENT);
        stanza->incident.time_ns = event.time_ns;
        event.incident = &stanza->incident;
        break;
    case STANZA_TABLE:
        event = event_of(stanza, EVENT_TABLE);
        stanza->table.time_ns = event.time_ns;
        event.table = &stanza->table;
        break;
    case STANZA_SETTING:
        event = event_of(stanza, EVENT_SETTING);
        event.setting = stanza->setting;
        break;
    case STANZA_FINISHED:
        event = event_of(stanza, EVENT_END);
        event.finished = true;
        event.resident_bytes = stanza->pause.resident_bytes;
        event.concurrent_ns = stanza->pause.concurrent_ns;
        event.peak_resident_bytes = stanza->peak_resident_bytes;
        event.unfinished_full = stanza->unfinished_full;
        break;
    default:
        return;
    }
    yield(receiver, &event);
}

void yield_stanza(struct j9_run *run, struct stanza *stanza) {
    if (stanza->kind == STANZA_HEADER) {
        j9_run_end(run);
        run->version = stanza->version;
    } else if (stanza->pid == UNKNOWN) {
        j9_run_add(run, stanza);
    } else {
        yield_with_origin(run->receiver, stanza);
    }
}
