/* The benchmarks' statistics, on seeded noise whose true ratio is known. */
#include "random.h"
#include "statistics.h"

#include <criterion/criterion.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { TRIALS = 1000 };

typedef struct estimate estimator(const struct samples *ours, const struct samples *theirs);
static estimator *const estimators[] = {least_ratio, median_ratio};

struct machine {
    uint64_t random;
    bool is_slow;
};

static double uniform(struct machine *machine) {
    return (double)(random_next(&machine->random) >> 11) * 0x1p-53;
}

/* Each kind of noise gives the factor by which the next run is slowed. */
static double spread_60_percent(struct machine *machine) {
    return 1 + 6.0 / 7 * uniform(machine); /* a range of 6/7 about a median of 10/7 */
}

static double spells_at_half_speed(struct machine *machine) {
    machine->is_slow ^= uniform(machine) < 0.1;
    return (machine->is_slow ? 2 : 1) * (1 + 0.1 * uniform(machine));
}

static double rare_stalls(struct machine *machine) {
    return pow(1 - uniform(machine), -0.5);
}

typedef double noise(struct machine *machine);
static noise *const noises[] = {spread_60_percent, spells_at_half_speed, rare_stalls};

struct trial {
    struct machine machine;
    noise *slowing;
    double ratio;
    struct samples ours, theirs;
};

static struct trial trial_of(uint64_t seed, noise *slowing, double ratio) {
    return (struct trial){{seed, seed % 2}, slowing, .ratio = ratio};
}

static void run_rounds(struct trial *trial, size_t rounds) {
    for (size_t round = trial->ours.count; round < rounds; round++) {
        double first = trial->slowing(&trial->machine), second = trial->slowing(&trial->machine);
        trial->ours.values[round] = trial->ratio * (round % 2 ? second : first);
        trial->theirs.values[round] = round % 2 ? first : second;
    }
    trial->ours.count = trial->theirs.count = rounds;
}

/* Counts the verdicts on a limit of 1, from trials that each stop at their first one. */
static void count_verdicts(estimator *estimate, noise *slowing, double ratio, size_t most_rounds,
                           size_t counts[3]) {
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        struct trial trial = trial_of(seed, slowing, ratio);
        enum verdict verdict = UNDECIDED;
        for (size_t rounds = 1; rounds <= most_rounds && verdict == UNDECIDED; rounds++) {
            run_rounds(&trial, rounds);
            if (is_time_to_look(rounds))
                verdict = verdict_on(estimate(&trial.ours, &trial.theirs), 1);
        }
        counts[verdict]++;
    }
}

Test(statistics, intervals_hold_the_true_ratio) {
    static const size_t rounds[] = {7, 8, 13, 32, 100};
    for (size_t kind = 0; kind < COUNT(noises) * COUNT(estimators); kind++) {
        for (size_t r = 0; r < COUNT(rounds); r++) {
            size_t held = 0;
            for (uint64_t seed = 0; seed < TRIALS; seed++) {
                struct trial trial = trial_of(seed, noises[kind / 2], 0.6);
                run_rounds(&trial, rounds[r]);
                struct estimate found = estimators[kind % 2](&trial.ours, &trial.theirs);
                cr_assert(isfinite(found.low) && isfinite(found.high));
                held += found.low <= 0.6 && 0.6 <= found.high;
            }
            /* 98.4% is promised, and a thousand trials can fall a little short by chance. */
            cr_expect_geq(held, 970, "kind %zu, %zu rounds: %zu", kind, rounds[r], held);
        }
    }
}

Test(statistics, repeated_looks_seldom_give_a_false_verdict) {
    for (size_t kind = 0; kind < COUNT(noises) * COUNT(estimators); kind++) {
        size_t counts[3] = {0};
        count_verdicts(estimators[kind % 2], noises[kind / 2], 1, MOST_SAMPLES, counts);
        cr_expect(counts[MET] < TRIALS / 20 && counts[MISSED] < TRIALS / 20,
                  "kind %zu: %zu met, %zu missed", kind, counts[MET], counts[MISSED]);
    }
}

Test(statistics, a_small_effect_under_a_wide_spread_is_undecided) {
    for (size_t e = 0; e < COUNT(estimators); e++) {
        size_t counts[3] = {0};
        count_verdicts(estimators[e], spread_60_percent, 1.02, 32, counts);
        cr_expect(counts[UNDECIDED] >= 930 && counts[MET] <= 15, "%zu undecided, %zu met",
                  counts[UNDECIDED], counts[MET]);
    }
}

Test(statistics, a_large_effect_is_decided) {
    for (size_t kind = 0; kind < COUNT(noises) * COUNT(estimators); kind++) {
        size_t faster[3] = {0}, slower[3] = {0};
        count_verdicts(estimators[kind % 2], noises[kind / 2], 1 / 1.5, 64, faster);
        count_verdicts(estimators[kind % 2], noises[kind / 2], 1.5, 64, slower);
        cr_expect(faster[MET] >= 950 && slower[MISSED] >= 950, "kind %zu: %zu, %zu", kind,
                  faster[MET], slower[MISSED]);
    }
}

Test(statistics, too_few_rounds_give_no_verdict) {
    const struct samples ours = {6, {1, 1, 1, 1, 1, 1}}, theirs = {6, {9, 9, 9, 9, 9, 9}};
    for (size_t e = 0; e < COUNT(estimators); e++) {
        cr_expect_eq(verdict_on(estimators[e](&ours, &theirs), 1), UNDECIDED);
        cr_expect_eq(verdict_on(estimators[e](&ours, &(struct samples){0}), 1), UNDECIDED);
    }
}

Test(statistics, summaries) {
    const struct samples three = {3, {9, 1, 4}};
    cr_expect_eq(samples_least(&three), 1);
    cr_expect_eq(samples_median(&three), 4);
    cr_expect_eq(samples_median(&(struct samples){4, {9, 1, 4, 2}}), 3);
    cr_expect_eq(samples_spread(&three), 2);
    cr_expect(isnan(samples_median(&(struct samples){0})));
    struct estimate steady = steady_ratio(&three, &(struct samples){2, {1, 3}});
    cr_expect(steady.value == 2 && steady.low == 1.0 / 3 && steady.high == 9);
}

Test(statistics, comparisons_pair_the_rounds) {
    /* The medians of the shared rounds are 6 and 6. */
    const struct samples ours = {4, {1, 10, 6, 0.1}}, theirs = {3, {2, 20, 6}};
    cr_expect_eq(median_ratio(&ours, &theirs).value, 0.5);
    cr_expect_eq(least_ratio(&ours, &theirs).value, 0.5);
    struct samples added = samples_less(&ours, &theirs);
    cr_expect_eq(median_of(&added).value, -1);
}

Test(statistics, a_yardstick_lost_in_noise_widens_the_interval) {
    struct samples ours = {8, {1, 1, 1, 1, 1, 1, 1, 1}}, theirs = {8, {4, 4, 4, 4, 4, 4, 4, 4}};
    cr_expect_eq(verdict_on(median_ratio(&ours, &theirs), 0.5), MET);
    theirs.values[3] = -1;
    cr_expect_eq(verdict_on(median_ratio(&ours, &theirs), 0.5), UNDECIDED);
}
