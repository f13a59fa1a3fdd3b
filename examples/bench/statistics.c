#include "statistics.h"

#include <stdlib.h>

static int ascending(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static struct samples first_sorted(const struct samples *samples, size_t count) {
    struct samples sorted = *samples;
    sorted.count = count;
    qsort(sorted.values, count, sizeof *sorted.values, ascending);
    return sorted;
}

static size_t shared_rounds(const struct samples *ours, const struct samples *theirs) {
    return ours->count < theirs->count ? ours->count : theirs->count;
}

double samples_least(const struct samples *samples) {
    double least = NAN;
    for (size_t i = 0; i < samples->count; i++)
        least = fmin(least, samples->values[i]);
    return least;
}

static double samples_most(const struct samples *samples) {
    double most = NAN;
    for (size_t i = 0; i < samples->count; i++)
        most = fmax(most, samples->values[i]);
    return most;
}

double samples_median(const struct samples *samples) {
    if (samples->count == 0)
        return NAN;
    struct samples sorted = first_sorted(samples, samples->count);
    return (sorted.values[(sorted.count - 1) / 2] + sorted.values[sorted.count / 2]) / 2;
}

double samples_spread(const struct samples *samples) {
    return (samples_most(samples) - samples_least(samples)) / samples_median(samples);
}

struct samples samples_less(const struct samples *samples, const struct samples *baseline) {
    struct samples rest = {.count = shared_rounds(samples, baseline)};
    for (size_t i = 0; i < rest.count; i++)
        rest.values[i] = samples->values[i] - baseline->values[i];
    return rest;
}

/* Each round falls below the true median as a coin falls heads. This is the largest number such
 * that fewer heads than it are as rare as an interval's end may be wrong. */
static size_t median_rank(size_t rounds) {
    double chance = ldexp(1, -(int)rounds), tail = chance;
    size_t rank = 0;
    while (tail <= ldexp(1, -INTERVAL_RANK)) {
        rank++;
        chance *= (double)(rounds - rank + 1) / (double)rank;
        tail += chance;
    }
    return rank;
}

/* Rounds that gave no figure might lie on either side, so they widen both ends. */
static struct estimate median_among(const struct samples *known, size_t rounds) {
    struct estimate estimate = {samples_median(known), -INFINITY, INFINITY};
    size_t rank = median_rank(rounds), unknown = rounds - known->count;
    if (rank > unknown) {
        struct samples sorted = first_sorted(known, known->count);
        estimate.low = sorted.values[rank - unknown - 1];
        estimate.high = sorted.values[sorted.count - (rank - unknown)];
    }
    return estimate;
}

struct estimate median_of(const struct samples *samples) {
    return median_among(samples, samples->count);
}

struct estimate median_ratio(const struct samples *ours, const struct samples *theirs) {
    size_t rounds = shared_rounds(ours, theirs);
    struct samples ratios = {0};
    for (size_t i = 0; i < rounds; i++)
        if (theirs->values[i] > 0) /* noise can leave a difference of two times below zero */
            ratios.values[ratios.count++] = ours->values[i] / theirs->values[i];
    return median_among(&ratios, rounds);
}

/* Divide our times by the true ratio, and each of the quickest runs is as likely ours as theirs. A
 * ratio is ruled out if it would give one side all of the INTERVAL_RANK quickest. */
struct estimate least_ratio(const struct samples *ours, const struct samples *theirs) {
    size_t rounds = shared_rounds(ours, theirs);
    if (rounds == 0)
        return NO_FIGURE;
    struct samples above = first_sorted(ours, rounds), below = first_sorted(theirs, rounds);
    struct estimate estimate = {above.values[0] / below.values[0], -INFINITY, INFINITY};
    if (rounds >= INTERVAL_RANK) {
        estimate.low = above.values[0] / below.values[INTERVAL_RANK - 1];
        estimate.high = above.values[INTERVAL_RANK - 1] / below.values[0];
    }
    return estimate;
}

struct estimate steady_ratio(const struct samples *ours, const struct samples *theirs) {
    return (struct estimate){samples_median(ours) / samples_median(theirs),
                             samples_least(ours) / samples_most(theirs),
                             samples_most(ours) / samples_least(theirs)};
}

enum verdict verdict_on(struct estimate estimate, double limit) {
    if (estimate.high <= limit)
        return MET;
    return estimate.low > limit ? MISSED : UNDECIDED;
}

bool is_time_to_look(size_t rounds) {
    return rounds >= FIRST_LOOK && (rounds & (rounds - 1)) == 0;
}
