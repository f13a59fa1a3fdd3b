/* One stanza of any dialect, decoded but not yet placed in time. */
#ifndef CLI_STANZA_H
#define CLI_STANZA_H

#include "read/event.h"

enum stanza_kind {
    STANZA_HEADER,
    STANZA_INITIALIZED,
    STANZA_PAUSE,
    STANZA_INCIDENT,
    /* Only gctap writes these. */
    STANZA_SHORT_PAUSES,
    STANZA_TABLE,
    STANZA_SETTING,
    STANZA_FINISHED,
    /* Only J9 writes these. */
    STANZA_ASIDE, /* concurrent work or a slow thread, which goes with the next pause */
    STANZA_CYCLE_START,
    STANZA_HEARTBEAT, /* a sum of the metronome policy's short pauses */
    STANZA_CYCLE_END,
};

/* What J9 measures `intervalms` along: from end to start on the classic counters, and from start
 * to start on the current dialect's only one. */
enum counter {
    COUNTER_TENURED,
    COUNTER_NURSERY,
    COUNTER_SYS,
    COUNTER_CON,
    COUNTER_INCREMENT,
    COUNTER_METRONOME,
    COUNTER_EXCLUSIVE,
    COUNTER_COUNT
};

/* The current dialect also numbers what happens between pauses. */
enum { CURRENT_ID_SLACK = 10 };

/* A sum of short pauses, with room for what its pause points to. */
struct summed_pauses {
    struct pause pause;
    struct sum sum;
    struct phase phases[MOST_PHASES];
    size_t first_bin;       /* among all those of the stanza */
    int64_t unmapped_bytes; /* after its last pause */
};

/* What J9 tells apart from the pause to which it belongs. */
struct aside {
    int64_t concurrent_ns, promoted_bytes, promoted_objects;
    int64_t slow_threads;     /* warnings of a thread that was slow to stop */
    const char *slow_details; /* of the first */
};

#define NOTHING_ASIDE ((struct aside){UNKNOWN, UNKNOWN, UNKNOWN, 0, NULL})

/* Free bytes, which are all that the metronome policy tells of the heap. */
struct free_bytes {
    int64_t before, after, least, mean, most;
};

struct stanza {
    enum stanza_kind kind;
    int64_t date_ns; /* its timestamp, as if it were UTC */
    struct ids ids;

    int64_t pid, heap, uptime_ns; /* gctap's `origin`; unknown in J9's logs */
    int64_t cpu_ns, gctap_ns, unmapped_bytes;

    struct pause pause; /* `finished` and `short-pauses` use it for their readings */
    struct sum sum;     /* of a heartbeat */
    struct summed_pauses *sums;
    size_t sum_count;
    struct totals *totals; /* or NULL */
    struct incident incident;
    struct table table;
    struct setting setting;      /* a NULL value unsets it */
    int64_t unfinished_full;     /* of `finished`; never unknown */
    int64_t peak_resident_bytes; /* of `finished`, or 0 */

    /* J9's pauses. */
    enum counter counter;
    int64_t interval_ns;
    bool whole_seconds;     /* the timestamp is that coarse */
    bool dated_at_end;      /* the timestamp is not of the start, but of the end */
    bool excludes_stopping; /* the duration begins when the threads have stopped */
    bool request_failed;    /* even after collecting */
    bool lacked_native_memory;
    struct aside aside;
    struct free_bytes free;

    /* STANZA_HEADER has a version, and STANZA_INITIALIZED the rest. Whoever takes the description
     * sets it to NULL. */
    const char *version;
    struct heap *description;
};

#endif
