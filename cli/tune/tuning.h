/* The settings under trial, and what is known of each. */
#ifndef CLI_TUNING_H
#define CLI_TUNING_H

#include "analyse/summary.h"
#include "collectors/plan.h"

#include <stdio.h>

/* A gain below this share of the baseline's wall time is not worth a setting. */
#define LEAST_GAIN 0.02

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
};

/* Any state but the first leaves a candidate out. */
enum state { STATE_OK, STATE_FAILED, STATE_TIMED_OUT, STATE_OVERRIDDEN, STATE_TOO_BIG };

struct candidate {
    struct assignment settings[2];
    size_t setting_count;
    struct sample *samples;
    size_t sample_count;
    enum state state;
    char *note; /* why it is left out */
};

struct tuning {
    char *const *command;
    double max_rss;               /* INFINITY without a limit */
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

/* Appends what is worth trying for a heap, seen in the run `first`. */
void candidates_derive(struct tuning *tuning, const struct heap *heap, const struct sample *first);

/* Why the candidate's settings did not take effect in this heap, or NULL. To be freed. */
char *candidate_overridden(const struct candidate *candidate, const struct heap *heap);

/* rank.c */

struct spread {
    double least, median, most; /* NAN without samples */
};
struct spread candidate_spread(const struct candidate *candidate, enum measure measure);

bool pauses_matter(const struct sample *sample);
struct ranking rank(const struct tuning *tuning);

/* show.c */

/* "NAME=VALUE ...", or "baseline". To be freed. */
char *candidate_title(const struct candidate *candidate);

void show_text(FILE *out, const struct tuning *tuning);
void show_json(FILE *out, const struct tuning *tuning);

#endif
