/* Tells the runs in libgc's text apart, and yields their events. The text names no process, but
 * within a run the numbers of collections rise, and the heap with its unmapped part never shrinks.
 */
#ifndef CLI_LIBGC_STATS_RUNS_H
#define CLI_LIBGC_STATS_RUNS_H

#include "read/event.h"
#include "read/libgc_stats/collection.h"

struct stats_run {
    int64_t number;          /* within the input, from 1 */
    int64_t last_collection; /* 0 before the first */
    int64_t grown_bytes, unmapped_bytes;
    int64_t now_ns; /* on a clock that only orders its events: see HEAP_CLOCK_NONE */
};

/* What all the runs of an input share. */
struct stats_output {
    struct log *log;
    struct receiver receiver;
    int64_t run_count;
};

/* A program's children write to its file, so an earlier run may go on after a later one. */
enum { MOST_OPEN_RUNS = 16 };

/* The runs whose lines look alike. It starts zeroed but for the output. */
struct stats_runs {
    struct stats_output *output;
    struct stats_run open[MOST_OPEN_RUNS]; /* the latest to write comes first */
    size_t open_count;

    /* Only the next collection shows whose these are. */
    struct incident *waiting;
    size_t waiting_count;
    size_t start_up; /* 1 more than the index of a growth that may be a new run's first; or 0 */
};

void stats_runs_add_incident(struct stats_runs *runs, const struct stats_message *message);

/* Makes the run to which the collection of that number belongs the latest. */
void stats_runs_begin_collection(struct stats_runs *runs, int64_t number);

/* These are of the latest run. The first returns what the collection lacks, or NULL. */
const char *stats_runs_end_collection(struct stats_runs *runs,
                                      const struct stats_collection *collection);
void stats_runs_abandon_collection(struct stats_runs *runs);
void stats_runs_end_process(struct stats_runs *runs, int64_t lifetime_ns);

/* Yields what still waits, at the end of the input. */
void stats_runs_flush(struct stats_runs *runs);
void stats_runs_free(struct stats_runs *runs);

#endif
