#include "files.h"
#include "process.h"
#include "statistics.h"

#include <criterion/criterion.h>
#include <jansson.h>
#include <math.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define BENCH EXAMPLE("bench/bench")

SCRATCH_SUITE(bench);

Test(bench, median_and_spread) {
    cr_expect_eq(samples_median(&(struct samples){3, {9, 1, 4}}), 4);
    cr_expect_eq(samples_median(&(struct samples){4, {9, 1, 4, 2}}), 3);
    cr_expect_eq(samples_spread(&(struct samples){3, {9, 1, 4}}), 2);
    cr_expect(isnan(samples_median(&(struct samples){0})));
    cr_expect(isnan(samples_spread(&(struct samples){0})));
}

Test(bench, comparisons_pair_the_rounds) {
    /* The medians themselves are 6 and 6. */
    const struct samples ours = {3, {1, 10, 6}}, theirs = {3, {2, 20, 6}};
    cr_expect_eq(median_ratio(&ours, &theirs).value, 0.5);
    struct samples added = samples_less(&ours, &theirs);
    cr_expect_eq(median_of(&added).value, -1);
    cr_expect(isnan(median_ratio(&ours, &(struct samples){0}).value));
}

static size_t folders_left(void) {
    size_t count;
    matching_files("gctap-bench-*", &count);
    return count;
}

Test(bench, a_quick_run_prints_what_it_saves_and_leaves_nothing) {
    /* Sanitized programs run neither under valgrind nor on another malloc. */
    struct outcome outcome =
        run_ok(LIST("TMPDIR=."), LIST(BENCH, "--quick", "--runs", "1", "--json", "results.json",
                                      SANITIZED ? "pauses" : NULL));
    json_t *results = json_load_file("results.json", 0, NULL), *entry;
    json_t *tables = json_object_get(results, "tables");
    json_t *targets = json_object_get(results, "targets");
    cr_assert_geq(json_array_size(tables), SANITIZED ? 1 : 13);
    cr_assert_geq(json_array_size(targets), SANITIZED ? 3 : 40);

    size_t index, undecided = 0;
    json_array_foreach(tables, index, entry) {
        const char *title = json_string_value(json_object_get(entry, "title"));
        cr_expect(strstr(outcome.out, text("### %s\n", title)), "%s", title);
        cr_expect_geq(json_array_size(json_object_get(entry, "rows")), 2);
    }
    json_array_foreach(targets, index, entry) {
        const char *verdict = json_string_value(json_object_get(entry, "verdict"));
        double measured = json_number_value(json_object_get(entry, "measured"));
        double limit = json_number_value(json_object_get(entry, "limit"));
        /* One round gives a time no interval, and so no verdict. */
        bool is_open = json_is_null(json_object_get(entry, "measured_high")) ||
                       json_is_null(json_object_get(entry, "measured"));
        cr_expect_str_eq(verdict, is_open ? "undecided" : measured <= limit ? "met" : "missed");
        cr_expect_eq(json_is_true(json_object_get(entry, "met")), strcmp(verdict, "met") == 0);
        undecided += is_open;
    }
    cr_expect_geq(undecided, 3);
    cr_expect_eq(count_of(outcome.out, " undecided |"), undecided);
    cr_expect_eq(folders_left(), 0);
    json_decref(results);
}

/* Runs a suite with a script in the place of xmllint. */
static struct process start_with_xmllint(const char *script) {
    write_file("xmllint", text("#!/bin/sh\n%s\n", script));
    chmod("xmllint", 0700);
    const char *here = kept(get_current_dir_name());
    return process_start(LIST("TMPDIR=.", text("PATH=%s:/bin", here), text("HERE=%s", here)),
                         LIST(BENCH, "--quick", "--runs", "2", "reader/xmllint"));
}

Test(bench, a_failing_run_is_an_error, .disabled = SANITIZED) {
    struct outcome outcome = process_wait(start_with_xmllint("echo broken >&2; exit 3"));
    cr_expect_eq(outcome.status, 1);
    cr_expect(strstr(outcome.err, "failed (status 3)") && strstr(outcome.err, "broken"));
    cr_expect_eq(folders_left(), 0);
}

Test(bench, differing_checksums_are_an_error, .disabled = SANITIZED) {
    struct outcome outcome = process_wait(start_with_xmllint("echo check: $$"));
    cr_expect_eq(outcome.status, 1);
    cr_expect(strstr(outcome.err, "checksums differ"), "%s", outcome.err);
}

Test(bench, an_interrupted_run_leaves_nothing, .disabled = SANITIZED, .timeout = 120) {
    struct process process = start_with_xmllint(": >\"$HERE/started\"; exec sleep 600");
    while (!file_exists("started"))
        usleep(10000);
    kill(process.pid, SIGINT);
    cr_expect_eq(process_wait(process).status, 128 + SIGINT);
    cr_expect_eq(folders_left(), 0);
}

Test(bench, bad_usage_is_refused) {
    cr_expect(strstr(run_ok(NULL, LIST(BENCH, "--help")).out, "allocators"));
    cr_expect_eq(run(NULL, LIST(BENCH, "--runs", "0")).status, 2);
    cr_expect_eq(run(NULL, LIST(BENCH, "--json", "absent/results.json")).status, 2);
    struct outcome outcome = run(NULL, LIST(BENCH, "alocators"));
    cr_expect(outcome.status == 2 && strstr(outcome.err, "no suite 'alocators'"));
}
