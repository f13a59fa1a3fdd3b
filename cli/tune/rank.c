/* Which candidate wins. A gain counts only if it is worth having and stands out from the noise. */
#include "tune/tuning.h"

#include "common/memory.h"

#include <stdlib.h>

/* With fewer runs than this, the noise is unknown. */
enum { LEAST_SAMPLES = 3 };

/* How many standard deviations below its mean chance puts a normal variable 2% of the time. */
#define DEVIATIONS 2.1

typedef bool test_fn(const struct candidate *candidate, const struct candidate *baseline);

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

struct spread candidate_spread(const struct candidate *candidate, enum measure measure) {
    size_t count = candidate->sample_count;
    if (count == 0)
        return (struct spread){NAN, NAN, NAN};
    double *values = zeroed(count, sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = candidate->samples[i].of[measure];
    qsort(values, count, sizeof *values, ascending);
    struct spread spread = {values[0], (values[(count - 1) / 2] + values[count / 2]) / 2,
                            values[count - 1]};
    free(values);
    return spread;
}

static double median(const struct candidate *candidate, enum measure measure) {
    return candidate_spread(candidate, measure).median;
}

/* The Mann-Whitney test: among all pairs of one run of each, `low` loses so seldom that chance
 * would do it 2% of the time. With few runs it must never lose, which for three each is 5%. */
static bool stands_below(const struct candidate *low, const struct candidate *high,
                         enum measure measure) {
    size_t upsets = 0;
    for (size_t i = 0; i < low->sample_count; i++)
        for (size_t j = 0; j < high->sample_count; j++)
            upsets += low->samples[i].of[measure] >= high->samples[j].of[measure];
    double m = (double)low->sample_count, n = (double)high->sample_count;
    return upsets == 0 || (double)upsets <= m * n / 2 - DEVIATIONS * sqrt(m * n * (m + n + 1) / 12);
}

static bool noise_is_known(const struct candidate *candidate, const struct candidate *baseline) {
    return candidate->sample_count >= LEAST_SAMPLES && baseline->sample_count >= LEAST_SAMPLES;
}

static double least_gain_ns(const struct candidate *baseline) {
    return LEAST_GAIN * median(baseline, MEASURE_WALL);
}

static bool gains(const struct candidate *candidate, const struct candidate *baseline,
                  enum measure measure) {
    return median(baseline, measure) - median(candidate, measure) >= least_gain_ns(baseline) &&
           stands_below(candidate, baseline, measure);
}

static bool is_faster(const struct candidate *candidate, const struct candidate *baseline) {
    return noise_is_known(candidate, baseline) && gains(candidate, baseline, MEASURE_WALL);
}

/* Time paused decides only where wall time cannot: a larger heap may pause less and yet run no
 * faster, because it misses the cache and faults in more pages. */
static bool pauses_less(const struct candidate *candidate, const struct candidate *baseline) {
    double best_case = candidate_spread(baseline, MEASURE_WALL).most -
                       candidate_spread(candidate, MEASURE_WALL).least;
    bool gain_ruled_out =
        noise_is_known(candidate, baseline) &&
        (best_case < least_gain_ns(baseline) || stands_below(baseline, candidate, MEASURE_WALL));
    return !gain_ruled_out && gains(candidate, baseline, MEASURE_PAUSED);
}

static bool seems_faster(const struct candidate *candidate, const struct candidate *baseline) {
    return median(baseline, MEASURE_WALL) - median(candidate, MEASURE_WALL) >=
           least_gain_ns(baseline);
}

static bool pauses_less_and_seems_faster(const struct candidate *candidate,
                                         const struct candidate *baseline) {
    return pauses_less(candidate, baseline) && seems_faster(candidate, baseline);
}

static bool is_any(const struct candidate *candidate, const struct candidate *baseline) {
    (void)candidate, (void)baseline;
    return true;
}

static bool passes(const struct tuning *tuning, size_t index, test_fn *test) {
    const struct candidate *candidate = &tuning->candidates[index];
    return candidate->state == STATE_OK && candidate->sample_count > 0 &&
           test(candidate, &tuning->candidates[0]);
}

/* Of those that pass, and are as good as the best of them, the one that takes least memory. */
static const struct candidate *choose(const struct tuning *tuning, test_fn *test,
                                      enum measure measure) {
    double best = INFINITY;
    for (size_t i = 1; i < tuning->candidate_count; i++)
        if (passes(tuning, i, test))
            best = fmin(best, median(&tuning->candidates[i], measure));
    const struct candidate *chosen = NULL;
    for (size_t i = 1; i < tuning->candidate_count; i++) {
        const struct candidate *each = &tuning->candidates[i];
        if (passes(tuning, i, test) &&
            median(each, measure) <= best + least_gain_ns(&tuning->candidates[0]) &&
            (!chosen || median(each, MEASURE_RESIDENT) < median(chosen, MEASURE_RESIDENT)))
            chosen = each;
    }
    return chosen;
}

static enum verdict verdict_without_winner(const struct tuning *tuning) {
    const struct candidate *baseline = &tuning->candidates[0];
    if (tuning->interrupted || baseline->state != STATE_OK || baseline->sample_count == 0)
        return VERDICT_UNDECIDED;
    if (candidate_spread(baseline, MEASURE_RESIDENT).most > tuning->max_rss)
        return VERDICT_NOTHING_FITS;
    if (tuning->candidate_count == 1)
        return VERDICT_NOTHING_TO_GAIN;
    return choose(tuning, seems_faster, MEASURE_WALL) ? VERDICT_TOO_NOISY : VERDICT_BASELINE;
}

struct ranking rank(const struct tuning *tuning) {
    const struct candidate *baseline = &tuning->candidates[0], *best;
    if (baseline->state == STATE_OK && baseline->sample_count > 0) {
        if ((best = choose(tuning, is_faster, MEASURE_WALL)))
            return (struct ranking){VERDICT_FASTER, best};
        if (candidate_spread(baseline, MEASURE_RESIDENT).most > tuning->max_rss &&
            (best = choose(tuning, is_any, MEASURE_WALL)))
            return (struct ranking){VERDICT_FITS, best};
        if ((best = choose(tuning, pauses_less_and_seems_faster, MEASURE_PAUSED)) ||
            (best = choose(tuning, pauses_less, MEASURE_PAUSED)))
            return (struct ranking){VERDICT_PAUSES_LESS, best};
    }
    return (struct ranking){verdict_without_winner(tuning), baseline};
}
