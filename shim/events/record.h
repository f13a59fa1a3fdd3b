/* What sources say, in terms that fit every collector. A record is plain data with a clock
 * reading. Members marked "resolved" are filled in by the chain. */
#ifndef SHIM_RECORD_H
#define SHIM_RECORD_H

#include "host/clock.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A measurement. One that is UNKNOWN is left out of the log. */
typedef uint64_t figure;
#define UNKNOWN UINT64_MAX

enum record_kind {
    RECORD_SILENT, /* resolved into another record */
    RECORD_PAUSE_START,
    RECORD_PAUSE_END,
    RECORD_COLLECTION_START,
    RECORD_COLLECTION_END,
    RECORD_PHASE_START,
    RECORD_PHASE_END,
    RECORD_COMPACTION,
    RECORD_RESIZE,
    RECORD_PERCOLATE,
    RECORD_WARNING,
    RECORD_NOTICE /* a stanza of its own; within a pause, it waits for the end */
};

/* The five things that the format numbers separately. */
enum series {
    SERIES_NURSERY_FAILURE,
    SERIES_TENURED_FAILURE,
    SERIES_EXPLICIT,
    SERIES_GLOBAL,
    SERIES_SCAVENGE,
    SERIES_COUNT
};

enum phase { PHASE_MARK, PHASE_SWEEP, PHASE_COMPACT, PHASE_COUNT };
enum accuracy { EXACT, ESTIMATE, UPPER_BOUND };

struct area {
    figure free, total;
};

/* An area that the heap lacks has an UNKNOWN total. `large` is a part of `tenured`. */
struct reading {
    struct area nursery, tenured, large;
};

struct count {
    figure objects, bytes;
};

/* The start of a pause or of a collection. */
struct opening {
    enum series series;
    uint64_t id, total_id, interval_ns; /* resolved */
};

struct pause_start {
    struct opening opening;
    figure requested_bytes;
    figure stop_ns, mean_idle_ns, stopped_threads, last_thread_id;
    char last_thread_name[64];
    struct reading heap;
    struct count buffers, outside_buffers;
    figure buffer_bytes_used;
};

enum { CALL_ARGUMENTS_MAX = 12 };

struct call_value {
    const char *type;
    char text[32];
};

struct call {
    const char *name;
    struct call_value result, arguments[CALL_ARGUMENTS_MAX]; /* a void result has no text */
    size_t argument_count;
    figure resident_before, resident_after;
};

struct pause_end {
    struct reading heap;
    figure allocated_bytes, stopped_ns, unmapped_bytes;
    enum accuracy before, after, requested;
    const struct call *call;
    uint64_t own_ns;  /* of gctap, within the pause */
    int64_t total_ns; /* resolved; negative if the clock went backwards */
};

struct collection_end {
    struct reading heap;
    struct count kept_young, promoted;
    uint64_t weak_cleared, finalizers_queued, mark_stack_overflows;
    bool can_compact; /* so that no compaction means zero time, not unknown time */
    /* Resolved; negative if the clock went backwards. */
    bool phase_ran[PHASE_COUNT];
    int64_t phase_ns[PHASE_COUNT], total_ns;
};

struct compaction {
    struct count moved;
    const char *reason;
};

struct resize {
    bool grew;
    figure amount, new_bytes, duration_ns;
    const char *reason;
};

enum notice_kind {
    NOTICE_RESIZED,
    NOTICE_WARNING,
    NOTICE_OUT_OF_MEMORY,
    NOTICE_ABANDONED,
    NOTICE_SETTING_CHANGED,
    NOTICE_LOST,
    NOTICE_FINISHED
};

/* The formatter's table of notices says what the figures and the text are in each kind. */
struct notice {
    enum notice_kind kind;
    figure first, second;
    char text[200];
};

/* Strings that a record points to last as long as the process. */
struct record {
    enum record_kind kind;
    uint64_t ns;
    union {
        struct pause_start pause_start;
        struct pause_end pause_end;
        struct opening collection_start;
        struct collection_end collection_end;
        enum phase phase;
        struct compaction compaction;
        struct resize resize;
        const char *text; /* why it percolated, or the warning */
        struct notice notice;
    };
};

#endif
