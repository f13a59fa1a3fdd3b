#include "files.h"
#include "process.h"

#include <criterion/criterion.h>
#include <jansson.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define BENCH EXAMPLE("bench/bench")

SCRATCH_SUITE(bench);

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
        size_t rows = json_array_size(json_object_get(entry, "rows"));
        /* In a quick run, one tiny program stands for all of the leak hunts. */
        bool is_hunt = strcmp(json_string_value(json_object_get(entry, "id")), "leaks") == 0;
        cr_expect(is_hunt ? rows == 1 : rows >= 2, "%s has %zu rows", title, rows);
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

#define READER BENCH, "--quick", "reader/xmllint"

/* Runs the driver with a script in the place of xmllint. */
static struct process start_as(const char *script, const char *const *command) {
    write_file("xmllint", text("#!/bin/sh\n%s\n", script));
    chmod("xmllint", 0700);
    const char *here = kept(get_current_dir_name());
    return process_start(LIST("TMPDIR=.", text("PATH=%s:/bin", here), text("HERE=%s", here)),
                         command);
}

static struct process start_with_xmllint(const char *script) {
    return start_as(script, LIST(READER, "--runs", "2"));
}

static json_t *at(const json_t *object, const char *key, size_t index) {
    json_t *element = json_array_get(json_object_get(object, key), index);
    cr_assert(element, "no %s[%zu]", key, index);
    return element;
}

static double number(const json_t *object, const char *key) {
    cr_assert(json_is_number(json_object_get(object, key)), "no %s", key);
    return json_number_value(json_object_get(object, key));
}

static json_t *results_of(struct outcome outcome) {
    cr_assert_eq(outcome.status, 0, "%s", outcome.err);
    return json_loads(outcome.out, 0, NULL);
}

Test(bench, a_row_can_be_picked, .disabled = SANITIZED) {
    json_t *results = results_of(
        run(LIST("TMPDIR=."), LIST(BENCH, "--quick", "--json", "-", "fragmenter/mimalloc")));
    cr_expect_eq(json_array_size(json_object_get(results, "tables")), 1);
    json_t *table = at(results, "tables", 0);
    cr_expect_eq(json_array_size(json_object_get(table, "rows")), 2);
    json_t *ours = at(table, "rows", 0), *theirs = at(table, "rows", 1);
    cr_expect_str_eq(json_string_value(json_object_get(theirs, "allocator")), "mimalloc");
    cr_expect_eq(json_array_size(json_object_get(results, "targets")), 2);
    cr_expect_float_eq(number(at(results, "targets", 0), "measured"),
                       number(ours, "least_ms") / number(theirs, "least_ms"), 1e-6);
    cr_expect_float_eq(number(at(results, "targets", 1), "measured"),
                       number(ours, "peak_resident_mib") / number(theirs, "peak_resident_mib"),
                       1e-6);
    json_decref(results);
}

/* One round leaves every verdict open, and the limit on memory is then met at the first look. */
Test(bench, an_open_verdict_gets_more_rounds, .disabled = SANITIZED) {
    json_t *results =
        results_of(process_wait(start_as("", LIST(READER, "--seconds", "500", "--json", "-"))));
    cr_expect_geq(number(at(at(results, "tables", 0), "rows", 0), "rounds"), 8);
    cr_expect_str_eq(json_string_value(json_object_get(at(results, "targets", 1), "verdict")),
                     "met");
    json_decref(results);
}

/* This xmllint holds 8 MiB more each time that it runs. */
Test(bench, separate_runs_give_a_figure_or_a_range, .disabled = SANITIZED) {
    const char *script =
        "echo >>\"$HERE/runs\"\n"
        "exec dd if=/dev/zero of=/dev/null count=1 bs=$((8 * $(wc -l <\"$HERE/runs\")))M";
    struct outcome outcome = process_wait(start_as(
        script, LIST(READER, "--repeat", "3", "--json", "results.json", "--figures", "page.md")));
    cr_assert_eq(outcome.status, 0, "%s", outcome.err);
    json_t *results = json_load_file("results.json", 0, NULL);
    json_t *row = at(at(results, "tables", 0), "rows", 1);
    double peaks[3];
    for (size_t i = 0; i < 3; i++)
        peaks[i] = json_number_value(at(row, "peak_resident_mib_runs", i));
    cr_expect_eq(number(row, "peak_resident_mib"), peaks[1]);
    cr_expect(json_is_false(json_object_get(row, "peak_resident_mib_agrees")));
    cr_expect(json_is_true(json_object_get(row, "pauses_agrees")));
    const char *page = read_file("page.md");
    EXPECT_IN(page, text(" %.1f to %.1f |", peaks[0], peaks[2]));
    EXPECT_IN(page, "|   1000 |");
    EXPECT_NOT_IN(page, "Target");
    EXPECT_IN(outcome.out, page);
    EXPECT_IN(outcome.out, "### Targets");
    json_decref(results);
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
    outcome = run(NULL, LIST(BENCH, "cache/arena"));
    cr_expect(outcome.status == 2 && strstr(outcome.err, "cache has no row 'arena'"));
    cr_expect_eq(run(NULL, LIST(BENCH, "--repeat", "10")).status, 2);
    cr_expect_eq(run(NULL, LIST(BENCH, "--seconds", "")).status, 2);
}
