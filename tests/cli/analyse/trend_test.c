/* The verdict on live data, for many random runs of each kind. */
#include "random.h"

#include "analyse/live_trend.h"

#include <criterion/criterion.h>
#include <stdlib.h>

/* The runs last too long for any rise to be put down to building. */
enum { RUNS = 2000, SECONDS_APART = 10 };

static uint64_t seed = 1;

static double between(double least, double most) {
    return least + (most - least) * (double)(random_next(&seed) >> 11) * 0x1p-53;
}

/* Live data is 1 at first, and these are added to it. */
struct run {
    size_t collections;
    double noise, tooth, teeth;
    double warm_up, warm_until;
    double cache, cache_speed;
    double leak; /* over the whole run */
};

static struct run random_run(void) {
    struct run run = {.collections = (size_t)exp(between(log(20), log(1000))),
                      .warm_until = between(0.05, 0.45),
                      .cache_speed = between(3, 10)};
    /* Teeth that come about once a collection would look like one slow tooth, to anyone. */
    run.teeth = between(8, fmin(40, (double)run.collections / 2));
    run.noise = between(0, 1) < 0.7 ? between(0, 0.2) : 0;
    run.tooth = between(0, 1) < 0.4 ? between(0, 1) : 0;
    run.warm_up = between(0, 1) < 0.5 ? between(0, 5) : 0;
    return run;
}

static struct live_trend verdict_on(struct run run) {
    struct heap heap = {.pause_count = run.collections, .collector = "toy"};
    heap.pauses = calloc(run.collections, sizeof *heap.pauses);
    cr_assert_not_null(heap.pauses);
    for (size_t i = 0; i < run.collections; i++) {
        double done = (double)(i + 1) / (double)run.collections;
        double size = 1 + between(0, run.noise) + run.tooth * fmod(run.teeth * done, 1) +
                      run.warm_up * fmin(1, done / run.warm_until) +
                      run.cache * (1 - exp(-run.cache_speed * done)) + run.leak * done;
        struct pause *pause = &heap.pauses[i];
        *pause = pause_unknown();
        pause_add_collection(pause, COLLECTION_FULL);
        pause->start_ns = heap.until_ns = (int64_t)i * SECONDS_APART * NS_PER_SECOND;
        pause->duration_ns = NS_PER_MS;
        pause->allocated_bytes = (int64_t)(32 * MIB);
        pause->used_after = (int64_t)(size * 10 * MIB);
    }
    struct live_trend live = live_trend_of(&heap);
    free(heap.pauses);
    return live;
}

static int leaks_among(struct run (*make)(void)) {
    int leaks = 0;
    for (int i = 0; i < RUNS; i++) {
        struct live_trend live = verdict_on(make());
        leaks += is_leaking(&live);
    }
    return leaks;
}

static struct run with_a_cache(void) {
    struct run run = random_run();
    run.cache = between(0.1, 5);
    return run;
}

/* In the second half it adds eight times what the run falls by itself. */
static struct run with_a_leak(void) {
    struct run run = random_run();
    run.leak = 16 * (run.noise + run.tooth) + 0.3 * (1 + run.warm_up);
    return run;
}

Test(trend, noise_teeth_and_warm_up_are_no_leak) {
    int leaks = leaks_among(random_run);
    cr_expect_eq(leaks, 0, "%d", leaks);
}

/* Under enough noise a curve and a line are alike, so these two bound how often the verdict errs.
 */
Test(trend, a_cache_that_fills_is_seldom_taken_for_a_leak) {
    int leaks = leaks_among(with_a_cache);
    cr_expect_leq(leaks, RUNS / 100, "%d", leaks);
}

Test(trend, a_leak_that_outgrows_the_noise_is_found) {
    int leaks = leaks_among(with_a_leak);
    cr_expect_geq(leaks, RUNS - RUNS / 100, "%d", leaks);
}

Test(trend, such_a_leak_is_never_called_level) {
    for (int i = 0; i < RUNS; i++)
        cr_assert_geq(verdict_on(with_a_leak()).trend.course, COURSE_UNSETTLED, "run %d", i);
}

/* Live data rises at each of 20 collections in 20 ms, and then the program runs on without any. */
static enum course course_after_silence(int64_t silence_ns) {
    struct pause pauses[20];
    struct heap heap = {.pauses = pauses, .pause_count = 20, .collector = "toy"};
    for (int64_t i = 0; i < 20; i++) {
        pauses[i] = pause_unknown();
        pause_add_collection(&pauses[i], COLLECTION_FULL);
        pauses[i].start_ns = i * NS_PER_MS;
        pauses[i].duration_ns = NS_PER_US;
        pauses[i].allocated_bytes = (int64_t)(32 * MIB);
        pauses[i].used_after = (10 + i) * (int64_t)MIB;
    }
    heap.until_ns = pauses[19].start_ns + silence_ns;
    return live_trend_of(&heap).trend.course;
}

Test(trend, a_silence_ends_growth_only_if_a_busy_machine_cannot_explain_it) {
    cr_expect_eq(course_after_silence(900 * NS_PER_MS), COURSE_GROWING);
    cr_expect_neq(course_after_silence(1100 * NS_PER_MS), COURSE_GROWING);
}
