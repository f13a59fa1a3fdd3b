/* The decisions of `gctap tune`, on figures that are given and not measured. */
#include "command.h"
#include "random.h"

#include "common/memory.h"
#include "tune/tuning.h"

#include <stdio.h>
#include <stdlib.h>

#define MS(...) ((const double[]){__VA_ARGS__, 0})

static struct candidate candidates[8];
static struct tuning tuning = {.max_rss = INFINITY, .candidates = candidates};

static struct candidate *measured(const double *wall_ms, double paused_ms, double resident_mib) {
    struct candidate *candidate = &candidates[tuning.candidate_count];
    *candidate = (struct candidate){
        .proposal = {.settings = {{"SIZE", {"1M"}}}, .setting_count = tuning.candidate_count++ > 0},
        .samples = kept(zeroed(8, sizeof(struct sample)))};
    for (; *wall_ms > 0; wall_ms++)
        candidate->samples[candidate->sample_count++] =
            (struct sample){.of = {[MEASURE_WALL] = *wall_ms * NS_PER_MS,
                                   [MEASURE_PAUSED] = paused_ms * NS_PER_MS,
                                   [MEASURE_RESIDENT] = resident_mib * MIB}};
    return candidate;
}

static void assert_ranking(enum verdict verdict, const struct candidate *best) {
    struct ranking ranking = rank(&tuning);
    cr_assert(ranking.verdict == verdict && ranking.best == best, "verdict %d for candidate %td",
              ranking.verdict, ranking.best - candidates);
}

Test(ranking, wall_time_outranks_time_paused) {
    measured(MS(100, 102, 101), 40, 10);
    measured(MS(90, 91, 92), 1, 20);
    assert_ranking(VERDICT_FASTER, measured(MS(70, 72, 71), 10, 80));
}

Test(ranking, a_tie_goes_to_less_memory) {
    measured(MS(100, 102, 101), 40, 10);
    measured(MS(70, 72, 71), 5, 500);
    assert_ranking(VERDICT_FASTER, measured(MS(71, 73, 72), 10, 40));
}

Test(ranking, one_slow_run_does_not_spoil_a_win) {
    measured(MS(100, 101, 102, 103, 110), 40, 10);
    assert_ranking(VERDICT_FASTER, measured(MS(70, 71, 72, 73, 101.5), 10, 40));
}

Test(ranking, noisy_wall_time_yields_to_time_paused) {
    measured(MS(100, 160, 130), 40, 10);
    measured(MS(90, 150, 110), 30, 20);
    measured(MS(95, 170, 150), 1, 400);
    assert_ranking(VERDICT_PAUSES_LESS, measured(MS(95, 170, 120), 5, 40));
}

Test(ranking, a_doubtful_gain_that_pauses_no_less_is_called_noise) {
    const struct candidate *baseline = measured(MS(100, 160, 130), 1, 400);
    measured(MS(90, 150, 110), 10, 20);
    assert_ranking(VERDICT_TOO_NOISY, baseline);
}

Test(ranking, more_runs_settle_a_gain_within_the_noise) {
    measured(MS(100, 104, 108, 112, 116, 120, 124, 128), 1, 400);
    assert_ranking(VERDICT_FASTER, measured(MS(87, 91, 95, 99, 103, 107, 111, 115), 10, 20));
}

Test(ranking, single_runs_cannot_decide_by_wall_time) {
    measured(MS(100), 40, 10);
    assert_ranking(VERDICT_PAUSES_LESS, measured(MS(70), 10, 40));
}

Test(ranking, pausing_less_is_no_gain_if_wall_time_says_otherwise) {
    const struct candidate *baseline = measured(MS(100, 100.5, 101), 40, 10);
    measured(MS(99.5, 100, 100.7), 5, 40);
    measured(MS(120, 140, 160), 1, 400);
    assert_ranking(VERDICT_BASELINE, baseline);
}

Test(ranking, a_candidate_that_was_left_out_cannot_win) {
    const struct candidate *baseline = measured(MS(100, 101, 102), 40, 10);
    for (enum state state = STATE_FAILED; state <= STATE_TOO_BIG; state++)
        measured(MS(1, 1, 1), 0, 1)->state = state;
    assert_ranking(VERDICT_BASELINE, baseline);
}

Test(ranking, a_baseline_over_the_limit_loses_to_a_slower_setting) {
    tuning.max_rss = 50 * MIB;
    assert_ranking(VERDICT_NOTHING_FITS, measured(MS(100, 101, 102), 40, 80));
    measured(MS(200, 201, 202), 140, 30);
    assert_ranking(VERDICT_FITS, measured(MS(150, 151, 152), 90, 45));
}

Test(ranking, noise_alone_seldom_wins) {
    uint64_t seed = 1;
    int wins = 0;
    for (int trial = 0; trial < 1000; trial++) {
        tuning.candidate_count = 0;
        for (int i = 0; i < 6; i++) {
            double wall_ms[6] = {0};
            for (int j = 0; j < 5; j++)
                wall_ms[j] = 100 + (double)random_below(&seed, 5000) / 100;
            measured(wall_ms, 40, 10);
        }
        wins += rank(&tuning).best != &candidates[0];
    }
    cr_assert(wins < 100, "%d of 1000", wins);
}

Test(ranking, the_line_to_paste_gives_a_shell_the_same_words) {
    const char *const *words = LIST("printf", "[%s]", "", "it's", "a b", "$HOME", "*", "~", "é",
                                    "a=b", "\"\\", "two\nlines'\\!", "\033[31m", "\xff");
    tuning.command = (char *const *)words;
    measured(MS(100, 101, 102), 40, 10);
    measured(MS(50, 51, 52), 4, 10);
    char *shown;
    size_t length;
    FILE *out = open_memstream(&shown, &length);
    show_text(out, &tuning);
    fclose(out);
    const char *line = strstr(kept(shown), "    SIZE=1M printf");
    cr_assert(line && count_of(line, "\n") == 1 && !strchr(line, '\033'), "%s", shown);
    cr_assert_str_eq(shell(line).out, run_ok(NULL, words).out);
}

static struct memory_limits limits = {NO_MEMORY_LIMIT, NO_MEMORY_LIMIT, NO_MEMORY_LIMIT};
static int64_t percent_paused[CAUSE_COUNT] = {[CAUSE_ALLOCATION] = 40};
static int64_t heap_limit = UNKNOWN, untouched_mib, live_mib = 3;
static const char *obstacle;

/* The titles of the candidates for a heap in a process that has 10 MiB more
 * resident and 100 MiB more mapped. Each cause has one pause, after so much allocation. */
static const char *derived(const char *collector, int64_t heap_mib, double allocated_mib,
                           double max_rss_mib) {
    struct heap *heap = heap_new();
    heap->collector = collector;
    heap->until_ns = 10000;
    heap->max_bytes = heap_limit;
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++) {
        struct pause pause = pause_unknown();
        pause.cause = (uint8_t)cause;
        pause.start_ns = 1000 * (int64_t)cause;
        pause.duration_ns = 10 * percent_paused[cause];
        pause_add_collection(&pause, COLLECTION_FULL);
        pause.heap_after = heap_mib << 20;
        pause.used_after = live_mib << 20;
        pause.allocated_bytes = (int64_t)(allocated_mib * MIB);
        if (pause.duration_ns > 0)
            APPEND(heap->pauses, heap->pause_count, pause);
    }
    struct tuning trial = {.max_rss = max_rss_mib * MIB, .limits = limits};
    struct sample first = {
        .of = {[MEASURE_WALL] = 1000,
               [MEASURE_RESIDENT] = (double)(heap_mib - untouched_mib + 10) * MIB},
        .mapped = (double)(heap_mib + 100) * MIB};
    struct log log = {.heaps = &heap, .heap_count = 1};
    if (tunable_heap(&log))
        candidates_derive(&trial, &log, &first);
    const char *titles = "";
    for (size_t i = 0; i < trial.candidate_count; i++)
        titles = text("%s%s;", titles, (char *)kept(candidate_title(&trial.candidates[i])));
    obstacle = trial.obstacle ? kept(trial.obstacle) : "";
    free(trial.candidates);
    heap_free(heap);
    return titles;
}

Test(candidates, are_multiples_of_the_heap_and_the_collectors_own_policy) {
    cr_assert_str_eq(derived("mcheap", 10, 5000, 1000),
                     "MCHEAP_MIN=48M;MCHEAP_MIN=192M;MCHEAP_MIN=24M;MCHEAP_MIN=96M;"
                     "MCHEAP_MODE=full;");
    cr_assert_str_empty(derived("other", 10, 5000, 1000));
}

Test(candidates, stop_at_a_heap_that_would_never_fill) {
    cr_assert_str_eq(derived("libgc", 10, 25, 1000),
                     "GC_INITIAL_HEAP_SIZE=48M;GC_INITIAL_HEAP_SIZE=24M;GC_FREE_SPACE_DIVISOR=1;");
}

Test(candidates, include_smaller_heaps_if_a_large_one_is_nearly_empty) {
    cr_assert_str_eq(derived("libgc", 384, 5000, 450),
                     "GC_INITIAL_HEAP_SIZE=24M;GC_INITIAL_HEAP_SIZE=96M;");
}

Test(candidates, judge_a_large_heap_by_the_part_that_was_touched) {
    percent_paused[CAUSE_ALLOCATION] = 1;
    untouched_mib = 650;
    cr_expect_str_eq(derived("libgc", 768, 5000, 2000),
                     "GC_INITIAL_HEAP_SIZE=8M;GC_INITIAL_HEAP_SIZE=32M;");
    live_mib = 37;
    cr_expect_str_empty(derived("libgc", 768, 5000, 2000));
}

Test(candidates, leave_room_for_the_rest_of_the_process) {
    cr_assert_str_eq(derived("libgc", 10, 5000, 50),
                     "GC_INITIAL_HEAP_SIZE=37M;GC_INITIAL_HEAP_SIZE=24M;GC_FREE_SPACE_DIVISOR=1;");
}

Test(candidates, shrink_a_heap_that_is_over_the_limit_but_not_below_what_is_live) {
    cr_assert_str_eq(derived("libgc", 10, 5000, 16),
                     "GC_INITIAL_HEAP_SIZE=5M GC_MAXIMUM_HEAP_SIZE=5M;"
                     "GC_INITIAL_HEAP_SIZE=4M GC_MAXIMUM_HEAP_SIZE=4M;"
                     "GC_FREE_SPACE_DIVISOR=6;GC_FREE_SPACE_DIVISOR=18;");
}

Test(candidates, stay_within_the_cgroup_and_ulimit) {
    const char *within_37_mib =
        "GC_INITIAL_HEAP_SIZE=37M;GC_INITIAL_HEAP_SIZE=24M;GC_FREE_SPACE_DIVISOR=1;";
    limits.cgroup = 56 << 20;
    cr_expect_str_eq(derived("libgc", 10, 5000, 1000), within_37_mib);
    limits = (struct memory_limits){140 << 20, NO_MEMORY_LIMIT, NO_MEMORY_LIMIT};
    cr_expect_str_eq(derived("libgc", 10, 5000, 1000), within_37_mib);
    limits = (struct memory_limits){NO_MEMORY_LIMIT, 111 << 20, NO_MEMORY_LIMIT};
    cr_expect_str_empty(derived("libgc", 10, 5000, 1000));
    EXPECT_IN(obstacle, "the limits on memory leave no setting");
}

Test(candidates, stay_within_the_collectors_own_limit) {
    heap_limit = 16 << 20;
    cr_expect_str_eq(derived("libgc", 10, 5000, 1000), "GC_INITIAL_HEAP_SIZE=16M;");
    cr_expect_str_eq(derived("mcheap", 10, 5000, 1000), "MCHEAP_MIN=16M;MCHEAP_MODE=full;");
}

Test(candidates, are_no_sizes_where_finalizers_force_the_pauses) {
    percent_paused[CAUSE_ALLOCATION] = 1;
    percent_paused[CAUSE_FINALIZERS] = 30;
    cr_expect_str_eq(derived("libgc", 10, 100, 1000), "GC_DONT_GC=1;");
    cr_expect_str_empty(derived("libgc", 10, 5000, 1000));
    EXPECT_IN(obstacle, "registering finalizers forces took 30.0% of the first run");
    percent_paused[CAUSE_ALLOCATION] = 5;
    cr_expect_str_eq(derived("libgc", 10, 100, 1000), "GC_DONT_GC=1;GC_INITIAL_HEAP_SIZE=48M;");
}

Test(candidates, are_none_where_the_program_asks_for_the_pauses) {
    percent_paused[CAUSE_ALLOCATION] = 0;
    percent_paused[CAUSE_EXPLICIT] = 30;
    cr_expect_str_empty(derived("libgc", 10, 100, 1000));
    cr_expect_str_empty(derived("mcheap", 10, 100, 1000));
    EXPECT_IN(obstacle, "the program asks for");
}

static char *spell_out(const struct proposal *proposal) {
    return strdup(text("set_size('%s')", proposal->settings[0].value.text));
}

Test(ranking, a_collector_may_give_the_result_as_code) {
    tuning.collector = &(const struct collector){.code_to_paste = spell_out};
    measured(MS(100, 101, 102), 40, 10);
    measured(MS(50, 51, 52), 4, 10)->proposal.caution = "Mind the gap.";
    char *shown;
    size_t length;
    FILE *out = open_memstream(&shown, &length);
    show_text(out, &tuning);
    fclose(out);
    cr_assert(ends_with(kept(shown), "Mind the gap.\n\n    set_size('1M')\n"), "%s", shown);
}

Test(ranking, many_variables_go_under_their_row) {
    tuning.command = (char *const *)LIST("true");
    measured(MS(100, 101, 102), 40, 10);
    struct proposal *proposal = &measured(MS(50, 51, 52), 4, 10)->proposal;
    while (proposal->setting_count < 4)
        proposal->settings[proposal->setting_count++] = assign_number("A_RATHER_LONG_NAME", 7, "");
    char *shown;
    size_t length;
    FILE *out = open_memstream(&shown, &length);
    show_text(out, &tuning);
    fclose(out);
    cr_expect_lt(strcspn(kept(shown), "\n"), 80);
    EXPECT_IN(shown, "%\n  A_RATHER_LONG_NAME=7 A_RATHER_LONG_NAME=7 A_RATHER_LONG_NAME=7\n");
}
