#ifndef BENCH_STATISTICS_H
#define BENCH_STATISTICS_H

#include <stddef.h>

enum { MOST_SAMPLES = 512 };

/* One figure of one contender. Sample N of every contender comes from round N. */
struct samples {
    size_t count;
    double values[MOST_SAMPLES];
};

/* Each of these is NAN where there are no samples. */
double samples_median(const struct samples *samples);

/* The range, as a share of the median. */
double samples_spread(const struct samples *samples);

/* Medians of what each round gave, so that drift from one round to the next cancels. */
double samples_ratio(const struct samples *ours, const struct samples *theirs);
double samples_difference(const struct samples *ours, const struct samples *theirs);

#endif
