#include "statistics.h"

#include <math.h>
#include <stdlib.h>

static int ascending(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

double samples_median(const struct samples *samples) {
    if (samples->count == 0)
        return NAN;
    struct samples sorted = *samples;
    qsort(sorted.values, sorted.count, sizeof *sorted.values, ascending);
    return (sorted.values[(sorted.count - 1) / 2] + sorted.values[sorted.count / 2]) / 2;
}

double samples_spread(const struct samples *samples) {
    double least = INFINITY, most = -INFINITY;
    for (size_t i = 0; i < samples->count; i++) {
        least = fmin(least, samples->values[i]);
        most = fmax(most, samples->values[i]);
    }
    return (most - least) / samples_median(samples);
}

static double paired_median(const struct samples *ours, const struct samples *theirs,
                            double (*combine)(double, double)) {
    struct samples rounds = {.count = ours->count < theirs->count ? ours->count : theirs->count};
    for (size_t i = 0; i < rounds.count; i++)
        rounds.values[i] = combine(ours->values[i], theirs->values[i]);
    return samples_median(&rounds);
}

static double divide(double ours, double theirs) {
    return ours / theirs;
}

static double subtract(double ours, double theirs) {
    return ours - theirs;
}

double samples_ratio(const struct samples *ours, const struct samples *theirs) {
    return paired_median(ours, theirs, divide);
}

double samples_difference(const struct samples *ours, const struct samples *theirs) {
    return paired_median(ours, theirs, subtract);
}
