/* A fragment is what one file says about one heap, from one description of it to the next. Events
 * are gathered into fragments as they come, and those are joined into heaps once all are read. */
#ifndef CLI_FRAGMENTS_H
#define CLI_FRAGMENTS_H

#include "read/event.h"

struct fragment {
    struct heap *heap;
    size_t arrival;
    int64_t first_end_ns; /* of its first pause */
    int64_t opening_id;   /* the id after which its description says that pauses begin */
    size_t damaged_seen;  /* the log's count of damaged stanzas at its latest pause */

    /* Until it is joined, a fragment has the pauses of only one series. A sum is written after the
     * long pauses among its own, so no one order of files need suit both series. */
    enum series series;
    struct ids ids[SERIES_COUNT];
    struct fragment *sums; /* the fragment for this one's SERIES_SUMS, or NULL */
};

struct fragments {
    struct log *log;
    struct fragment **all;
    size_t count;

    /* Within the file being read. */
    struct fragment *latest;
    struct fragment *unnamed;     /* the latest that names no process */
    struct fragment *lacking_pid; /* one whose description has lost it */
    struct _xmlHashTable *by_process;
};

/* Fragments start zeroed but for the log. fragments_add is an event_fn, whose context they are. */
void fragments_add(void *context, struct event *event);
void fragments_end_file(struct fragments *fragments);

#endif
