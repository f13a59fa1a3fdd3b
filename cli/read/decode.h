/* Turns the elements of one stanza into a `struct stanza`. Each vocabulary is a table of the
 * elements that gctap uses, in a file of its own; all others are skipped. */
#ifndef CLI_DECODE_H
#define CLI_DECODE_H

#include "read/stanza.h"
#include "read/xml.h"

struct decoder {
    struct xml xml;
    struct log *log; /* for its strings */
    struct stanza stanza;

    /* Where we are within the stanza. */
    int64_t id;                 /* of a classic pause, on its own counter */
    enum collection collection; /* the latest that began */
    bool in_collection, seen_collection;
    int64_t used, total;                                          /* of the heap reading so far */
    enum { READING_NONE, READING_BEFORE, READING_AFTER } reading; /* what a `mem-info` would be */
    struct phase phases[MOST_PHASES];
    char *stack;
    size_t stack_length;
    bool left_collector; /* the stack has reached the program's frames */

    /* The rows of all vocabularies, hashed by name with linear probing. */
    const struct vocabulary *rows[256];
};

struct vocabulary {
    const char *name;
    void (*decode)(struct decoder *decoder, const struct element *element);
};

/* Each ends in a null row. */
extern const struct vocabulary classic_vocabulary[], current_vocabulary[], gctap_vocabulary[];

void decoder_init(struct decoder *decoder, struct log *log);
void decoder_begin(struct decoder *decoder);
/* Completes the stanza. Returns what it lacks, or NULL. */
const char *decoder_end(struct decoder *decoder);
void decoder_free(struct decoder *decoder);

/* Attribute values. One that is absent is UNKNOWN or NULL; one that is malformed is UNKNOWN too,
 * and rejects the stanza. */
int64_t number_of(struct decoder *decoder, const struct element *element, const char *name);
/* These two give nanoseconds. */
int64_t milliseconds_of(struct decoder *decoder, const struct element *element, const char *name);
int64_t microseconds_of(struct decoder *decoder, const struct element *element, const char *name);
const char *string_of(struct decoder *decoder, const struct element *element, const char *name);
bool value_is(const struct element *element, const char *name, const char *expected);
bool value_has(const struct element *element, const char *name, const char *part);

/* For limits and requests, which can be anything: absurd is UNKNOWN. */
int64_t any_size_of(const struct element *element, const char *name);

/* Steps that the vocabularies share. */
void begin_stanza(struct decoder *decoder, const struct element *element, enum stanza_kind kind);
void begin_collection(struct decoder *decoder, enum collection kind);
void note_serial(struct decoder *decoder, int64_t serial);
void decode_compaction(struct decoder *decoder, const struct element *element);
/* `total` less `free`, which must not be negative. */
int64_t used_of(struct decoder *decoder, int64_t free, int64_t total);

#endif
