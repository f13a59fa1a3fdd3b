/* Finds stanzas in a stream of bytes. It knows only how each begins and ends, from the dialects'
 * tables, so it can find the next one after any damage, and passes over whatever lies between two
 * of them. */
#ifndef CLI_SPLIT_H
#define CLI_SPLIT_H

#include "read/verbosegc/dialect.h"

enum { STANZA_LIMIT = 1024 * 1024 };

enum piece_kind {
    PIECE_HEADER, /* the start tag of <verbosegc> */
    PIECE_STANZA, /* in the current J9 dialect, all from <exclusive-start> to <exclusive-end> */
    PIECE_INTERRUPTED, /* a stanza up to the next one, or up to STANZA_LIMIT */
    PIECE_UNFINISHED,  /* a stanza up to the end of the input */
    PIECE_STRAY_END,
};

struct piece {
    enum piece_kind kind;
    const struct stanza_type *type;
    const char *bytes; /* valid until the splitter is fed again */
    size_t length;
};

struct splitter {
    char *buffer;
    size_t length, capacity;
    size_t scanned;
    const struct stanza_type *open; /* the stanza that began at `start`, or NULL */
    const struct stanza_tag *open_tag;
    size_t start;
    int nested;            /* open elements within it that have its name */
    bool resyncing;        /* the end of an interrupted stanza may still come */
    size_t counted, lines; /* newlines before that offset */
};

/* A splitter starts zeroed. */
void splitter_feed(struct splitter *splitter, const char *bytes, size_t length);
bool splitter_next(struct splitter *splitter, struct piece *piece);

/* Once the input has ended and splitter_next has no more. */
bool splitter_rest(struct splitter *splitter, struct piece *piece);

/* The line, from 1, on which the latest piece begins. */
size_t splitter_line(struct splitter *splitter, const struct piece *piece);
void splitter_free(struct splitter *splitter);

/* Copies a piece without the empty elements that no dialect uses. They are half of a J9 stanza, and
 * parsing is most of the time of reading. Lines keep their numbers. Returns the copy's length. */
size_t piece_copy_used(const struct piece *piece, char *copy);

size_t count_newlines(const char *bytes, size_t length);

/* The '>' that ends the tag, the '<' that interrupts it, or `end`. */
const char *tag_end(const char *tag, const char *end);

#endif
