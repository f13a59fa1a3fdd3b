/* The command on Python programs. */
#include "command.h"

#include <stdlib.h>

TestSuite(python, .init = launching_enter, .fini = scratch_leave);

#define SCRIPT(name) "/usr/bin/python3 -B " SOURCE_DIR "/tests/shim/programs/python/" name

static const char *output_of(const char *script) {
    struct outcome outcome = shell_foreign(script);
    cr_assert_eq(outcome.status, 0, "%s", outcome.err);
    return outcome.out;
}

static double collections_in(json_t *report) {
    return number_at(report, "heaps.0.collections.full") +
           number_at(report, "heaps.0.collections.partial");
}

Test(python, the_report_has_pythons_own_count_and_no_bytes) {
    double own =
        strtod(output_of("$GCTAP run --log gc.xml -- " SCRIPT("collecting.py count")), NULL);
    json_t *report = REPORT("gc.xml");
    cr_expect_eq(collections_in(report), own);
    cr_expect_gt(number_at(report, "heaps.0.earlier_collections"), 0);
    EXPECT_NUMBER(report, "heaps.0.pauses", own - number_at(report, "heaps.0.earlier_collections"));
    EXPECT_NULL(report, "heaps.0.live_bytes.peak");
    cr_expect_geq(number_at(report, "heaps.0.live_objects.peak"), 120000);
    const char *words = GCTAP_OK("report", "gc.xml").out;
    EXPECT_IN(words, "before gctap could time them");
    EXPECT_IN(words, "Live objects peak ~");
}

Test(python, a_rotated_log_counts_the_earlier_collections_once) {
    double own = strtod(output_of("GCTAP_MIN_PAUSE=0 GCTAP_ROTATE=99,100 $GCTAP run --log gc.xml "
                                  "-- " SCRIPT("collecting.py count")),
                        NULL);
    cr_expect_eq(collections_in(parse_json(output_of("$GCTAP report --json gc.xml.*"))), own);
    EXPECT_NUMBER(REPORT("gc.xml.002"), "heaps.0.earlier_collections", 0);
}

Test(python, a_leaking_class_is_ranked_first) {
    output_of("$GCTAP run --leaks --log gc.xml -- " SCRIPT("troubles.py leak"));
    cr_expect_str_eq(string_at(REPORT("gc.xml"), "heaps.0.leaks.types.0.name"), "Receipt");
}

Test(python, the_manuals_example_has_its_leak_named) {
    output_of("$GCTAP run --leaks --log gc.xml -- /usr/bin/python3 " SOURCE_DIR
              "/examples/leaks/shop.py 300000");
    cr_expect_str_eq(string_at(REPORT("gc.xml"), "heaps.0.leaks.types.0.name"), "Order");
}

Test(python, a_leak_is_named_though_a_census_takes_longer_than_the_program) {
    output_of("$GCTAP run --leaks --log gc.xml -- " SCRIPT("troubles.py leak_with_slow_census"));
    cr_expect_str_eq(string_at(REPORT("gc.xml"), "heaps.0.leaks.types.0.name"), "Receipt");
    cr_expect_gt(number_at(REPORT("gc.xml"), "heaps.0.leaks.types.0.growth_objects"), 50000);
}

Test(python, frequent_collections_get_advice_in_pythons_words) {
    output_of("$GCTAP run --log gc.xml -- " SCRIPT("troubles.py slow_collections"));
    json_t *report = REPORT("gc.xml");
    cr_expect_str_eq(finding_ids(report), "heap-too-small ");
    const char *advice = string_at(report, "heaps.0.findings.0.advice");
    EXPECT_IN(advice, "gc.freeze");
    EXPECT_IN(advice, "import gc; gc.set_threshold(50000)");
    output_of("$GCTAP run --log gc.xml -- " SCRIPT("troubles.py slow_collections 50000"));
    cr_expect_str_empty(finding_ids(REPORT("gc.xml")));
}

Test(python, the_report_says_that_collection_was_off) {
    output_of("$GCTAP run --log gc.xml -- " SCRIPT("troubles.py disabled"));
    EXPECT_IN(GCTAP_OK("report", "gc.xml").out, "gc.disable");
}

Test(python, the_peak_resident_size_takes_in_what_was_freed_between_pauses) {
    output_of("$GCTAP run --log gc.xml -- /usr/bin/python3 -c 'len(b\"x\" * (200 << 20))'");
    json_t *report = REPORT("gc.xml");
    cr_expect_gt(number_at(report, "heaps.0.resident_bytes.peak"), 200 << 20);
    if (!SANITIZED) /* AddressSanitizer keeps freed memory resident */
        cr_expect_lt(number_at(report, "heaps.0.resident_bytes.last"), 200 << 20);
}

Test(python, the_peak_resident_size_is_not_that_of_the_program_before_an_exec) {
    output_of("$GCTAP run --log gc.xml -- perl -e "
              "'$kept = \"x\" x (200 << 20); exec qw(/usr/bin/python3 -c 1)'");
    cr_expect_lt(number_at(REPORT("gc.xml"), "heaps.0.resident_bytes.peak"), 200 << 20);
}

Test(python, tune_prints_a_line_of_python) {
    json_t *tuning = parse_json(
        output_of("$GCTAP tune --json --runs 6 -- " SCRIPT("troubles.py slow_collections")));
    const char *threshold = string_at(tuning, "best.env.GCTAP_PYTHON_THRESHOLD");
    const char *line = string_at(tuning, "line");
    cr_expect_lt(number_at(tuning, "best.pauses"), number_at(tuning, "baseline.pauses") / 5);
    const char *program = text("%s\nprint(gc.get_threshold()[0], end='')", line);
    cr_expect_str_eq(run_ok(NULL, LIST("/usr/bin/python3", "-c", program)).out, threshold);
}

Test(python, tune_sees_that_a_program_sets_its_own_threshold) {
    json_t *tuning = parse_json(
        output_of("$GCTAP tune --json --runs 3 -- " SCRIPT("troubles.py slow_collections 900")));
    cr_expect_str_eq(string_at(tuning, "candidates.0.status"), "overridden");
    EXPECT_NULL(tuning, "line");
}

Test(python, compare_and_every_export_read_its_log) {
    output_of(
        "for log in a b; do $GCTAP run --log $log.xml -- " SCRIPT("collecting.py count") "; done");
    EXPECT_IN(GCTAP_OK("compare", "a.xml", "b.xml").out, "Partial collections");
    const char *sizes = output_of(
        "set -eo pipefail; for to in csv perfetto openmetrics omr; do $GCTAP export --to $to a.xml"
        " | grep -c . ; done");
    cr_expect_eq(count_of(sizes, "\n"), 4);
}
