/* One stanza of any dialect, decoded but not yet placed in a heap. */
#ifndef CLI_STANZA_H
#define CLI_STANZA_H

#include "model/log.h"

enum stanza_kind {
    STANZA_HEADER,
    STANZA_INITIALIZED,
    STANZA_PAUSE,
    STANZA_INCIDENT,
    STANZA_SETTING,
    STANZA_FINISHED
};

/* What J9 measures `intervalms` along: from end to start on the classic counters, and from start
 * to start on the current dialect's only one. */
enum counter {
    COUNTER_TENURED,
    COUNTER_NURSERY,
    COUNTER_SYS,
    COUNTER_CON,
    COUNTER_EXCLUSIVE,
    COUNTER_COUNT
};

struct stanza {
    enum stanza_kind kind;
    char timestamp[40];
    int64_t pid, heap, uptime_ns; /* gctap's `origin`; unknown in J9's logs */
    int64_t cpu_ns, gctap_ns, unmapped_bytes;

    struct pause pause; /* `finished` sets its resident size */
    enum counter counter;
    int64_t interval_ns;
    int64_t first_serial;
    bool unsatisfied; /* the request failed even so */

    struct incident incident;
    struct setting setting; /* a NULL value unsets it */

    /* STANZA_HEADER has a version, and STANZA_INITIALIZED the rest. A receiver that keeps the
     * description sets it to NULL. */
    const char *version;
    struct heap *description;
};

/* The wall time in either dialect's form, in nanoseconds as if it were UTC, or UNKNOWN. */
int64_t stanza_wall_ns(const struct stanza *stanza);

#endif
