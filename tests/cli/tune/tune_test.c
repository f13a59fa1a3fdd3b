/* `gctap tune` on real processes. A puppet's pauses are sleeps, which load can only lengthen, and
 * no test expects more of a time than that a pause takes longer than none. */
#include "command.h"

#include <jansson.h>
#include <signal.h>
#include <stdlib.h>

#define TUNE(...) run(LIST(FOREIGN), LIST(GCTAP_PATH, "tune", __VA_ARGS__))
#define NOTE_RUN "echo \"${GC_INITIAL_HEAP_SIZE:-${GC_FREE_SPACE_DIVISOR:-base}}\" >>runs; "
#define COLLECT "exec $PUPPET heap libgc pauses 25"
#define IF_SIZE(pattern, action) "case $GC_INITIAL_HEAP_SIZE in " pattern ") " action ";; esac; "

/* With 8 MiB of heap, the sizes tried are 32M, 128M, 16M and 64M, in that order. */
#define IMPROVES_AT_32M NOTE_RUN IF_SIZE("32M", "exec $PUPPET heap libgc") COLLECT

static json_t *result;

static void leave(void) {
    json_decref(result);
    scratch_leave();
}

TestSuite(tune, .init = launching_enter, .fini = leave);

static void parse(struct outcome outcome) {
    result = json_loads(outcome.out, 0, NULL);
    cr_assert(result, "status %d: %s%s", outcome.status, outcome.out, outcome.err);
}

static const char *field(const json_t *object, const char *key) {
    return kept(json_dumps(json_object_get(object, key), JSON_ENCODE_ANY | JSON_COMPACT));
}

static const json_t *candidate(size_t index) {
    return json_array_get(json_object_get(result, "candidates"), index);
}

static const char *best_env(void) {
    return field(json_object_get(result, "best"), "env");
}

static void assert_gone(const char *pid_file) {
    pid_t pid = (pid_t)strtol(read_file(pid_file), NULL, 10);
    cr_assert(pid > 0 && kill(pid, 0) != 0, "%s is still there", pid_file);
}

Test(tune, interleaves_within_the_budget_and_ends_with_the_line) {
    struct outcome outcome = TUNE("--runs", "11", "--", "sh", "-c", "echo noise;" IMPROVES_AT_32M);
    cr_assert(outcome.status == 0, "%s", outcome.err);
    cr_assert_str_eq(read_file("runs"),
                     "base\nbase\n32M\n128M\n32M\n128M\nbase\n128M\nbase\n32M\n");
    EXPECT_IN(outcome.err, "sh will run up to 11 times");
    EXPECT_IN(outcome.out, "wall    paused   longest    pauses  peak RSS");
    EXPECT_IN(outcome.out, "\n    GC_INITIAL_HEAP_SIZE=32M sh -c 'echo noise;");
    EXPECT_NOT_IN(outcome.out, "noise\n");
    assert_no_temporary_file();
}

Test(tune, counts_pauses_that_are_summed) {
    parse(run(LIST(FOREIGN, "GCTAP_MIN_PAUSE=1s"),
              LIST(GCTAP_PATH, "tune", "--json", "--runs", "3", "sh", "-c", (IMPROVES_AT_32M))));
    EXPECT_NUMBER(result, "baseline.pauses", 25);
    cr_expect_geq(number_at(result, "baseline.paused_ms"), 250);
    cr_expect_geq(number_at(result, "baseline.longest_pause_ms"), 10);
    cr_expect_lt(number_at(result, "baseline.longest_pause_ms"),
                 number_at(result, "baseline.paused_ms"));
}

Test(tune, json_names_the_best_and_adds_up_child_processes) {
    parse(
        TUNE("--json", "--runs", "3", "sh", "-c", "$PUPPET heap libgc pauses 1;" IMPROVES_AT_32M));
    cr_assert_str_eq(field(result, "schema"), "1");
    cr_assert_str_eq(best_env(), "{\"GC_INITIAL_HEAP_SIZE\":\"32M\"}");
    cr_assert_str_eq(field(result, "verdict"), "\"pauses-less\"");
    cr_assert_str_eq(field(json_object_get(result, "baseline"), "pauses"), "26");
    cr_assert_str_eq(field(candidate(0), "pauses"), "1");
}

Test(tune, a_program_that_hardly_pauses_runs_once) {
    parse(TUNE("--json", "sh", "-c", (NOTE_RUN "exec $PUPPET heap libgc")));
    cr_assert_str_eq(best_env(), "{}");
    cr_assert_str_eq(field(result, "verdict"), "\"nothing-to-gain\"");
    cr_assert_str_eq(read_file("runs"), "base\n");
}

Test(tune, a_failure_is_shown_and_not_repeated) {
    struct outcome outcome =
        TUNE("--runs", "10", "sh", "-c",
             NOTE_RUN IF_SIZE("32M", "printf 'first\\n\\033[2Jboom\\n' >&2; exit 9")
                 IF_SIZE("128M", "kill -KILL $$") COLLECT);
    cr_assert(outcome.status == 0);
    EXPECT_IN(outcome.out, "left out: failed with status 9: \\x1b[2Jboom");
    EXPECT_IN(outcome.out, "left out: killed by signal 9");
    EXPECT_IN(outcome.out, "Nothing beats the baseline.");
    cr_assert(count_of(read_file("runs"), "32M") == 1);
}

Test(tune, a_run_that_hangs_is_ended_with_its_children) {
    parse(TUNE("--json", "--runs", "3", "--timeout", "8s", "sh", "-c",
               IF_SIZE("32M", "sleep 500 & echo $! >child; wait") COLLECT));
    cr_assert_str_eq(field(candidate(0), "status"), "\"timed-out\"");
    cr_assert_str_eq(best_env(), "{}");
    assert_gone("child");
}

Test(tune, a_run_that_outgrows_the_limit_is_ended_and_left_out) {
    parse(TUNE("--json", "--runs", "3", "--max-rss", "200M", "sh", "-c",
               IF_SIZE("32M", "exec $PUPPET heap libgc touch 250 signals") COLLECT));
    cr_assert_str_eq(field(candidate(0), "status"), "\"over-max-rss\"");
    cr_assert_str_eq(best_env(), "{}");
}

Test(tune, a_child_that_outgrew_the_limit_counts_too) {
    parse(TUNE("--json", "--runs", "3", "--max-rss", "200M", "sh", "-c",
               IF_SIZE("32M", "$PUPPET heap libgc touch 250; exit") COLLECT));
    cr_assert_str_eq(field(candidate(0), "status"), "\"over-max-rss\"");
}

/* The puppets wait for a signal, so only tune can end these runs. */
Test(tune, a_descendant_that_outgrows_the_limit_is_ended_at_once) {
    parse(TUNE("--json", "--runs", "3", "--timeout", "100s", "--max-rss", "200M", "sh", "-c",
               IF_SIZE("32M", "(setsid $PUPPET touch 250 signals & echo $! >orphan); sleep 500")
                   COLLECT));
    cr_assert_str_eq(field(candidate(0), "status"), "\"over-max-rss\"");
    assert_gone("orphan");
}

Test(tune, the_limit_is_on_all_processes_together) {
    parse(TUNE("--json", "--runs", "3", "--timeout", "100s", "--max-rss", "200M", "sh", "-c",
               IF_SIZE("32M", "for n in 1 2 3; do $PUPPET touch 80 signals & done; wait") COLLECT));
    cr_assert_str_eq(field(candidate(0), "status"), "\"over-max-rss\"");
}

Test(tune, keeps_only_the_end_of_stderr) {
    const char *script = "head -c 30000000 /dev/zero >&2; du -sk $TMPDIR >size;"
                         "printf '\\nlast words\\n' >&2; exit 1";
    struct outcome outcome = TUNE("sh", "-c", script);
    EXPECT_IN(outcome.err, "failed with status 1: last words\n");
    cr_expect_lt(strtol(read_file("size"), NULL, 10), 1000);
}

Test(tune, tries_no_heap_that_ulimit_forbids) {
    if (SANITIZED)
        cr_skip_test("AddressSanitizer cannot start under ulimit -v");
    write_file("script", NOTE_RUN COLLECT);
    struct outcome outcome = shell("ulimit -v 60000; $GCTAP tune --runs 7 sh script");
    EXPECT_IN(outcome.out, "GC_INITIAL_HEAP_SIZE=32M");
    EXPECT_NOT_IN(read_file("runs"), "128M");
}

Test(tune, says_after_one_run_that_no_size_puts_off_explicit_collections) {
    parse(TUNE("--json", "env", "MCHEAP_MIN=48M", BEHAVIOURS("mcheap"), "collect-often"));
    EXPECT_NUMBER(result, "runs", 1);
    cr_expect_str_eq(string_at(result, "verdict"), "nothing-to-gain");
    EXPECT_IN(string_at(result, "obstacle"), "the program asks for");
}

Test(tune, an_interrupt_prints_what_is_known_and_leaves_nothing) {
    const char *script =
        IF_SIZE("128M", "setsid sh -c 'sleep 500 & echo $! >daemon'; echo $$ >main; exec sleep 500")
            IMPROVES_AT_32M;
    struct process process = process_start(
        LIST(FOREIGN), LIST(GCTAP_PATH, "tune", "--json", "--timeout", "200s", "sh", "-c", script));
    await_text("main", "\n");
    kill(process.pid, SIGINT);
    struct outcome outcome = process_wait(process);
    cr_assert(outcome.status == 128 + SIGINT);
    parse(outcome);
    cr_assert_str_eq(field(result, "interrupted"), "true");
    cr_assert_str_eq(best_env(), "{\"GC_INITIAL_HEAP_SIZE\":\"32M\"}");
    cr_assert_str_eq(field(candidate(1), "wall_ms"), "null");
    assert_gone("main");
    assert_gone("daemon");
    assert_no_temporary_file();
}

Test(tune, spares_a_child_that_it_did_not_start) {
    struct outcome outcome =
        shell_foreign("(sleep 500 & echo $! >sibling; exec $GCTAP tune $PUPPET heap "
                      "libgc); kill \"$(cat sibling)\"");
    cr_assert(outcome.status == 0, "%s", outcome.err);
}

Test(tune, every_run_reads_the_input_file_and_only_the_first_counts_live_objects) {
    write_file("input", "in\n");
    write_file("script", "echo $(cat) $GCTAP_LIVE >>seen;" COLLECT);
    shell_foreign("$GCTAP tune --runs 3 sh script <input");
    cr_assert_str_eq(read_file("seen"), "in exact\nin blocks\nin blocks\n");
}

Test(tune, draws_a_bar_on_a_terminal_only) {
    write_file("script", COLLECT);
    EXPECT_IN(shell_foreign("script -qec '$GCTAP tune --runs 3 sh script' /dev/null").out,
              "[############------------] 50%");
    EXPECT_NOT_IN(TUNE("--runs", "3", "sh", "script").err, "\r");
}

Test(tune, says_why_there_is_nothing_to_tune) {
    const struct {
        struct outcome outcome;
        const char *reason;
    } cases[] = {
        {TUNE("true"), "no known collector"},
        {TUNE("no-such-command"), "command not found"},
        {TUNE(PUPPET, "heap", "toy", "pauses", "1"), "settings to tune: libgc, mcheap"},
        {TUNE("sh", "-c", "echo usage >&2; exit 1"), "failed with status 1: usage"},
        {TUNE("sh", "-c", ("mkdir once && " COLLECT)), "cannot be repeated"},
        {TUNE("--runs", "2", "true"), "--runs takes a number from 3"},
        {TUNE("--max-rss", "lots", "true"), "--max-rss takes a size"},
        {TUNE("--timeout", "0", "true"), "--timeout takes a time"},
        {TUNE("--json"), "name the command"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        EXPECT_IN(cases[i].outcome.err, cases[i].reason);
        cr_assert(cases[i].outcome.status == 2, "%s", cases[i].reason);
    }
    assert_no_temporary_file();
}

#define GUILE "guile", "--no-auto-compile", "-c", "(do ((i 0 (+ i 1))) ((= i 300)) (iota 10000))"

static void assert_candidate_pauses_less_often(void) {
    cr_assert_str_eq(field(candidate(0), "status"), "\"ok\"");
    const json_t *baseline = json_object_get(result, "baseline");
    cr_assert(json_integer_value(json_object_get(candidate(0), "pauses")) * 2 <=
              json_integer_value(json_object_get(baseline, "pauses")));
}

Test(tune, a_larger_heap_takes_effect_in_guile) {
    parse(TUNE("--json", "--runs", "3", GUILE));
    EXPECT_IN(field(candidate(0), "env"), "GC_INITIAL_HEAP_SIZE");
    assert_candidate_pauses_less_often();
}

Test(tune, a_larger_heap_takes_effect_in_mcheap) {
    parse(TUNE("--json", "--runs", "3", EXAMPLE("binary-trees-mcheap"), "15"));
    EXPECT_IN(field(candidate(0), "env"), "MCHEAP_MIN");
    assert_candidate_pauses_less_often();
}

Test(tune, notices_a_program_that_overrides_the_setting) {
    struct outcome outcome = TUNE("--runs", "3", "env", "GC_INITIAL_HEAP_SIZE=2M", GUILE);
    EXPECT_IN(outcome.out, "left out: the program overrides GC_INITIAL_HEAP_SIZE");
    EXPECT_IN(outcome.out, "Nothing beats the baseline");
}

Test(tune, notices_a_setting_that_is_changed_after_start_up) {
    if (!file_exists(CLI_PROGRAM("libgc-shared")))
        cr_skip_test("there is no libgc");
    EXPECT_IN(TUNE("--runs", "19", CLI_PROGRAM("libgc-shared")).out,
              "left out: the program overrides GC_FREE_SPACE_DIVISOR with 7");
}
