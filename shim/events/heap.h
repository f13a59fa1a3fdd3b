/* What the shim keeps for one heap of the host. */
#ifndef SHIM_HEAP_H
#define SHIM_HEAP_H

#include "events/chain.h"

#include <stdatomic.h>

enum { HEAP_SETTINGS_MAX = 10, HEAP_RECORDS_MAX = 256 };

struct setting {
    const char *name;
    const char *text; /* or NULL, and then the number */
    figure number;
};

/* The source's part of `initialized`. */
struct description {
    char collector[64], version[32];
    const char *policy;
    figure initial_bytes, max_bytes, threads;
    struct setting settings[HEAP_SETTINGS_MAX]; /* up to the first without a name */
};

struct heap {
    struct description description;
    struct chain chain;
    _Atomic uint64_t lost_stanzas; /* not yet owned up to in the log */

    /* The log's lock guards the rest. */
    struct heap *next;
    uint64_t number;
    uint64_t incarnation; /* of the process that the members below belong to; 0 if none yet */
    uint64_t document;    /* the last one that got this heap's `initialized` */
    uint64_t start_ns, start_epoch_us, own_ns, last_sample_ns;
    struct counters counters;

    struct record records[HEAP_RECORDS_MAX];
};

/* NULL if gctap is off or out of memory. The heap stays out of the log until its first flush. */
struct heap *heap_create(const char *collector, const char *version);

/* Logs the end of the heap, if it was ever logged, and frees it. */
void heap_destroy(struct heap *heap);

/* Logs the heap's chain and empties it, unless a pause is under way and has yet to close. */
void heap_flush(struct heap *heap);

/* Makes room for a new pause: one that never closed is lost. Only touches memory. */
void heap_abandon_open_pause(struct heap *heap);

#endif
