/* Finds the messages of libgc's GC_PRINT_STATS in any text. A message may stand anywhere in a line,
 * so it does not matter what a logger, a mailer or the program itself has put round it. */
#ifndef CLI_LIBGC_STATS_LINES_H
#define CLI_LIBGC_STATS_LINES_H

#include "model/incident.h"

/* Each comment names the message's values. Sizes are in bytes, and times in nanoseconds. */
enum stats_kind {
    STATS_FULL,      /* the next collection to finish is a full one */
    STATS_MARKING,   /* the collection's number, and the bytes allocated since the last */
    STATS_TIMED_OUT, /* how long the world was stopped for marking that did not finish */
    STATS_ABANDONED,
    STATS_HEAP,     /* the collection's number, the heap's size, and perhaps the unmapped size */
    STATS_MARKED,   /* how long the world was stopped */
    STATS_IN_USE,   /* the size of objects with pointers, and of the others */
    STATS_SWEPT,    /* the times to finalize and to begin the sweep */
    STATS_COMPLETE, /* the time of the whole collection */
    STATS_GROWTH,   /* the heap's size with what is unmapped, and the bytes allocated */
    STATS_WARNING,
    STATS_CANNOT_START,
    STATS_RUN_TIME, /* not libgc's, but RUN_TIME_FORMAT: how long the process ran */
};

enum { MOST_STATS_VALUES = 3 };

struct stats_message {
    enum stats_kind kind;
    int64_t values[MOST_STATS_VALUES]; /* UNKNOWN after the last */
    bool cpu_time;                     /* in whole milliseconds, as before libgc 8.2 */
    const char *details;               /* of a warning, in ASCII */
    const char *writer;                /* the process or container that its line names, or "" */
    size_t line;                       /* from 1 */
};

/* Starts zeroed but for the callback and its context. */
struct stats_lines {
    void (*on_message)(void *context, const struct stats_message *message);
    void *context;
    char text[4096];
    size_t length, lines;
};

void stats_lines_feed(struct stats_lines *lines, const char *bytes, size_t length);
void stats_lines_finish(struct stats_lines *lines);

/* Whether these bytes hold any message but a warning, which a program's own log may hold too. */
bool stats_lines_are_in(const char *bytes, size_t length);

/* What one of libgc's warnings means. */
enum incident_code libgc_warning_code(const char *details);

#endif
