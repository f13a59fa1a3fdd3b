/* The settings under trial, and what is known of each. */
#ifndef CLI_TUNING_H
#define CLI_TUNING_H

#include "analyse/summary.h"
#include "collectors/collector.h"
#include <memory_limits.h>

#include <stdio.h>

/* The cgroup's limit is shared, and the kernel kills at it, so a run gets only this much of it. */
#define CGROUP_SHARE 0.9

enum measure {
    MEASURE_WALL,
    MEASURE_PAUSED,
    MEASURE_LONGEST,
    MEASURE_PAUSES,
    MEASURE_RESIDENT,
    MEASURE_COUNT
};

/* One run, in nanoseconds and bytes. Pauses are those of all its processes. */
struct sample {
    double of[MEASURE_COUNT];
    double mapped; /* the most address space that one process was seen to take */
};

/* Any state but the first leaves a candidate out. */
enum state { STATE_OK, STATE_FAILED, STATE_TIMED_OUT, STATE_OVERRIDDEN, STATE_TOO_BIG };

struct candidate {
    struct proposal proposal;
    struct sample *samples;
    size_t sample_count;
    enum state state;
    char *note; /* why it is left out */
};

struct tuning {
    char *const *command;
    double max_rss; /* INFINITY without a limit */
    struct memory_limits limits;
    const struct collector *collector; /* once the first run has shown it */
    char *obstacle; /* why some costly pauses call for no setting, as whole sentences; or NULL */
    struct candidate *candidates; /* the baseline, which sets nothing, then by promise */
    size_t candidate_count;
    size_t runs;
    bool interrupted;
};

enum verdict {
    VERDICT_FASTER,
    VERDICT_PAUSES_LESS, /* wall time was too noisy to decide */
    VERDICT_FITS,        /* the baseline is over the limit, and this is the fastest within it */
    VERDICT_BASELINE,
    VERDICT_TOO_NOISY, /* a setting seems faster, but not beyond doubt, and pauses no less */
    VERDICT_NOTHING_TO_GAIN,
    VERDICT_NOTHING_FITS,
    VERDICT_UNDECIDED,
};

struct ranking {
    enum verdict verdict;
    const struct candidate *best; /* the baseline, if nothing beats it */
};

/* candidates.c */

/* The heap that paused longest among those whose collector has settings, or NULL. */
const struct heap *tunable_heap(const struct log *log);

/* Appends what is worth trying after the run `first`, whose log has a tunable heap. */
void candidates_derive(struct tuning *tuning, const struct log *log, const struct sample *first);

/* Why the candidate's settings did not take effect in this heap, or NULL. To be freed. */
char *candidate_overridden(const struct candidate *candidate, const struct heap *heap);

/* The most that a run with other settings may make resident, or INFINITY. */
double resident_limit(const struct tuning *tuning);

/* rank.c */

struct spread {
    double least, median, most; /* NAN without samples */
};
struct spread candidate_spread(const struct candidate *candidate, enum measure measure);

struct ranking rank(const struct tuning *tuning);

/* show.c */

/* "NAME=VALUE ...", or "baseline". To be freed. */
char *candidate_title(const struct candidate *candidate);

void show_text(FILE *out, const struct tuning *tuning);
void show_json(FILE *out, const struct tuning *tuning);

#endif
