/* The statistics, `report`, `compare` and the command line. */
#include "command.h"
#include "invent.h"
#include "random.h"

#include "analyse/summary.h"
#include "analyse/utilisation.h"
#include "common/units.h"

SCRATCH_SUITE(report);

static const struct invented demo = {0};

static void write_hundred_pauses(void) {
    struct invented end = {
        .start_us = 2000000,
        .extra =
            "<usage residentbytes=\"9000000\" userus=\"7000\" systemus=\"1000\" gctapus=\"50\" />"};
    write_file("log", text("%s%s", invent_log(demo, 1, 100), invent_stanza(end, "finished", "")));
}

Test(report, figures) {
    write_hundred_pauses();
    json_t *report = REPORT("log"), *heap = at(report, "heaps.0");
    EXPECT_NUMBER(report, "schema", 1);
    EXPECT_NUMBER(heap, "pauses", 100);
    EXPECT_NUMBER(heap, "pause_ms.total", 505);
    EXPECT_NUMBER(heap, "pause_ms.mean", 5.05);
    EXPECT_NUMBER(heap, "pause_ms.p50", 5);
    EXPECT_NUMBER(heap, "pause_ms.p90", 9);
    EXPECT_NUMBER(heap, "pause_ms.p99", 9.9);
    EXPECT_NUMBER(heap, "pause_ms.max", 10);
    EXPECT_NUMBER(heap, "paused_percent", 25.25);
    EXPECT_NUMBER(heap, "mmu_percent.100ms", 4.5);
    EXPECT_NUMBER(heap, "mmu_percent.1s", 49.5);
    EXPECT_NUMBER(heap, "phase_ms.mark", 6);
    EXPECT_NULL(heap, "phase_ms.compact");
    EXPECT_NUMBER(heap, "allocation.bytes_per_second", round(400 * MIB / 1.01));
    EXPECT_NUMBER(heap, "live_bytes.peak", MIB);
    EXPECT_NUMBER(heap, "heap_bytes.last", 8 * MIB);
    EXPECT_NUMBER(heap, "resident_bytes.last", 9e6);
    EXPECT_NUMBER(heap, "cpu_ms", 8);
}

Test(report, what_is_unknown_is_null) {
    write_file("log", invent_log(demo, 1, 0));
    json_t *heap = at(REPORT("log"), "heaps.0");
    EXPECT_NUMBER(heap, "pauses", 0);
    const char *const *unknown =
        LIST("pause_ms.p50", "pause_ms.max", "elapsed_ms", "paused_percent", "mmu_percent.1ms",
             "allocation.bytes", "live_bytes.peak", "heap_bytes.peak", "cpu_ms");
    for (; *unknown; unknown++)
        EXPECT_NULL(heap, *unknown);
}

Test(report, what_happens_between_pauses) {
    struct invented later = {.start_us = 50000};
    write_file("log",
               text("%s%s%s%s", invent_log(demo, 1, 2),
                    invent_stanza(later, "abandoned", "us=\"700\""),
                    invent_stanza(later, "lost", "stanzas=\"4\""),
                    invent_stanza(later, "heap-resized", "oldsize=\"1\" newsize=\"20000000\"")));
    json_t *heap = at(REPORT("log", "log"), "heaps.0");
    EXPECT_NUMBER(heap, "pause_ms.total", 0.3);
    EXPECT_NUMBER(heap, "abandoned.total_ms", 0.7);
    EXPECT_NUMBER(heap, "lost", 4);
    EXPECT_NUMBER(heap, "heap_bytes.last", 20e6);
    EXPECT_IN(GCTAP_OK("report", "log").out, "Records lost 4");
}

Test(report, wrapped_calls) {
    struct invented trim = {
        .collector = "wrap",
        .extra = "<call name=\"trim\" residentbefore=\"5000\" residentafter=\"2000\" />"};
    struct invented step = {.extra = "<call name=\"step\" />"};
    write_file("log", text("%s%s", invent_log(trim, 1, 2), invent_pauses(step, 3, 3)));
    json_t *calls = at(REPORT("log"), "heaps.0.calls");
    EXPECT_NUMBER(calls, "trim.released_bytes", 6000);
    EXPECT_NUMBER(calls, "step.total_ms", 0.3);
    EXPECT_NULL(calls, "step.released_bytes");
    EXPECT_IN(GCTAP_OK("report", "log").out,
              "trim       2, taking 300 us, longest 200 us, releasing 5.86 KiB");
}

Test(report, an_upper_bound_is_marked) {
    write_file("log",
               invent_log((struct invented){.extra = "<accuracy after=\"upper-bound\" />"}, 1, 2));
    cr_expect_str_eq(string_at(REPORT("log"), "heaps.0.accuracy.live_bytes"), "upper-bound");
    EXPECT_IN(GCTAP_OK("report", "log").out, "peak <=1.00 MiB");
    EXPECT_IN(GCTAP_OK("export", "--to", "csv", "log").out, "upper-bound");
    EXPECT_IN(GCTAP_OK("export", "--to", "openmetrics", "log").out, "accuracy=\"upper-bound\"");
}

Test(report, utilisation_agrees_with_counting_each_nanosecond) {
    enum { SPAN = 600, PAUSES = 12 };
    uint64_t seed = 3;
    for (int round = 0; round < 300; round++) {
        struct pause pauses[PAUSES];
        bool paused[2 * SPAN] = {0};
        int64_t start = 0, window = 1 + (int64_t)random_below(&seed, 200), worst = 0;
        for (int i = 0; i < PAUSES; i++) {
            start += (int64_t)random_below(&seed, 45);
            pauses[i] =
                (struct pause){.start_ns = start, .duration_ns = (int64_t)random_below(&seed, 30)};
            memset(paused + start, true, (size_t)pauses[i].duration_ns);
        }
        for (int64_t from = 0; from < SPAN; from++) {
            int64_t within = 0;
            for (int64_t ns = from; ns < from + window; ns++)
                within += paused[ns];
            keep_highest(&worst, within);
        }
        struct timeline timeline =
            timeline_of(&(struct heap){.pauses = pauses, .pause_count = PAUSES});
        cr_assert_float_eq(minimum_utilisation(&timeline, window).share,
                           1 - (double)worst / (double)window, 1e-9);
        timeline_free(&timeline);
    }
}

Test(report, text_fits_a_screen) {
    record("log", LIST("GCTAP_STACKS=1"), LIST(BEHAVIOURS("mcheap"), "collect-often"));
    const char *out = GCTAP_OK("report", "log").out;
    cr_expect_leq(count_of(out, "\n"), 30, "%s", out);
    for (const char *line = out; *line; line += strcspn(line, "\n") + 1)
        cr_expect_leq(strcspn(line, "\n"), 100, "%s", line);
    for (const char *const *each =
             LIST("explicit   60", "p99", "Utilisation", "mark", "Allocated", "Live", "Heap",
                  "Resident", "Compaction", "Triggered by 60 x ", "explicit-collections");
         *each; each++)
        EXPECT_IN(out, *each);
}

Test(report, many_heaps_fit_a_screen_too) {
    const char *log = "";
    for (int pid = 1; pid <= 40; pid++)
        log = text("%s%s", log, invent_log((struct invented){.pid = pid}, 1, pid == 17 ? 9 : 2));
    write_file("log", log);
    const char *out = GCTAP_OK("report", "log").out;
    cr_expect_leq(count_of(out, "\n"), 30, "%s", out);
    EXPECT_IN(out, "\ndemo (pid 17), mcheap 1\n  Pauses       9,");
}

Test(report, a_log_cannot_drive_the_terminal) {
    write_file("log",
               invent_log((struct invented){.program = "a&#10;b&#155;2J&#x202e;é&amp;"}, 1, 1));
    EXPECT_IN(GCTAP_OK("report", "log").out, "a\\x0ab\\xc2\\x9b2J\\xe2\\x80\\xaeé& (pid");
    cr_expect_str_eq(string_at(REPORT("log"), "heaps.0.program"), "a\nb\302\2332J\342\200\256é&");
    EXPECT_IN(GCTAP("report", "\033[2J").err, "\\x1b[2J");
}

Test(report, fail_if) {
    static const struct {
        const char *condition;
        int status;
    } cases[] = {
        {"p99>5ms", 1},
        {"p99>9.9ms", 0},
        {"p99 >= 9.9 ms", 1},
        {"max>0.01s", 0},
        {"max>9999us", 1},
        {"pauses==100", 1},
        {"pauses!=100", 0},
        {"paused>25%", 1},
        {"mmu-100ms<5%", 1},
        {"heap>8M", 0},
        {"heap>=8MiB", 1},
        {"live<1025k", 1},
        {"allocation-rate>1G/s", 0},
        {"findings>0", 0},
        {"total>0", 1},
        {"p99>5", 2},
        {"p99>5M", 2},
        {"p99", 2},
        {"p98>5ms", 2},
        {"pauses>x", 2},
        {"pauses>nan", 2},
        {"compact>1ms", 2},
    };
    write_hundred_pauses();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct outcome outcome = GCTAP("report", "--fail-if", cases[i].condition, "log");
        cr_expect_eq(outcome.status, cases[i].status, "%s: %s", cases[i].condition, outcome.err);
        cr_expect_eq(strstr(outcome.err, cases[i].condition) != NULL, cases[i].status != 0);
    }
    struct outcome both = GCTAP("report", "log", "--json", "--fail-if=max>1ms", "--fail-if=max>1s");
    cr_expect_eq(both.status, 1);
    EXPECT_NUMBER(parse_json(both.out), "heaps.0.pauses", 100);

    write_file("idle", invent_log(demo, 1, 0));
    GCTAP_OK("report", "--fail-if", "p99>5ms", "idle");
}

/* A label lasts for one expression, and Criterion's macros are several. */
static void expect_text(const char *actual, const char *expected) {
    cr_expect_str_eq(actual, expected);
}

Test(report, quantities_round_to_three_digits) {
    expect_text(AS_TIME(641), "641 ns");
    expect_text(AS_TIME(1600), "1.6 us");
    expect_text(AS_TIME(20000), "20 us");
    expect_text(AS_TIME(999000), "999 us");
    expect_text(AS_TIME(999600000), "1.00 s");
    expect_text(AS_SIZE(9.999 * MIB), "10.0 MiB");
    expect_text(AS_SIZE(NAN), "unknown");
    expect_text(format_size_setting(33 * MIB).text, "48M");
    expect_text(format_size_setting(1.6 * GIB).text, "2G");
}

Test(report, compare) {
    write_file("before", text("%s%s", invent_log(demo, 1, 4),
                              invent_stanza((struct invented){.id = 5}, "out-of-memory", "")));
    write_file("after", invent_log((struct invented){.size = 16 << 20}, 1, 2));
    json_t *result = parse_json(GCTAP_OK("compare", "--json", "before", "after").out);
    EXPECT_NUMBER(result, "before.pauses", 4);
    EXPECT_NUMBER(result, "after.pauses", 2);
    EXPECT_NUMBER(result, "changes.total.change", -0.7);
    EXPECT_NUMBER(result, "changes.total.percent", -70);
    EXPECT_NUMBER(result, "changes.heap.percent", 100);
    EXPECT_NULL(result, "changes.resident.change");
    cr_expect_str_eq(string_at(result, "findings.went.0"), "out-of-memory");
    cr_expect_eq(json_array_size(at(result, "findings.came")), 0);

    const char *out = GCTAP_OK("compare", "after", "before").out;
    EXPECT_IN(out, "Pauses                            2            4           +2   +100.0%\n");
    EXPECT_IN(out, "%    points\n");
    EXPECT_IN(out, "Finding came: out-of-memory");
}

Test(report, usage) {
    EXPECT_IN(GCTAP_OK("--version").out, "gctap " GCTAP_VERSION);
    for (const char *const *name = LIST("report", "export", "follow", "compare"); *name; name++) {
        EXPECT_IN(GCTAP_OK("--help").out, text("gctap %s ", *name));
        EXPECT_IN(GCTAP_OK(*name, "--help").out, text("usage: gctap %s ", *name));
        cr_expect_eq(GCTAP(*name).status, 2);
        EXPECT_IN(GCTAP(*name, "--nonsense").err, "unknown option --nonsense");
    }
    write_hundred_pauses();
    cr_expect_eq(GCTAP("nonsense").status, 2);
    cr_expect_eq(GCTAP("report", "--heap", "2", "log").status, 2);
    cr_expect_eq(GCTAP("export", "--to", "pdf", "log").status, 2);
    cr_expect_eq(GCTAP("compare", "log", "missing").status, 2);
    struct outcome full = shell("$GCTAP export --to csv log >/dev/full");
    cr_expect_eq(full.status, 2);
    EXPECT_IN(full.err, "cannot write");
}

Test(report, the_manual_names_every_figure) {
    const char *manual = read_file(SOURCE_DIR "/docs/command.md");
    for (int i = 0; i < FIGURE_COUNT; i++) {
        const struct figure_info *figure = &figures[i];
        EXPECT_IN(manual, text("`%s`", figure->name));
        EXPECT_IN(manual, text("`%s`", figure->group ? text("%s.%s", figure->group, figure->key)
                                                     : figure->key));
    }
}
