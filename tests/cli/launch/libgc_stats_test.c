/* `run` and `tune` with --libgc-stats, on a program that is fully static and stripped. */
#include "command.h"

#define STATIC BEHAVIOURS("static")
#define RUN(...) GCTAP("run", "--libgc-stats", __VA_ARGS__)

static void enter(void) {
    launching_enter();
    if (!file_exists(STATIC))
        cr_skip_test("there is no libgc.a");
}

TestSuite(run_with_stats, .init = enter, .fini = scratch_leave);

Test(run_with_stats, is_suggested_and_never_assumed) {
    struct outcome outcome = GCTAP_OK("run", STATIC, "collect-rarely");
    EXPECT_IN(outcome.err, "statically linked");
    EXPECT_IN(outcome.err, "--libgc-stats");
    EXPECT_NOT_IN(outcome.err, "pauses");
    EXPECT_IN(GCTAP("tune", STATIC, "collect-rarely").err, "--libgc-stats");
    EXPECT_IN(GCTAP_OK("run", CLI_PROGRAM("libgc-static")).err, "--libgc-stats");
    EXPECT_NOT_IN(GCTAP_OK("run", CLI_PROGRAM("puppet-static")).err, "--libgc-stats");
}

Test(run_with_stats, sums_up_and_keeps_the_text_out_of_the_programs_streams) {
    struct outcome outcome = RUN(STATIC, "collect-rarely");
    cr_expect(outcome.status == 0 && !*outcome.out);
    EXPECT_IN(outcome.err, "of the time), longest");
    EXPECT_NOT_IN(outcome.err, "Marking");
    assert_no_temporary_file();
}

Test(run_with_stats, a_kept_log_replaces_the_last_and_knows_the_time_of_the_run) {
    for (int i = 0; i < 2; i++)
        EXPECT_IN(RUN("--log", "100%.txt", STATIC, "collect-rarely").err, "100%.txt");
    json_t *report = REPORT("100%.txt");
    cr_expect_eq(json_array_size(at(report, "heaps")), 1);
    EXPECT_NUMBER(report, "heaps.0.pauses", count_of(read_file("100%.txt"), "Complete collection"));
    cr_expect_gt(number_at(report, "heaps.0.elapsed_ms"),
                 number_at(report, "heaps.0.pause_ms.total"));
    EXPECT_NULL(report, "heaps.0.mmu_percent.1ms");
}

Test(run_with_stats, each_child_of_a_script_is_a_run_of_unknown_length) {
    RUN("--log", "stats", "sh", "-c", "cd /; \"$0\" collect-rarely; \"$0\" collect-rarely", STATIC);
    cr_expect_eq(json_array_size(at(REPORT("stats"), "heaps")), 2);
    RUN("--log", "stats", "sh", "-c", "\"$0\" collect-rarely", STATIC);
    EXPECT_NULL(REPORT("stats"), "heaps.0.paused_percent");
}

Test(run_with_stats, spares_a_file_that_is_no_log) {
    write_file("notes", "my notes\n");
    struct outcome outcome = RUN("--log", "notes", STATIC, "collect-rarely");
    cr_expect_eq(outcome.status, 2);
    cr_expect_str_eq(read_file("notes"), "my notes\n");
    cr_expect_eq(RUN("--log", "stdout", STATIC, "collect-rarely").status, 2);
    EXPECT_IN(RUN("--log", "stderr", STATIC, "collect-rarely").err, "Marking for collection #1 ");
}

Test(run_with_stats, gates_judge_it) {
    cr_expect_eq(RUN("--fail-if", "finding=live-set-growing", STATIC, "leak").status, 1);
    cr_expect_eq(
        RUN("--fail-if", "live>1G", "--fail-if", "paused>100%", STATIC, "collect-rarely").status,
        0);
    cr_expect_eq(RUN("--fail-if", "explicit>0", STATIC, "collect-rarely").status, 2);
    struct outcome silent = RUN("--fail-if", "live>1G", "true");
    cr_expect_eq(silent.status, 2);
    EXPECT_IN(silent.err, "no libgc wrote statistics");
}

Test(run_with_stats, tune_tries_a_larger_heap) {
    json_t *result =
        parse_json(GCTAP_OK("tune", "--libgc-stats", "--json", "--runs", "3", STATIC, "small").out);
    cr_expect_gt(number_at(result, "baseline.pauses"),
                 4 * number_at(result, "candidates.0.pauses"));
}
