/* The records of one pause, in storage set aside beforehand. Adding one never allocates, locks or
 * writes, so it is safe while the world is stopped. One thread uses a chain at a time. */
#ifndef SHIM_CHAIN_H
#define SHIM_CHAIN_H

#include "events/record.h"

struct chain {
    struct record *records;
    size_t capacity, count;
    bool spoiled; /* a record did not fit, or made no sense */
};

#define CHAIN_OVER(array) ((struct chain){(array), sizeof(array) / sizeof *(array), 0, false})

/* What one heap's chains carry over from pause to pause. */
struct counters {
    uint64_t last_id[SERIES_COUNT], last_end_ns[SERIES_COUNT];
};

void counters_start(struct counters *counters, uint64_t ns);

/* A full chain is spoiled and hands out its last record again, so callers need no check. */
static inline struct record *chain_add(struct chain *chain, enum record_kind kind, uint64_t ns) {
    if (chain->count == chain->capacity)
        chain->spoiled = true;
    else
        chain->count++;
    struct record *record = &chain->records[chain->count - 1];
    record->kind = kind;
    record->ns = ns;
    return record;
}

static inline bool chain_in_pause(const struct chain *chain) {
    return chain->count > 0 && chain->records[0].kind == RECORD_PAUSE_START;
}

/* These add a record whose figures are all unknown, for the source to fill in. */
struct pause_start *chain_start_pause(struct chain *chain, enum series series, uint64_t ns);
struct pause_end *chain_end_pause(struct chain *chain, uint64_t ns);
void chain_start_collection(struct chain *chain, enum series series, uint64_t ns);
struct collection_end *chain_end_collection(struct chain *chain, uint64_t ns);
struct notice *chain_add_notice(struct chain *chain, enum notice_kind kind, const char *text);

/* Within a pause a resize is part of its stanza; between pauses it is a notice. */
void chain_add_resize(struct chain *chain, uint64_t old_bytes, uint64_t new_bytes,
                      figure duration_ns, const char *reason);

/* Pairs ends with starts, fills in what is marked "resolved", and silences the records that have
 * nothing left to say. False, with the counters untouched, if the records do not make a pause. */
bool chain_resolve(struct chain *chain, struct counters *counters);

size_t chain_stanza_count(const struct chain *chain);

static inline void chain_clear(struct chain *chain) {
    chain->count = 0;
    chain->spoiled = false;
}

/* The reading of a heap with a single space. */
static inline struct reading reading_of(uint64_t used, uint64_t total) {
    struct area absent = {UNKNOWN, UNKNOWN};
    return (struct reading){.nursery = absent, .tenured = {total - used, total}, .large = absent};
}

#define NO_READING reading_of(0, UNKNOWN)

#endif
