/* A reader turns the bytes of one format into events. To add one, define its `struct reader` in a
 * file of its own and give it a row in readers.c. */
#ifndef CLI_READER_H
#define CLI_READER_H

#include "read/event.h"

enum recognition {
    FORMAT_NOT_SEEN,
    FORMAT_ONLY_BEGUN, /* the input is no more than the first few bytes of such a log */
    FORMAT_RECOGNISED,
};

/* A log may lie anywhere in a program's own output, so no number of first bytes can tell its
 * format. Every reader is fed the input until one recognises it, and yields nothing before that. */
struct reader {
    /* The name is for messages, and outlives the reader. The log holds the events' strings and
     * counts the damage. The result is the other functions' `state`. */
    void *(*open)(const char *name, struct log *log, struct receiver receiver);

    /* Both are false, after a message, if the input is past a limit. */
    bool (*feed)(void *state, const char *bytes, size_t length);
    bool (*finish)(void *state, bool cut_is_expected);

    /* Of all that it has been fed, of which `head` is the beginning. */
    enum recognition (*recognises)(const void *state, const char *head, size_t length);

    void (*close)(void *state);
};

extern const struct reader verbosegc_reader, libgc_stats_reader;

extern const struct reader *const readers[];
extern const size_t reader_count;

/* What a file that begins so, and that no reader recognises, is and what to do about it; or NULL.
 */
const char *foreign_kind(const char *head, size_t length);

#endif
