/* Places the stanzas of one run of J9 in time, and yields their events. J9 gives only dates, which
 * are coarse, and the intervals between stanzas, which are precise. */
#ifndef CLI_J9_RUN_H
#define CLI_J9_RUN_H

#include "read/verbosegc/stanza.h"

/* A heartbeat, which waits until the next stanza tells whether it ended a cycle. */
struct held_heartbeat {
    struct event event;
    struct pause pause;
    struct sum sum;
    struct phase phase; /* a heartbeat has one at most */
    int64_t most_free_bytes;
};

struct j9_run {
    struct receiver receiver;
    const char *version; /* of the log's header, or NULL */
    bool described;      /* its EVENT_HEAP has been yielded */
    int64_t heap_bytes;  /* if the heap's size is fixed */

    struct ids ids;
    int64_t interval_base[COUNTER_COUNT]; /* where the next `intervalms` on each counter starts */
    enum counter latest_counter;          /* COUNTER_COUNT before the first pause */
    int64_t clock_change_ns;              /* how far the wall clock has been moved */
    int64_t latest_end_ns;                /* of a pause */
    bool in_cycle;                        /* of the metronome policy */

    struct aside aside; /* for the next pause */
    bool holds_heartbeat;
    struct held_heartbeat heartbeat;
};

void j9_run_begin(struct j9_run *run, struct receiver receiver, const char *version);

/* For any stanza that has no origin, other than a header. */
void j9_run_add(struct j9_run *run, struct stanza *stanza);

/* Yields what was waiting for a later stanza. A new run begins, with the same version. */
void j9_run_end(struct j9_run *run);

#endif
