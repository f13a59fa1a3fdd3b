/* --fail-if and --ignore in run and compare, and which files a gate takes for a run's. */
#include "command.h"
#include "invent.h"

#include <signal.h>

TestSuite(gates, .init = launching_enter, .fini = scratch_leave);

#define RUN(...) run(LIST(FOREIGN), LIST(GCTAP_PATH, "run", __VA_ARGS__))
#define TWO_PROCESSES(first, second) \
    "sh -c '$PUPPET heap toy pauses " #first "; $PUPPET heap toy pauses " #second "; true'"
#define EXPLICIT "explicit-collections"

static void expect_outcome(struct outcome outcome, int status, const char *said) {
    cr_expect_eq(outcome.status, status, "status %d, not %d, for \"%s\": %s", outcome.status,
                 status, said, outcome.err);
    EXPECT_IN(outcome.err, said);
}

static void expect_script(const char *script, int status, const char *said) {
    expect_outcome(shell_foreign(script), status, said);
}

Test(gates, run_judges_the_command_and_every_child) {
    expect_script("$GCTAP run --fail-if 'pauses>3' " TWO_PROCESSES(1, 3), 0, "4 pauses");
    expect_script("$GCTAP run --fail-if 'pauses>2' " TWO_PROCESSES(1, 3), 1,
                  "pauses is 3 for puppet");
    expect_script("$GCTAP run --fail-if 'promoted>1M' " TWO_PROCESSES(1, 1), 2,
                  "does not give promoted");
    assert_no_temporary_file();
}

Test(gates, run_cannot_pass_with_nothing_to_judge) {
    expect_outcome(RUN("--fail-if", "max>1s", "true"), 2, "nothing was hooked");
    expect_outcome(RUN("--fail-if", "finding=any", "true"), 2, "cannot be checked");
    expect_outcome(RUN("--fail-if", "max>1s", "--log", "stderr", "touch", "ran"), 2, "read back");
    expect_outcome(RUN("--fail-if", "max>+1s", "touch", "ran"), 2, "for 'gctap compare'");
    cr_expect_not(file_exists("ran"));
}

Test(gates, a_command_that_fails_keeps_its_status) {
    expect_outcome(RUN("--fail-if", "pauses>0", "sh", "-c", "$PUPPET heap toy pauses 1; exit 7"), 7,
                   "holds");
    expect_outcome(RUN("--fail-if", "pauses>0", "sh", "-c", "exit 7"), 7, "nothing was hooked");
    expect_outcome(RUN("--fail-if", "pauses>0", "sh", "-c", "kill $$"), 128 + SIGTERM, "");
    expect_outcome(RUN("--fail-if", "pauses>0", "no-such-command"), 127, "not found");
}

static void record_finding(void) {
    record("bad", NULL, LIST(BEHAVIOURS("mcheap"), "collect-often"));
    write_file("good", invent_log((struct invented){0}, 1, 2));
    EXPECT_IN(finding_ids(REPORT("bad")), EXPLICIT);
}

Test(gates, a_finding_fails_a_gate_unless_it_is_ignored) {
    record_finding();
    expect_outcome(GCTAP("report", "--fail-if", ("finding=" EXPLICIT), "bad"), 1,
                   EXPLICIT " was found");
    expect_outcome(GCTAP("report", "--fail-if", "finding=out-of-memory", "bad"), 0, "");
    for (const char *const *gate = LIST("finding=any", "findings>0"); *gate; gate++) {
        expect_outcome(GCTAP("report", "--fail-if", *gate, "bad"), 1, "holds");
        expect_outcome(GCTAP("report", "--fail-if", *gate, "--ignore", EXPLICIT, "bad"), 0,
                       "ignoring");
    }
    const char *program = BEHAVIOURS("mcheap");
    expect_outcome(RUN("--fail-if", ("finding = " EXPLICIT), program, "collect-often"), 1, "holds");
    struct outcome outcome =
        RUN("--fail-if", "finding=any", "--ignore", EXPLICIT, program, "collect-often");
    expect_outcome(outcome, 0, "ignoring");
    EXPECT_NOT_IN(outcome.err, EXPLICIT ":");
}

Test(gates, an_ignored_finding_is_in_no_output) {
    record_finding();
    for (const char *const *command = LIST("report", "report --json", "export --to openmetrics",
                                           "compare good", "compare --json good");
         *command; command++) {
        EXPECT_IN(shell(text("$GCTAP %s bad", *command)).out, EXPLICIT);
        EXPECT_NOT_IN(shell(text("$GCTAP %s bad --ignore " EXPLICIT, *command)).out, EXPLICIT);
    }
}

Test(gates, a_mistake_in_a_findings_id_is_no_pass) {
    write_file("log", invent_log((struct invented){0}, 1, 2));
    expect_outcome(GCTAP("report", "--fail-if", "finding=leak", "log"), 2, "live-set-growing");
    expect_outcome(GCTAP("report", "--ignore", "leak", "log"), 2, "no finding 'leak'");
    expect_outcome(GCTAP("report", "--fail-if", "finding!=any", "log"), 2, "write finding=ID");
    expect_outcome(GCTAP("report", "--fail-if", ("finding=" EXPLICIT), "--ignore", EXPLICIT, "log"),
                   2, "could never hold");
}

Test(gates, compare_fails_on_a_finding_only_if_it_came) {
    record_finding();
    for (const char *const *gate = LIST("finding=any", "finding=" EXPLICIT); *gate; gate++) {
        expect_outcome(GCTAP("compare", "--fail-if", *gate, "good", "bad"), 1, EXPLICIT " came");
        expect_outcome(GCTAP("compare", "--fail-if", *gate, "bad", "bad"), 0, "");
        expect_outcome(GCTAP("compare", "--fail-if", *gate, "bad", "good"), 0, "");
    }
}

Test(gates, compare_sees_a_finding_that_came_in_a_heap_that_it_does_not_show) {
    const char *busy = invent_log((struct invented){.pid = 200, .pause_us = 60000000}, 1, 1);
    struct invented cramped = {.pause_us = 3300, .allocated = 1 << 20};
    write_file("old", text("%s%s", busy, invent_log((struct invented){0}, 1, 2)));
    write_file("new", text("%s%s", busy, invent_log(cramped, 1, 200)));
    const char *id = "heap-too-small";
    expect_outcome(GCTAP("compare", "--fail-if", "finding=any", "old", "new"), 1,
                   text("%s came", id));
    expect_outcome(GCTAP("compare", "--fail-if", "finding=any", "new", "new"), 0, "");
    expect_outcome(GCTAP("compare", "--fail-if", "finding=any", "--ignore", id, "old", "new"), 0,
                   "");
}

Test(gates, a_pass_says_how_many_heaps_lack_the_figure) {
    write_file("counted", invent_log((struct invented){0}, 1, 2));
    write_file("uncounted", invent_log((struct invented){.pid = 200}, 1, 0));
    expect_outcome(GCTAP("report", "--fail-if", "live>1G", "counted", "uncounted"), 0,
                   "was not checked for 1 heap whose log does not give live");
    EXPECT_NOT_IN(GCTAP_OK("report", "--fail-if", "max>1s", "counted", "uncounted").err,
                  "not checked");
}

Test(gates, compare_takes_relative_and_absolute_changes) {
    /* Live data goes from 1 to 1.25 MiB, and each pause from 1 to 3 ms of every 10. */
    write_file("old", invent_log((struct invented){.live = 1 << 20, .pause_us = 1000}, 1, 10));
    write_file("new", invent_log((struct invented){.live = 5 << 18, .pause_us = 3000}, 1, 10));
    static const struct {
        const char *condition;
        int status;
    } cases[] = {
        {"live>+24%", 1},    {"live>+25%", 0},    {"live>=+25%", 1},    {"live<-1%", 0},
        {"live>+255K", 1},   {"live>+256K", 0},   {"p99 > +1.9ms", 1},  {"p99>+2ms", 0},
        {"paused>+19pt", 1}, {"paused>+20pt", 0}, {"paused>+150%", 1},  {"pauses!=+0", 0},
        {"live>1.2M", 1},    {"live>1.3M", 0},    {"phase.mark>+0", 0}, {"promoted>+1%", 2},
        {"live>10%", 2},     {"paused>+3", 2},    {"p99>+2", 2},        {"live>+", 2},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct outcome outcome = GCTAP("compare", "--fail-if", cases[i].condition, "old", "new");
        expect_outcome(outcome, cases[i].status, cases[i].status ? cases[i].condition : "");
    }
    expect_outcome(GCTAP("compare", "--json", "--fail-if", "live<-19%", "new", "old"), 1,
                   "live went from 1.25 MiB to 1.00 MiB (-20.0%)");
}

Test(gates, compare_takes_a_rise_from_nothing_as_beyond_any_share) {
    write_file("none", invent_log((struct invented){0}, 1, 0));
    write_file("some", invent_log((struct invented){0}, 1, 2));
    expect_outcome(GCTAP("compare", "--fail-if", "max>+1000%", "none", "some"), 1, "went from");
    expect_outcome(GCTAP("compare", "--fail-if", "max>+1%", "some", "none"), 0, "");
}

Test(gates, compare_draws_nothing_from_an_upper_bound_beside_a_count) {
    write_file("count", invent_log((struct invented){0}, 1, 2));
    write_file("bound",
               invent_log((struct invented){.extra = "<accuracy after=\"upper-bound\" />"}, 1, 2));
    expect_outcome(GCTAP("compare", "--fail-if", "live>+1%", "bound", "count"), 2, "upper bound");
}

Test(gates, a_change_that_rests_on_an_estimate_is_marked) {
    write_file("exact", invent_log((struct invented){.live = 1 << 20}, 1, 2));
    struct invented rough = {.live = 3 << 19, .extra = "<accuracy after=\"estimate\" />"};
    write_file("rough", invent_log(rough, 1, 2));
    struct outcome outcome = GCTAP("compare", "--fail-if", "live>+1%", "exact", "rough");
    expect_outcome(outcome, 1, "to ~1.50 MiB (~+50.0%)");
    EXPECT_IN(outcome.out, "~1.50 MiB    ~+512 KiB   ~+50.0%\n");
    EXPECT_IN(outcome.out, " 2           +0     +0.0%\n");
    json_t *changes =
        at(parse_json(GCTAP_OK("compare", "--json", "rough", "exact").out), "changes");
    cr_expect_str_eq(string_at(changes, "live.accuracy"), "estimate");
    cr_expect_str_eq(string_at(changes, "pauses.accuracy"), "exact");
    EXPECT_NULL(changes, "promoted.accuracy");
}

Test(gates, a_pass_on_part_of_a_run_says_so) {
    expect_script(
        "GCTAP_ROTATE=2,1 $GCTAP run --log g.xml --fail-if 'max>1h' $PUPPET heap toy pauses 4", 0,
        "lacks part of the run");
    expect_script("GCTAP_ROTATE=2,1 $GCTAP run --log h.xml $PUPPET heap toy pauses 9", 0,
                  "what rotation has left of 9 pauses");
}

Test(gates, so_does_a_pass_that_could_not_have_seen_a_leak) {
    write_file("short", invent_log((struct invented){0}, 1, 2));
    write_file("long", invent_log((struct invented){0}, 1, 50));
    write_file("other", invent_log((struct invented){.pid = 200}, 1, 50));
    for (const char *const *gate = LIST("finding=live-set-growing", "finding=any", "findings>0");
         *gate; gate++) {
        expect_outcome(GCTAP("report", "--fail-if", *gate, "short"), 0, "too short to show a leak");
        expect_outcome(GCTAP("report", "--fail-if", *gate, "short", "other"), 0,
                       "in 1 of the 2 heaps");
        EXPECT_NOT_IN(GCTAP_OK("report", "--fail-if", *gate, "long").err, "too short");
    }
    EXPECT_NOT_IN(
        GCTAP_OK("report", "--fail-if", "finding=any", "--ignore", "live-set-growing", "short").err,
        "too short");
}

#define GATE "$GCTAP report --fail-if 'pauses>2' "

Test(gates, an_earlier_log_is_not_judged_for_a_run_that_logged_nothing) {
    expect_script("$GCTAP run --log g.xml " TWO_PROCESSES(1, 1) " && " GATE "g.xml*", 0, "");
    expect_script("$GCTAP run --log g.xml true", 0, "is an earlier run's");
    expect_script(GATE "g.xml", 2, "nothing has been logged");
    expect_script(GATE "g.xml*", 2, "every heap is of an earlier run");
    expect_script(GATE "--heap 1 g.xml.*", 2, "every heap is of an earlier run");
    expect_script("cp g.xml.* kept.xml; " GATE "kept.xml", 0, "");
    expect_script("$GCTAP compare --fail-if 'max>+1s' kept.xml g.xml", 2,
                  "nothing has been logged");
}

Test(gates, nor_is_an_earlier_rotated_set) {
    const char *rotating = "GCTAP_ROTATE=9,2 $GCTAP run --log g.xml";
    expect_script(text("%s $PUPPET heap toy pauses 1 && " GATE "g.xml.*", rotating), 0, "");
    expect_script(text("%s true; " GATE "g.xml.*", rotating), 2, "earlier run");
    expect_script(text("%s $PUPPET heap toy pauses 3; " GATE "g.xml.*", rotating), 1,
                  "1 of these 2 heaps");
    cr_expect(file_exists("g.xml.001") && !file_exists("g.xml"));
}

Test(gates, compare_takes_the_latest_run_of_a_rotated_set) {
    const char *rotating = "GCTAP_ROTATE=9,9 $GCTAP run --log g.xml $PUPPET heap toy pauses";
    expect_script(text("%s 8 && cp g.xml.001 old.log && %s 1", rotating, rotating), 0, "");
    expect_script("cat g.xml.* | $GCTAP compare --fail-if 'pauses<-1' old.log -", 1,
                  "pauses went from 8 to 1");
}

Test(gates, an_earlier_runs_child_cannot_fail_this_runs_gate) {
    expect_script("$GCTAP run --log g.xml " TWO_PROCESSES(1, 3) "; " GATE "g.xml*", 1, "holds");
    record("g.xml", NULL, LIST(PUPPET, "heap", "toy", "pauses", "1"));
    expect_script(GATE "g.xml*", 0, "passes over them");
    expect_script(GATE "--heap 1 g.xml*", 1, "earlier run's log");
}

Test(gates, runs_with_names_of_their_own_are_all_judged) {
    for (const char *const *names = LIST("a.xml b.xml", "log.128 log.256", "r-001.xml r-002.xml");
         *names; names++)
        expect_script(text("set -- %s; $GCTAP run --log $1 $PUPPET heap toy pauses 3;"
                           "$GCTAP run --log $2 $PUPPET heap toy pauses 1;" GATE "$@",
                           *names),
                      1, "holds");
}

Test(gates, a_file_that_is_no_log_survives_a_run_that_logs_nothing) {
    write_file("notes", "precious");
    RUN("--log", "notes", "true");
    cr_expect_str_eq(read_file("notes"), "precious");
}

Test(gates, report_names_the_files_of_the_run_that_it_was_not_given) {
    expect_script("$GCTAP run --log g.xml " TWO_PROCESSES(1, 1) "; cp g.xml copy.xml", 0, "");
    expect_script("$GCTAP report g.xml", 0, "another file, which was not given: g.xml.");
    cr_expect_str_empty(shell("$GCTAP report g.xml*").err);
    expect_script("GCTAP_ROTATE=5,1 $GCTAP run --log logs/%pid.log " TWO_PROCESSES(2, 2), 0, "");
    expect_script("set -- logs/*; $GCTAP report $1", 0, "3 other files");
}
