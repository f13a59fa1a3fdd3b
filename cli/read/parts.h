/* A part is what one file says about one heap, from one `initialized` or header to the next. Parts
 * are gathered as they come, and joined into heaps once all have been read. */
#ifndef CLI_PARTS_H
#define CLI_PARTS_H

#include "read/stanza.h"

struct part {
    struct heap *heap; /* J9's times are wall times until the parts are joined */
    size_t arrival;
    int64_t first_end_ns;              /* of the first stanza after `initialized` */
    int64_t first_serial, last_serial; /* of its pauses */
    int64_t serial_slack;              /* how many ids can lie between two pauses in a row */

    /* J9 only: where the next `intervalms` on each counter starts, and how far the wall clock has
     * been moved. */
    int64_t interval_base[COUNTER_COUNT];
    int64_t clock_change_ns;
    enum counter latest_counter;
    int64_t opening_serial; /* the id of `initialized`, which is above 1 after a rotation */
};

struct parts {
    struct log *log;
    struct part **all;
    size_t count;

    /* Within the file being read. */
    const char *version;
    struct part *latest;
    struct _xmlHashTable *by_origin;
};

/* Parts start zeroed but for the log. parts_add is a stanza_fn, whose context they are. */
void parts_add(void *context, struct stanza *stanza);
void parts_end_file(struct parts *parts);

/* Moves everything into the log. Returns the number of pauses that were there twice. */
size_t parts_join(struct parts *parts);

/* Whether pauses are missing between the end of the part and one that begins with this serial. */
bool part_would_skip(const struct part *part, int64_t serial);

/* Puts joined heaps on their own clocks and in order, and fills in what follows from the rest. */
void log_settle(struct log *log);

#endif
