/* The commands, on the `ruby` that comes first in PATH. */
#include "command.h"

#include "collectors/collector.h"
#include "common/memory.h"

#include <stdlib.h>

TestSuite(ruby_commands, .init = launching_enter, .fini = scratch_leave);

#define RUBY "ruby", "--disable-gems", "-e"
#define WITH_RUBY(...) run_ok(LIST(FOREIGN), LIST(GCTAP_PATH, __VA_ARGS__))

Test(ruby_commands, the_report_has_rubys_counts_even_if_it_ends_while_marking) {
    struct outcome outcome = WITH_RUBY(
        "run", "--log", "gc.xml", "--", RUBY,
        ("$kept = Array.new(200_000) { [] }; GC.disable\n"
         "$stdout.syswrite([GC.stat(:major_gc_count) + 1, GC.stat(:minor_gc_count)].join(' '))\n"
         "GC.enable; GC.start(immediate_mark: false); exit! 0"));
    json_t *heap = at(REPORT("gc.xml"), "heaps.0");
    cr_expect_str_eq(text("%.0f %.0f", number_at(heap, "collections.full"),
                          number_at(heap, "collections.partial")),
                     outcome.out);
    EXPECT_IN(read_file("gc.xml"), "unfinished=\"1\"");
    EXPECT_IN(outcome.err, "live objects");
}

Test(ruby_commands, the_manuals_example_has_its_leak_named) {
    WITH_RUBY("run", "--leaks", "--log", "gc.xml", "--", "ruby",
              (SOURCE_DIR "/examples/leaks/shop.rb"), "300000");
    cr_expect_str_eq(string_at(REPORT("gc.xml"), "heaps.0.leaks.types.0.name"), "Order");
}

Test(ruby_commands, every_export_takes_its_log) {
    WITH_RUBY("run", "--log", "gc.xml", "--", RUBY, "500_000.times { [] }; GC.compact");
    for (const char *const *format = LIST("csv", "jsonl", "perfetto", "openmetrics", "omr");
         *format; format++) {
        const char *output = GCTAP_OK("export", "--to", *format, "gc.xml").out;
        cr_expect_gt(count_of(output, "\n"), 1, "%s", *format);
        EXPECT_NOT_IN(output, "\"-1\"");
    }
    EXPECT_IN(GCTAP_OK("compare", "gc.xml", "gc.xml").out, "Peak live objects");
}

/* What tune would try, a line for each, for a heap whose 100 collections had these reasons. */
static const char *proposals(const char *version, int for_malloc, double headroom) {
    struct pause pauses[100];
    for (int i = 0; i < 100; i++) {
        pauses[i] = pause_unknown();
        pauses[i].cause = CAUSE_ALLOCATION;
        pauses[i].reason = i < for_malloc ? "malloc" : "newobj";
        pauses[i].objects_before = 396000;
        pauses[i].allocated_objects = 200000;
        pause_add_collection(&pauses[i], COLLECTION_PARTIAL);
    }
    struct heap heap = {.version = version, .pauses = pauses, .pause_count = 100};
    struct plan plan = {.heap = &heap, .headroom = headroom, .shrinking = headroom < 0};
    ruby_collector.vary_policy(&plan);
    const char *lines = "";
    for (const struct proposal *proposal = kept(plan.proposals); plan.proposal_count--; proposal++)
        for (size_t i = 0; i < proposal->setting_count; i++)
            lines = text("%s%s=%s%c", lines, proposal->settings[i].name,
                         proposal->settings[i].value.text,
                         i + 1 < proposal->setting_count ? ' ' : '\n');
    return lines;
}

Test(ruby_commands, tune_proposes_the_variables_of_that_version) {
    cr_expect_str_eq(proposals("3.2.2", 0, 1e9),
                     "RUBY_GC_HEAP_INIT_SLOTS=800000\nRUBY_GC_HEAP_INIT_SLOTS=1600000\n"
                     "RUBY_GC_HEAP_INIT_SLOTS=400000\nRUBY_GC_HEAP_INIT_SLOTS=3200000\n");
    for (const char *const *version = LIST("3.3.0", "3.10.1", "4.0.6"); *version; version++) {
        const char *lines = proposals(*version, 0, 1e9);
        EXPECT_IN(lines, "RUBY_GC_HEAP_0_INIT_SLOTS=800000 RUBY_GC_HEAP_1_INIT_SLOTS=400000");
        EXPECT_NOT_IN(lines, "HEAP_INIT_SLOTS");
    }
}

Test(ruby_commands, tune_raises_mallocs_limits_only_where_they_matter) {
    EXPECT_NOT_IN(proposals("4.0.6", 5, 1e9), "MALLOC");
    EXPECT_IN(proposals("4.0.6", 60, 1e9),
              " RUBY_GC_MALLOC_LIMIT=67108864 RUBY_GC_MALLOC_LIMIT_MAX=134217728 ");
}

Test(ruby_commands, tune_keeps_within_the_memory_that_there_is) {
    cr_expect_eq(count_of(proposals("3.1.2", 0, 30e6), "\n"), 2);
    const char *lines = proposals("3.1.2", 0, -1e6);
    EXPECT_IN(lines, "RUBY_GC_HEAP_GROWTH_FACTOR=1.1 ");
    EXPECT_NOT_IN(lines, "SLOTS");
}

/* Counts, unlike times, do not depend on how busy the machine is. */
Test(ruby_commands, ruby_obeys_what_tune_proposes) {
    const char *version = run_ok(NULL, LIST(RUBY, "print RUBY_VERSION")).out;
    const char *const *scripts = LIST("2_000_000.times { [] }", "3000.times { 'x' * 200_000 }");
    for (int for_malloc = 0; *scripts; scripts++, for_malloc = 100) {
        const char *lines = proposals(version, for_malloc, 1e9);
        const char *command = text("ruby --disable-gems -W -e \"%s; p GC.count\"", *scripts);
        struct outcome tuned = shell(text("%.*s %s", (int)strcspn(lines, "\n"), lines, command));
        long before = strtol(shell(command).out, NULL, 10), after = strtol(tuned.out, NULL, 10);
        cr_expect(tuned.status == 0 && after < before / 2, "%ld, then %ld", before, after);
        EXPECT_NOT_IN(tuned.err, "deprecated");
    }
}

/* Every minor collection scans the large array, so it costs far more than the program does. */
Test(ruby_commands, frequent_collections_go_with_the_variables_that_are_advised) {
    static const struct {
        const char *script, *cause, *variable;
    } cases[] = {
        {"a = Array.new(2_000_000, 0); 1_500_000.times { a[0] = [] }", "free slots", "INIT_SLOTS="},
        {"a = Array.new(2_000_000, 0); 4000.times { a[0] = String.new(capacity: 1_000_000) }",
         "malloc", "RUBY_GC_MALLOC_LIMIT="},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *command =
            text("$GCTAP run --log gc.xml -- ruby --disable-gems -e '%s'", cases[i].script);
        cr_assert_eq(shell_foreign(command).status, 0);
        json_t *report = REPORT("gc.xml");
        cr_assert_str_eq(finding_ids(report), "heap-too-small ", "%s", cases[i].script);
        EXPECT_IN(string_at(report, "heaps.0.findings.0.evidence"), cases[i].cause);
        const char *variables = strstr(string_at(report, "heaps.0.findings.0.advice"), "RUBY_GC_");
        EXPECT_IN(variables, cases[i].variable);
        cr_assert_eq(shell_foreign(text("%s %s", variables, command)).status, 0);
        cr_expect_str_empty(finding_ids(REPORT("gc.xml")), "%s", variables);
    }
}
