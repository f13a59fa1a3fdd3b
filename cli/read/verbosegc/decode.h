/* Turns the elements of one stanza into a `struct stanza`, by the tables of its dialect. */
#ifndef CLI_DECODE_H
#define CLI_DECODE_H

#include "read/verbosegc/tables.h"

/* What the elements so far mean for those to come. It is cleared for each stanza. */
struct progress {
    bool began; /* the first tag has been read */
    int64_t id; /* of a classic pause, on its own counter */

    enum collection collection; /* the latest that began */
    bool in_collection, seen_collection;
    bool seen_compact_phase;
    bool scavenge_began, scavenge_ended; /* its cycle, which may span two pauses */
    bool concurrent_cycle;               /* the pause belongs to one */
    bool in_concurrent_work;
    bool unsatisfied;        /* by the latest attempt at the request */
    const char *percolation; /* why a full collection took over from a scavenge */
    const char *step;        /* the phase that the next classic `stats` times */

    int64_t used, total;                                          /* of the heap reading so far */
    enum { READING_NONE, READING_BEFORE, READING_AFTER } reading; /* what a `mem-info` would be */
    struct cause_total *cause_total;                              /* the latest within `totals` */
};

struct decoder {
    struct xml xml;
    struct log *log; /* for its strings */
    const struct stanza_type *type;
    struct stanza stanza;
    struct progress progress;

    /* What the stanza points to. */
    struct phase phases[MOST_PHASES];
    struct bin *bins;
    size_t bin_count;
    struct table_decoder tables;
    struct totals totals;

    /* The hour of the latest timestamp and its value, since strptime is slow. */
    char hour[40];
    int64_t hour_ns;
};

void decoder_init(struct decoder *decoder, struct log *log);
void decoder_begin(struct decoder *decoder, const struct stanza_type *type);
/* Completes the stanza. Returns what it lacks, or NULL. */
const char *decoder_end(struct decoder *decoder);
void decoder_free(struct decoder *decoder);

/* Attribute values. One that is absent is UNKNOWN or NULL; one that is malformed is UNKNOWN too,
 * and rejects the stanza. */
int64_t number_of(struct decoder *decoder, const struct element *element, const char *name);
const char *string_of(struct decoder *decoder, const struct element *element, const char *name);
bool value_is(const struct element *element, const char *name, const char *expected);
bool value_has(const struct element *element, const char *name, const char *part);

/* The place of the word among `names`, some of which may be NULL; or `otherwise`. */
size_t index_of(struct slice word, const char *const *names, size_t count, size_t otherwise);

/* These are named for the unit in the log. All give nanoseconds. */
int64_t milliseconds_of(struct decoder *decoder, const struct element *element, const char *name);
int64_t microseconds_of(struct decoder *decoder, const struct element *element, const char *name);
int64_t nanoseconds_of(struct decoder *decoder, const struct element *element, const char *name);

/* For limits and requests, which can be anything: absurd is UNKNOWN. */
int64_t any_size_of(const struct element *element, const char *name);

/* The element's timestamp in either dialect's form, in nanoseconds as if it were UTC; or UNKNOWN.
 */
int64_t date_of(struct decoder *decoder, const struct element *element);

/* Steps that the dialects share. */
void note_id(struct decoder *decoder, int64_t id);
void begin_collection(struct decoder *decoder, enum collection kind);
/* `total` less `free`, which must not be negative. */
int64_t used_of(struct decoder *decoder, int64_t free, int64_t total);

/* Elements and attributes that J9's two dialects spell alike. */
void decode_compaction(struct decoder *decoder, const struct element *element);
void decode_warning(struct decoder *decoder, const struct element *element);
void decode_system_reason(struct decoder *decoder, const struct element *element);
void decode_percolation(struct decoder *decoder, const struct element *element);

/* gctap's `totals` and its children. */
void decode_totals(struct decoder *decoder, const struct element *element);
void decode_cause_total(struct decoder *decoder, const struct element *element);
void decode_bucket(struct decoder *decoder, const struct element *element);

/* Phases that only J9 has. */
#define PHASE_CLASS_UNLOADING "class-unloading"
#define PHASE_CARD_CLEANING "card-cleaning"
#define PHASE_REMEMBERED_SET "remembered-set"

#endif
