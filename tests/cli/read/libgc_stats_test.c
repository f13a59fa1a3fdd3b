/* libgc's GC_PRINT_STATS text, from real runs and as people paste it. */
#include "command.h"
#include "random.h"

#include "common/memory.h"
#include "read/read.h"
#include "read/stream.h"

#include <stdlib.h>

SCRATCH_SUITE(libgc_stats);

enum version { V8_0, V8_2, V8_3 };

/* Collection n follows n MiB of allocation, takes n ms and a half, and leaves 100 n + 20 KiB. */
static const char *collection(enum version version, int n) {
    const char *begin = text("Initiating full world-stop collection!\n\n"
                             "--> Marking for collection #%d after %d allocated bytes\n",
                             n, n << 20);
    const char *heap = text("GC #%d freed -64 bytes, heap %d KiB (+ 8 KiB unmapped%s)\n", n,
                            4096 * n, version == V8_0 ? "" : " + 300 KiB internal");
    const char *in_use = text("In-use heap: 3%% (%d KiB pointers + %d KiB other)\n"
                              "0 finalization entries; 0/0 short/long disappearing links alive\n",
                              100 * n, version == V8_3 ? 20 + 1024 * n : 20);
    if (version == V8_0)
        return text("%s%sWorld-stopped marking took %d msecs (1 in average)\n%s"
                    "Finalize plus initiate sweep took 0 + 0 msecs\n"
                    "Complete collection took %d msecs\n",
                    begin, heap, n, in_use, n);
    const char *marked = text("World-stopped marking took %d ms 0 ns (1 ms in average)\n", n);
    return text("%s%s%s%sFinalize and initiate sweep took 0 ms 100000 ns + 0 ms 300000 ns\n"
                "Complete collection took %d ms 500000 ns\n",
                begin, version == V8_3 ? marked : heap, version == V8_3 ? heap : marked, in_use, n);
}

static const char *collections(enum version version, int first, int last) {
    const char *all = "";
    for (int n = first; n <= last; n++)
        all = text("%s%sGrow heap to %d KiB after %d bytes allocated\n%s", all,
                   version == V8_3 ? "In-use heap: 99% (9999 KiB pointers + 9999 KiB other)\n" : "",
                   4096 * n + (n > 1 ? 8 : 0), n > 1 ? 1000 : 0, collection(version, n));
    return all;
}

static const char *each_line(const char *lines, const char *before, const char *after) {
    const char *all = "";
    for (size_t length; *lines; lines += length + 1) {
        length = strcspn(lines, "\n");
        all = text("%s%s%.*s%s", all, before, (int)length, lines, after);
    }
    return all;
}

static json_t *report_of(const char *content) {
    write_file("stats", content);
    return REPORT("stats");
}

Test(libgc_stats, every_version_gives_the_same_sizes) {
    for (enum version version = V8_0; version <= V8_3; version++) {
        json_t *heap = at(report_of(collections(version, 1, 3)), "heaps.0");
        cr_expect_str_eq(string_at(heap, "collector"), "libgc");
        EXPECT_NUMBER(heap, "collections.full", 3);
        EXPECT_NUMBER(heap, "pause_ms.total", version == V8_0 ? 6 : 7.5);
        EXPECT_NUMBER(heap, "phase_ms.mark", 6);
        EXPECT_NUMBER(heap, "live_bytes.peak", 320 * 1024);
        EXPECT_NUMBER(heap, "heap_bytes.peak", 12 << 20);
        EXPECT_NUMBER(heap, "unmapped_bytes", 8 * 1024);
        EXPECT_NUMBER(heap, "allocation.bytes", 6 << 20);
        EXPECT_NUMBER(heap, "gaps", 0);
    }
}

Test(libgc_stats, nothing_is_said_of_times_or_causes) {
    json_t *heap = at(report_of(collections(V8_2, 1, 12)), "heaps.0");
    const char *const *unknown =
        LIST("elapsed_ms", "paused_percent", "mmu_percent.1ms", "allocation.bytes_per_second",
             "explicit_pauses", "causes", "trend.span_ms", "trend.per_second", "pid");
    for (; *unknown; unknown++)
        EXPECT_NULL(heap, *unknown);
    const char *report = GCTAP_OK("report", "stats").out;
    EXPECT_IN(report, "does not say when a pause came");
    EXPECT_NOT_IN(report, "/s");
    EXPECT_NOT_IN(report, "~");
    json_t *row = parse_json(shell("$GCTAP export --to jsonl stats | tail -1").out);
    EXPECT_NULL(row, "start_ms");
    cr_expect_str_eq(string_at(row, "cause"), "unknown");
    struct outcome timeline = GCTAP("export", "--to", "perfetto", "stats");
    cr_expect(timeline.status == 2 && !*timeline.out);
    EXPECT_IN(timeline.err, "needs to know when each pause came");
    cr_expect_eq(GCTAP("report", "--fail-if", "paused>1%", "stats").status, 2);
    cr_expect_eq(GCTAP("report", "--fail-if", "max>12ms", "stats").status, 1);
}

Test(libgc_stats, cpu_milliseconds_are_marked) {
    write_file("stats", collections(V8_0, 1, 3));
    const char *report = GCTAP_OK("report", "stats").out;
    EXPECT_IN(report, "3, taking ~6");
    EXPECT_IN(report, "CPU time");
}

Test(libgc_stats, a_gate_is_not_passed_by_what_was_rounded_off) {
    write_file("stats", collections(V8_0, 1, 3));
    const struct {
        const char *gate;
        int status;
    } cases[] = {{"max>2.5ms", 1}, {"max>3.5ms", 2}, {"max>4ms", 0},   {"max<2ms", 0},
                 {"total>5ms", 1}, {"total>8ms", 2}, {"total>9ms", 0}, {"sweep>1ms", 2}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct outcome outcome = GCTAP("report", "--fail-if", cases[i].gate, "stats");
        cr_expect_eq(outcome.status, cases[i].status, "%s: %s", cases[i].gate, outcome.err);
        if (cases[i].status == 2)
            EXPECT_IN(outcome.err, "rounds its times down");
    }
}

Test(libgc_stats, lines_that_a_logger_swapped_take_nothing_from_live_bytes) {
    for (enum version version = V8_0; version <= V8_2; version++) {
        write_file("in-order", collection(version, 1));
        json_t *report = report_of(shell("sed '/^GC #/{h;d}; /^World/G' in-order").out);
        EXPECT_NUMBER(at(report, "heaps.0"), "live_bytes.peak", 120 * 1024);
    }
}

Test(libgc_stats, what_surrounds_a_line_changes_nothing) {
    static const char *const dress[][2] = {
        {"", "\r\n"},
        {"", "\r"},
        {"", " "},
        {"> > ", "\n"},
        {"[   12.345678] ", "\n"},
        {"2026-03-01T10:00:00.123456789Z stderr F ", "\n"},
        {"Mar 01 10:00:00 box shop[412]: ", "\n"},
        {"web-1  | \033[31m", "\033[0m\n"},
        {"{\"log\":\"", "\\n\",\"stream\":\"stderr\"}\n"},
        {"working... ", "\nGC #9 is what I call Grow heap to <sys\n"},
    };
    const char *clean =
        text("%sGC Warning: Failed to expand heap by 9 KiB\n", collections(V8_2, 1, 20));
    json_t *expected = report_of(clean);
    for (size_t i = 0; i < COUNT_OF(dress); i++)
        cr_expect(json_equal(report_of(each_line(clean, dress[i][0], dress[i][1])), expected),
                  "with \"%s\" and \"%s\"", dress[i][0], dress[i][1]);
    EXPECT_NUMBER(expected, "heaps.0.pauses", 20);
    EXPECT_NUMBER(expected, "heaps.0.warnings", 1);
}

static void check_pause(void *context, struct event *event) {
    if (event->kind != EVENT_PAUSE)
        return;
    const struct pause *pause = event->pause;
    int64_t n = event->ids.last, short_by = n * 1000000 + 500000 - pause->duration_ns;
    cr_assert(short_by == 0 || short_by == 100000, "collection %ld", (long)n);
    if (pause->after_accuracy == ACCURACY_UPPER_BOUND)
        cr_assert_geq(pause->used_after, (100 * n + 20) * 1024);
    else
        cr_assert_eq(pause->used_after, (100 * n + 20) * 1024);
    ++*(size_t *)context;
}

static size_t pauses_read(const char *bytes, size_t length, uint64_t *seed) {
    size_t count = 0;
    struct log *log = log_new();
    struct stream *stream = stream_open("stats", log, check_pause, &count);
    for (size_t fed = 0, piece; fed < length; fed += piece) {
        piece = 1 + random_below(seed, length - fed);
        cr_assert(stream_feed(stream, bytes + fed, piece));
    }
    cr_assert(stream_finish(stream, true));
    stream_close(stream);
    log_free(log);
    return count;
}

Test(libgc_stats, text_cut_at_any_byte_gives_no_wrong_figure) {
    uint64_t seed = 1;
    for (enum version version = V8_2; version <= V8_3; version++) {
        const char *all = collections(version, 11, 13);
        for (size_t cut = 0, length = strlen(all); cut <= length; cut++) {
            cr_assert_eq(pauses_read(all, cut, &seed),
                         count_of(text("%.*s", (int)cut, all), "300000 ns"), "until %zu", cut);
            cr_assert_eq(pauses_read(all + cut, length - cut, &seed), count_of(all + cut, "GC #"),
                         "from %zu", cut);
        }
    }
}

Test(libgc_stats, missing_collections_are_gaps_and_a_cut_one_is_named) {
    write_file("stats", text("%s[...]\n%s%.120s", collections(V8_2, 5, 6),
                             collections(V8_2, 20, 21), collection(V8_2, 22)));
    struct outcome outcome = GCTAP_OK("report", "--json", "stats");
    EXPECT_IN(outcome.err, "stats:44: warning: skipped collection #22: the text ends within it");
    json_t *report = parse_json(outcome.out);
    cr_expect_eq(json_array_size(at(report, "heaps")), 1);
    EXPECT_NUMBER(report, "heaps.0.pauses", 4);
    EXPECT_NUMBER(report, "heaps.0.gaps", 2);
    EXPECT_NUMBER(report, "damaged", 1);
}

Test(libgc_stats, runs_in_one_file_are_told_apart) {
    /* The second starts with a heap larger than the first ever had. */
    json_t *report =
        report_of(text("%sGrow heap to 13000 KiB after 0 bytes allocated\n"
                       "Grow heap to 900000 KiB after 0 bytes allocated\n%s%s",
                       collections(V8_2, 1, 3), collection(V8_2, 1), collections(V8_0, 1, 2)));
    cr_assert_eq(json_array_size(at(report, "heaps")), 3);
    EXPECT_NUMBER(report, "heaps.0.heap_bytes.peak", (13000 - 8) * 1024);
    EXPECT_NUMBER(report, "heaps.1.heap_bytes.peak", 900000 * 1024);
    EXPECT_NUMBER(report, "heaps.2.pauses", 2);
}

Test(libgc_stats, a_parent_goes_on_after_its_child) {
    json_t *report = report_of(
        text("%s%s%s", collections(V8_2, 1, 4), collections(V8_2, 1, 2), collections(V8_2, 5, 6)));
    cr_assert_eq(json_array_size(at(report, "heaps")), 2);
    EXPECT_NUMBER(report, "heaps.0.pauses", 6);
    EXPECT_NUMBER(report, "heaps.1.pauses", 2);
    EXPECT_NUMBER(report, "heaps.1.heap_bytes.peak", 8 << 20);
}

static const char *interleaved(const char *a, const char *b) {
    write_file("a", a);
    write_file("b", b);
    return run_ok(NULL, LIST("paste", "-d", "\n", "a", "b")).out;
}

Test(libgc_stats, lines_that_name_their_process_may_be_mixed) {
    const char *a = collections(V8_2, 1, 3), *b = collections(V8_2, 7, 8);
    const char *names[][2] = {{"box a[1]: ", "box a[2]: "}, {"web-1 | ", "db-1  | "}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        json_t *report = report_of(
            interleaved(each_line(a, names[i][0], "\n"), each_line(b, names[i][1], "\n")));
        EXPECT_NUMBER(report, "heaps.0.pause_ms.total", 7.5);
        EXPECT_NUMBER(report, "heaps.1.pause_ms.total", 16);
        EXPECT_NUMBER(report, "damaged", 0);
    }
    write_file("stats", interleaved(a, b));
    struct outcome outcome = GCTAP_OK("report", "--json", "stats");
    EXPECT_IN(outcome.err, "do several processes write here at once?");
    EXPECT_NUMBER(parse_json(outcome.out), "damaged", 4);
}

Test(libgc_stats, incremental_marking_gives_slices_and_partial_collections) {
    static const char ending[] =
        "GC #%d freed 0 bytes, heap 900 KiB (+ 0 KiB unmapped + 300 KiB internal)\n"
        "World-stopped marking took 1 ms 0 ns (1 ms in average)\n"
        "In-use heap: 50%% (%d KiB pointers + 0 KiB other)\n"
        "Finalize and initiate sweep took 0 ms 0 ns + 1 ms 0 ns\n";
    json_t *heap = at(report_of(text("***>Full mark for collection #1 after 10 allocd bytes\n"
                                     "--> Marking for collection #1 after 10 allocated bytes\n"
                                     "Abandoning stopped marking after 5 ms 0 ns (attempt 0)\n"
                                     "Abandoned stopped marking after 2 iterations\n"
                                     "--> Marking for collection #1 after 30 allocated bytes\n%s"
                                     "--> Marking for collection #2 after 40 allocated bytes\n%s",
                                     text(ending, 1, 100), text(ending, 2, 450))),
                      "heaps.0");
    EXPECT_NUMBER(heap, "slices", 1);
    EXPECT_NUMBER(heap, "collections.full", 1);
    EXPECT_NUMBER(heap, "collections.partial", 1);
    EXPECT_NUMBER(heap, "pause_ms.total", 9);
    EXPECT_NUMBER(heap, "allocation.bytes", 70);
    EXPECT_NUMBER(heap, "live_bytes.peak", 100 * 1024);
}

Test(libgc_stats, too_little_of_the_text_is_named) {
    static const char *const cases[][2] = {
        {"In-use heap: 85% (370 KiB pointers + 60 KiB other)\n", "needs each collection whole"},
        {"GC Warning: Out of Memory! Heap size: 9 MiB. Returning NULL!\n", "GC_PRINT_STATS=1"},
        {"Increasing heap size by 65536 after 0 allocated bytes\n", "7.6 and later"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("stats", cases[i][0]);
        struct outcome outcome = GCTAP("report", "stats");
        cr_expect_eq(outcome.status, 2);
        EXPECT_IN(outcome.err, cases[i][1]);
    }
}

#ifdef WITH_LIBGC
static json_t *report_on_run(const char *behaviour, const char *setting) {
    write_file("stats",
               run(LIST("GC_PRINT_STATS=1", setting), LIST(BEHAVIOURS("libgc"), behaviour)).err);
    return REPORT("stats");
}

Test(libgc_stats, the_text_agrees_with_the_shims_log_of_the_same_run) {
    record("gc.xml", LIST("GC_PRINT_STATS=1", "GC_LOG_FILE=stats", "GCTAP_LIVE=exact"),
           LIST(BEHAVIOURS("libgc"), "leak"));
    json_t *logged = at(REPORT("gc.xml"), "heaps.0"), *printed = at(REPORT("stats"), "heaps.0");
    EXPECT_NUMBER(printed, "collections.full", number_at(logged, "collections.full"));
    for (const char *const *size = LIST("live_bytes.peak", "heap_bytes.peak", "allocation.bytes");
         *size; size++)
        cr_expect_float_eq(number_at(printed, *size) / number_at(logged, *size), 1, 0.01, "%s",
                           *size);
}

Test(libgc_stats, real_runs_give_the_findings_that_the_text_supports) {
    cr_expect_str_eq(finding_ids(report_on_run("steady", "A=1")), "");
    cr_expect_str_eq(finding_ids(report_on_run("collect-often", "A=1")), "");
    json_t *leak = report_on_run("leak", "A=1");
    cr_expect_str_eq(finding_ids(leak), "live-set-growing ");
    EXPECT_IN(string_at(leak, "heaps.0.findings.0.evidence"), "between collections #");
    json_t *starved = report_on_run("leak", "GC_MAXIMUM_HEAP_SIZE=2M");
    EXPECT_IN(string_at(starved, "heaps.0.findings.0.evidence"), "came after collection #");
    EXPECT_IN(finding_ids(starved), "out-of-memory");
    EXPECT_IN(finding_ids(report_on_run("leak", "GC_DONT_GC=1")), "collection-disabled");
}
#endif
