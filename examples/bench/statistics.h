/* Estimates with intervals, for a machine whose speed swings. docs/benchmarks.md has the method. */
#ifndef BENCH_STATISTICS_H
#define BENCH_STATISTICS_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

/* The truth lies beyond each end of an interval at most once in 2^INTERVAL_RANK times. Verdicts are
 * looked at when the rounds double, which is six times at most, so fewer than 1 in 20 are false. */
enum { INTERVAL_RANK = 7, FIRST_LOOK = 8, MOST_SAMPLES = 256 };

/* One figure of one contender. Sample N of every contender comes from round N. */
struct samples {
    size_t count;
    double values[MOST_SAMPLES];
};

/* An end is infinite where the rounds are too few to place it. */
struct estimate {
    double value, low, high;
};

/* A figure that needs no interval, such as a count of instructions. */
static inline struct estimate exactly(double value) {
    return (struct estimate){value, value, value};
}

#define NO_FIGURE exactly(NAN)

/* Each of these is NAN where there are no samples. */
double samples_least(const struct samples *samples);
double samples_median(const struct samples *samples);
double samples_spread(const struct samples *samples); /* the range, as a share of the median */

/* What each round gave, less that round's baseline. */
struct samples samples_less(const struct samples *samples, const struct samples *baseline);

struct estimate median_of(const struct samples *samples);

/* These two use only the rounds that both sides ran. */
struct estimate median_ratio(const struct samples *ours, const struct samples *theirs);
struct estimate least_ratio(const struct samples *ours, const struct samples *theirs);

/* For what load hardly moves, such as memory. The interval spans every pairing of the samples. */
struct estimate steady_ratio(const struct samples *ours, const struct samples *theirs);

enum verdict { UNDECIDED, MET, MISSED };

/* A target is met if the whole interval is at most `limit`, and missed if all of it is above. */
enum verdict verdict_on(struct estimate estimate, double limit);
bool is_time_to_look(size_t rounds);

#endif
