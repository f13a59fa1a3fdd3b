/* Whole logs, in each dialect and each packaging. */
#include "command.h"
#include "invent.h"
#include "xml_log.h"

SCRATCH_SUITE(reading);

static const struct invented demo = {0};

static size_t heap_count(json_t *report) {
    return json_array_size(at(report, "heaps"));
}

/* Each heap of the report against XPath on the same file. */
static void expect_same_as_xpath(json_t *report, xmlDoc *log) {
    cr_assert_eq((long)heap_count(report), log_count(log, "//initialized"));
    for (size_t i = 0; i < heap_count(report); i++) {
        json_t *heap = json_array_get(at(report, "heaps"), i);
        const char *pauses =
            text("/*/*[self::af or self::sys][origin/@pid=%.0f][origin/@heap=%.0f]",
                 number_at(heap, "pid"), number_at(heap, "heap"));
        EXPECT_NUMBER(heap, "pauses", log_count(log, "%s", pauses));
        EXPECT_NUMBER(heap, "pause_ms.total",
                      log_number(log, "sum(%s/pause/@ns)", pauses) / 1e6 +
                          log_number(log, "sum(%s[not(pause)]/time/@totalms)", pauses));
        EXPECT_NUMBER(heap, "gaps", 0);
    }
    EXPECT_NUMBER(report, "damaged", 0);
}

Test(reading, the_shim_s_own_log) {
    record("gc.xml", NULL, LIST(BEHAVIOURS("mcheap"), "collect-rarely"));
    json_t *report = REPORT("gc.xml");
    xmlDoc *log = log_open("gc.xml");
    expect_same_as_xpath(report, log);
    EXPECT_NUMBER(report, "heaps.0.causes.explicit.pauses", 3);
    EXPECT_NUMBER(report, "heaps.0.live_bytes.last", 4 << 20);
    EXPECT_NUMBER(report, "heaps.0.allocation.bytes", (4 << 20) + 60 * (256 << 10));
    EXPECT_NUMBER(report, "heaps.0.elapsed_ms",
                  log_number(log, "//finished/origin/@uptimeus") / 1000);
    cr_expect_str_eq(string_at(report, "heaps.0.collector"), "mcheap");
}

Test(reading, format_version_1_opens_whole) {
    struct outcome outcome = GCTAP_OK("report", "--json", FIXTURE("format-1.xml"));
    cr_expect_str_empty(outcome.err);
    json_t *report = parse_json(outcome.out);
    expect_same_as_xpath(report, log_open(FIXTURE("format-1.xml")));
    cr_expect_str_eq(string_at(report, "heaps.1.collector"), "mcheap");
    cr_expect_str_eq(string_at(report, "heaps.1.settings.MCHEAP_MODE"), "generational");
    EXPECT_NUMBER(report, "heaps.1.out_of_memory", 1);
    cr_expect_str_eq(string_at(report, "heaps.2.collector"), "libgc");
    EXPECT_NUMBER(report, "heaps.2.warnings", 1);
    cr_expect_str_eq(string_at(report, "heaps.2.stacks.0.frames.0"), "GC_gcollect");
    cr_expect_str_eq(string_at(report, "heaps.0.collector"), "wrap");
    EXPECT_NUMBER(report, "heaps.0.calls.malloc_trim.pauses", 2);
    EXPECT_NULL(report, "heaps.0.heap_bytes.peak");
    EXPECT_NUMBER(report, "heaps.3.lost", 1);
}

Test(reading, classic_j9) {
    json_t *heap = at(REPORT(FIXTURE("j9-classic.xml")), "heaps.0");
    cr_expect_str_eq(string_at(heap, "collector"), "j9");
    EXPECT_NUMBER(heap, "pauses", 2);
    EXPECT_NUMBER(heap, "causes.nursery.total_ms", 20);
    EXPECT_NUMBER(heap, "causes.concurrent.total_ms", 80);
    EXPECT_NUMBER(heap, "phase_ms.scavenge", 19);
    EXPECT_NUMBER(heap, "live_bytes.peak", 5e9);
    EXPECT_NUMBER(heap, "heap_bytes.peak", 10e9);
    EXPECT_NUMBER(heap, "allocation.bytes", 400e6);
    EXPECT_NUMBER(heap, "compaction.prevented", 1);
    EXPECT_NULL(heap, "resident_bytes.peak");
    cr_expect_str_eq(string_at(heap, "accuracy.allocation"), "estimate");
    EXPECT_IN(string_at(heap, "findings.0.advice"), "GetPrimitiveArrayCritical");
}

Test(reading, current_j9) {
    json_t *heap = at(REPORT(FIXTURE("j9-current.xml")), "heaps.0");
    EXPECT_NUMBER(heap, "causes.nursery.total_ms", 3.02);
    EXPECT_NUMBER(heap, "causes.concurrent.total_ms", 1.02);
    EXPECT_NUMBER(heap, "causes.allocation.total_ms", 6.02);
    EXPECT_NUMBER(heap, "elapsed_ms", 3006.25);
    EXPECT_NUMBER(heap, "phase_ms.mark", 4);      /* not what ran concurrently */
    EXPECT_NUMBER(heap, "live_bytes.peak", 2500); /* not the empty survivor space */
    EXPECT_NUMBER(heap, "allocation.bytes", 5000);
    EXPECT_NUMBER(heap, "compaction.moved_bytes", 600);
    cr_expect_str_eq(string_at(heap, "findings.0.id"), "out-of-memory");
    EXPECT_IN(string_at(heap, "findings.0.advice"), "-Xmx");
}

Test(reading, packaging_changes_nothing) {
    static const char *const ways[] = {
        "cat log",
        "gzip -c log",
        "head -n 30 log | gzip; tail -n +31 log | gzip",
        "sed 's/$/\\r/' log",
        "printf '\\357\\273\\277'; cat log",
        "echo; echo 'a note: 1 < 2 & so on'; cat log",
        "sed 's/^$/the program says <b>a \\& b<\\/b>, \\xff and <af>/' log",
        "sed 's/^<gc-/\\tat Main.<init>(Main.java) \\& co\\n<p>\\n&/' log",
        "sed 's/^/Mar 04 09:00:00 host demo[100]: /' log",
        "sed 's/^ *//' log | tr -d '\\n'",
        "head -c 100000 /dev/zero; cat log",
        "grep -v '?xml' log",
        "sed 's/^$/<future a=\"1\"><b \\/><\\/future>/; s/<minimum /<new \\/>&x=\"1\" /' log",
    };
    const char *logs[] = {invent_log(demo, 1, 9), invent_classic(9, 1, 9), invent_current(9, 1, 9)};
    for (size_t i = 0; i < 3; i++) {
        write_file("log", logs[i]);
        const char *expected = GCTAP_OK("report", "--json", "log").out;
        EXPECT_NUMBER(parse_json(expected), "heaps.0.pauses", 9);
        for (size_t j = 0; j < sizeof ways / sizeof *ways; j++) {
            struct outcome outcome = shell(text("(%s) | $GCTAP report --json -", ways[j]));
            cr_expect_str_eq(outcome.out, expected, "log %zu, %s: %s", i, ways[j], outcome.err);
            cr_expect_str_empty(outcome.err);
        }
    }
}

Test(reading, a_rotated_set_in_any_order_or_twice) {
    const char *sets[][3] = {
        {invent_log(demo, 1, 3), invent_log(demo, 4, 6), invent_log(demo, 7, 9)},
        {invent_classic(9, 1, 3), invent_classic(9, 4, 6), invent_classic(9, 7, 9)},
        {invent_current(9, 1, 3), invent_current(9, 4, 6), invent_current(9, 7, 9)},
    };
    const char *wholes[] = {invent_log(demo, 1, 9), invent_classic(9, 1, 9),
                            invent_current(9, 1, 9)};
    for (size_t i = 0; i < 3; i++) {
        write_file("whole", wholes[i]);
        for (size_t j = 0; j < 3; j++)
            write_file(text("%zu", j), sets[i][j]);
        write_file("empty", "");
        const char *expected = GCTAP_OK("report", "--json", "whole").out;
        cr_expect_str_eq(GCTAP_OK("report", "--json", "2", "empty", "0", "1").out, expected);
        cr_expect_str_eq(shell("cat 1 2 0 | $GCTAP report --json -").out, expected);
        struct outcome twice = GCTAP_OK("report", "--json", "1", "whole", "2", "1");
        cr_expect_str_eq(twice.out, expected);
        EXPECT_IN(twice.err, "9 pauses were given more than once");
    }
}

Test(reading, time_that_was_not_logged_is_not_run_time) {
    write_file("2", invent_log(demo, 4, 6));
    write_file("4", invent_log(demo, 10, 12));
    json_t *heap = at(REPORT("4", "2"), "heaps.0");
    EXPECT_NUMBER(heap, "pauses", 6);
    EXPECT_NUMBER(heap, "elapsed_ms", 20.6 + 21.2);
    EXPECT_NUMBER(heap, "gaps", 2);

    write_file("1", invent_current(9, 1, 3));
    write_file("3", invent_current(9, 7, 9));
    EXPECT_NUMBER(REPORT("3", "1"), "heaps.0.elapsed_ms", 2503 + 2009);
}

Test(reading, a_real_rotated_set_that_has_wrapped) {
    record("gc.xml", LIST("GCTAP_ROTATE=3,7"), LIST(BEHAVIOURS("mcheap"), "collect-often"));
    long pauses = 0;
    for (int i = 1; i <= 3; i++)
        pauses += log_count(log_open(text("gc.xml.00%d", i)), "//af | //sys");
    json_t *report = REPORT("gc.xml.001", "gc.xml.002", "gc.xml.003");
    cr_expect_eq(heap_count(report), 1);
    EXPECT_NUMBER(report, "heaps.0.pauses", pauses);
    EXPECT_NUMBER(report, "heaps.0.gaps", 1);
    EXPECT_IN(GCTAP("report", "gc.xml").err, "gc.xml.*");
}

Test(reading, heaps_and_runs_in_one_file_stay_apart) {
    struct invented second = {.heap = 2}, child = {.pid = 101},
                    rerun = {.epoch_us = 1930381300000000};
    write_file("log", text("%s%s%s%s" FOOTER "%s" FOOTER "%s", invent_log(demo, 1, 1),
                           invent_initialized(second), invent_log(child, 1, 2),
                           invent_pauses(second, 1, 3), invent_pauses(demo, 2, 4),
                           invent_log(rerun, 1, 5)));
    json_t *report = REPORT("log");
    cr_assert_eq(heap_count(report), 4);
    const int pauses[] = {4, 3, 2, 5};
    for (int i = 0; i < 4; i++)
        EXPECT_NUMBER(report, text("heaps.%d.pauses", i), pauses[i]);
    EXPECT_NUMBER(REPORT("--heap", "2", "log"), "heaps.0.pauses", 3);

    write_file("j9", text("%s%s%s%s", invent_classic(9, 1, 4), invent_classic(10, 1, 2),
                          invent_current(11, 1, 3), invent_current(12, 1, 5)));
    report = REPORT("j9");
    cr_assert_eq(heap_count(report), 4);
    EXPECT_NUMBER(report, "heaps.1.pauses", 2);
    EXPECT_NUMBER(report, "heaps.3.pauses", 5);
}

Test(reading, summer_time_is_not_an_hour_of_running) {
    write_file("log", text("%s%s", invent_current(1, 1, 3),
                           strstr(invent_current(2, 4, 6), "<exclusive-start")));
    EXPECT_NUMBER(REPORT("log"), "heaps.0.elapsed_ms", 5506);
}

Test(reading, other_kinds_of_file_are_named) {
    static const char *const files[][2] = {
        {"[0.011s][info][gc] Using G1\n", "HotSpot"},
        {"0.5: [GC (Allocation Failure) 512K->12K(1024K), 0.001 secs]\n", "HotSpot"},
        {"BZh91AY", "bzcat"},
        {"\xff\xfe<", "UTF-16"},
        {"<html><body>hello</body></html>\n", "not a verbose-GC log"},
        {"", "nothing has been logged"},
        {HEADER, "nothing has been logged"},
    };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        write_file("file", files[i][0]);
        struct outcome outcome = GCTAP("report", "file");
        cr_expect_eq(outcome.status, 2);
        cr_expect_str_empty(outcome.out);
        EXPECT_IN(outcome.err, files[i][1]);
    }
    EXPECT_IN(GCTAP("report", "missing").err, "No such file");
    EXPECT_IN(GCTAP("report", ".").err, "Is a directory");
}
