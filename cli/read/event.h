/* What a reader yields: things that happened to a heap, already placed in time. */
#ifndef CLI_EVENT_H
#define CLI_EVENT_H

#include "model/log.h"
#include "model/totals.h"

enum event_kind {
    EVENT_HEAP,  /* describes the heap of the events that follow */
    EVENT_PAUSE, /* one, or a sum of short ones */
    EVENT_INCIDENT,
    EVENT_TABLE,
    EVENT_SETTING,
    EVENT_END, /* the last that this input says of the heap */
};

/* Ids show which pauses are missing, and which were given twice. A log may number its sums of short
 * pauses apart from its other pauses. */
enum series { SERIES_PAUSES, SERIES_SUMS, SERIES_COUNT };

struct ids {
    int64_t first, last; /* or UNKNOWN */
    int64_t slack;       /* how many unused ids can lie between two pauses in a row */
};

#define NO_IDS ((struct ids){UNKNOWN, UNKNOWN, 0})

/* Whether pauses are missing between those with the `earlier` ids and those with the `next`. */
static inline bool ids_skip(struct ids earlier, struct ids next) {
    return earlier.last != UNKNOWN && next.first > earlier.last + 1 + next.slack;
}

static inline void ids_extend(struct ids *ids, struct ids next) {
    if (ids->first == UNKNOWN)
        *ids = (struct ids){next.first, ids->last, next.slack};
    keep_latest(&ids->last, next.last);
}

/* What it points to lasts until the receiver returns, but for strings, which belong to the log. */
struct event {
    enum event_kind kind;

    /* If the log names no process, the pid is unknown, and the reader must yield EVENT_HEAP first.
     * It may number the heaps itself; an event with no number belongs to the latest. */
    int64_t pid, heap;

    int64_t time_ns; /* on the heap's clock, like the times in its pause, incident or table */
    int64_t date_ns; /* local time as if it were UTC, for showing; or UNKNOWN */

    /* Of a pause. For EVENT_HEAP, `last` is the id after which its pauses begin. */
    enum series series;
    struct ids ids;

    int64_t cpu_ns, gctap_ns, unmapped_bytes; /* readings of any event, or UNKNOWN */

    const struct totals *totals; /* of the heap's life before this event, or NULL */

    /* EVENT_HEAP. A receiver that keeps the description sets it to NULL. */
    struct heap *description;
    bool lost_its_pid; /* it describes the next process that appears */

    const struct pause *pause;
    bool coarse_start; /* the pause's start was pieced together from whole seconds */
    bool cpu_timed;    /* as in struct heap */
    const struct incident *incident;
    struct table *table;    /* a receiver may take its rows */
    struct setting setting; /* a NULL value unsets it */

    /* EVENT_END. */
    bool finished; /* the heap's life ended too */
    int64_t resident_bytes, concurrent_ns, lifetime_ns;
    int64_t peak_resident_bytes; /* or 0 */
    int64_t unfinished_full;     /* never unknown */
};

static inline struct event event_at(enum event_kind kind, int64_t time_ns) {
    struct event event = {.kind = kind, .time_ns = time_ns, .ids = NO_IDS};
    event.pid = event.heap = event.date_ns = UNKNOWN;
    event.cpu_ns = event.gctap_ns = event.unmapped_bytes = UNKNOWN;
    event.resident_bytes = event.concurrent_ns = event.lifetime_ns = UNKNOWN;
    return event;
}

typedef void event_fn(void *context, struct event *event);

struct receiver {
    event_fn *receive;
    void *context;
};

/* Hands the event over, and frees a description that was not kept. */
static inline void yield(struct receiver receiver, struct event *event) {
    receiver.receive(receiver.context, event);
    if (event->description)
        heap_free(event->description);
}

#endif
