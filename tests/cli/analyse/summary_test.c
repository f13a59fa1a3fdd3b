/* The figures of generational, incremental and concurrent collectors, and of repeated incidents. */
#include "command.h"
#include "invent.h"

#include "common/units.h"

SCRATCH_SUITE(summary);

static const struct invented toy = {.collector = "toy"};

static const char *pause_of(int id, const char *kind, int64_t live_mib, const char *extra) {
    return invent_pause(
        (struct invented){.id = id, .kind = kind, .live = live_mib << 20, .extra = extra});
}

static void write_generations(void) {
    write_file(
        "log",
        text(
            "%s%s%s%s%s%s%s", invent_log(toy, 1, 0),
            pause_of(
                1, "partial", 7,
                "<promoted bytes=\"4096\" objects=\"12\" /><objects after=\"9000\" freed=\"5\" />"),
            pause_of(2, "slice", 7, "<concurrent ns=\"1500000\" />"),
            pause_of(3, "partial full", 3,
                     "<objects after=\"700\" freed=\"8300\" uncollectable=\"2\" />"),
            pause_of(4, "full", 2, "<objects after=\"500\" />"),
            pause_of(5, "partial", 6,
                     "<promoted bytes=\"1024\" objects=\"3\" /><objects after=\"800\" />"),
            invent_stanza((struct invented){.id = 9, .extra = "<concurrent ns=\"500000\" />"},
                          "finished", "")));
}

Test(summary, collections_are_counted_apart_from_pauses) {
    write_generations();
    json_t *heap = at(REPORT("log"), "heaps.0");
    EXPECT_NUMBER(heap, "pauses", 5);
    EXPECT_NUMBER(heap, "collections.full", 2);
    EXPECT_NUMBER(heap, "collections.partial", 3);
    EXPECT_NUMBER(heap, "slices", 1);
    EXPECT_IN(GCTAP_OK("report", "log").out,
              "Collections  2 full, 3 partial; slices that did a part of one: 1\n");
    cr_expect_eq(GCTAP("report", "--fail-if", "full>1", "log").status, 1);
    cr_expect_eq(GCTAP("report", "--fail-if", "partial>3", "log").status, 0);
}

Test(summary, only_a_full_collection_gives_a_live_size) {
    write_generations();
    json_t *heap = at(REPORT("log"), "heaps.0");
    EXPECT_NUMBER(heap, "live_bytes.peak", 3 * MIB);
    EXPECT_NUMBER(heap, "live_bytes.last", 2 * MIB);
    EXPECT_NUMBER(heap, "live_objects.peak", 700);
    EXPECT_NUMBER(heap, "live_objects.last", 500);
    const char *out = GCTAP_OK("report", "log").out;
    EXPECT_IN(out, "Live objects peak 700, last 500\n");
    EXPECT_IN(out, "counted 1 pause before the end; at most 6.00 MiB");
}

Test(summary, work_is_added_up) {
    write_generations();
    json_t *heap = at(REPORT("log"), "heaps.0");
    EXPECT_NUMBER(heap, "promoted_bytes", 5120);
    EXPECT_NUMBER(heap, "objects.promoted", 15);
    EXPECT_NUMBER(heap, "objects.freed", 8305);
    EXPECT_NUMBER(heap, "objects.uncollectable", 2);
    EXPECT_NULL(heap, "objects.allocated");
    EXPECT_NUMBER(heap, "concurrent_ms", 2);
    EXPECT_NUMBER(heap, "pause_ms.total", 1.5);
    const char *out = GCTAP_OK("report", "log").out;
    EXPECT_IN(out, "Promoted     5.00 KiB\n");
    EXPECT_IN(out, "Concurrent   2.00 ms of work beside the program");
    EXPECT_IN(GCTAP_OK("compare", "log", "log").out,
              "Peak live objects               700          700");

    json_t *row = parse_json(shell("$GCTAP export --to jsonl log | sed -n 3p").out);
    cr_expect_str_eq(string_at(row, "kind"), "full");
    cr_expect_str_eq(string_at(row, "collection"), "global");
    EXPECT_NUMBER(row, "partial_collections", 1);
    EXPECT_NUMBER(row, "live_objects", 700);
}

Test(summary, a_phase_may_have_any_name) {
    struct invented pause = {
        .kind = "full",
        .phases = "<phase name=\"weak &quot;refs&#155;\" ns=\"500\" /><phase name=\"roots\" "
                  "ns=\"20000\" /><phase name=\"mark\" ns=\"70000\" />"};
    write_file("log", invent_log(pause, 1, 2));
    write_file("longer", invent_log(pause, 1, 3));
    json_t *phases = at(REPORT("log"), "heaps.0.phase_ms");
    EXPECT_NUMBER(phases, "roots", 0.04);
    EXPECT_NUMBER(phases, "mark", 0.14);
    EXPECT_NULL(phases, "sweep");
    EXPECT_IN(GCTAP_OK("report", "log").out,
              "mark 140 us, weak \"refs\\xc2\\x9b 1 us, roots 40 us\n");
    cr_expect_eq(GCTAP("report", "--fail-if", "phase.roots > 39us", "log").status, 1);
    cr_expect_eq(GCTAP("report", "--fail-if", "phase.roots>40us", "log").status, 0);
    cr_expect_eq(GCTAP("report", "--fail-if", "phase.absent>1ms", "log").status, 2);
    json_t *changes = at(parse_json(GCTAP_OK("compare", "--json", "log", "longer").out), "changes");
    EXPECT_NUMBER(json_object_get(changes, "phase.roots"), "percent", 50);
    EXPECT_IN(GCTAP_OK("export", "--to", "openmetrics", "log").out, "phase=\"roots\"} 4e-05\n");
    EXPECT_IN(GCTAP_OK("export", "--to", "perfetto", "log").out, "\"dur\":0.5,");
    EXPECT_IN(GCTAP_OK("export", "--to", "csv", "log").out, "=0.000500 roots=0.020 mark=0.070\"\n");
}

Test(summary, names_of_phases_past_the_limit_are_added_up) {
    const char *log = invent_log(toy, 1, 0);
    for (int id = 1; id <= 40; id++)
        log = text("%s%s", log,
                   invent_pause((struct invented){
                       .id = id,
                       .kind = "full",
                       .phases = text("<phase name=\"p%d\" ns=\"1000\" />", id)}));
    write_file("log", log);
    json_t *phases = at(REPORT("log"), "heaps.0.phase_ms");
    EXPECT_NUMBER(phases, "p27", 0.001);
    EXPECT_NUMBER(phases, "other", 0.013);
}

Test(summary, the_time_to_stop_threads_is_shown) {
    const char *log = invent_log((struct invented){.kind = "full", .pause_us = 900}, 1, 3);
    log = edited(log, "startns=\"10000000\"", "stoppingns=\"400000\" startns=\"10000000\"");
    write_file("log",
               edited(log, "startns=\"30000000\"", "stoppingns=\"1200\" startns=\"30000000\""));
    json_t *heap = at(REPORT("log"), "heaps.0");
    EXPECT_NUMBER(heap, "stopping_ms.total", 0.4012);
    EXPECT_NUMBER(heap, "stopping_ms.max", 0.4);
    EXPECT_IN(GCTAP_OK("report", "log").out,
              "401 us of the pauses went to stop threads, longest 400 us\n");
    cr_expect_eq(GCTAP("report", "--fail-if", "max-stopping>300us", "log").status, 1);
}

Test(summary, short_pauses_keep_their_digits_after_a_long_uptime) {
    const int64_t year_us = INT64_C(365) * 24 * 3600 * 1000000;
    const char *log = invent_log(toy, 1, 0);
    for (int id = 1; id <= 3; id++)
        log = text("%s%s", log,
                   invent_pause((struct invented){.id = id,
                                                  .kind = "full",
                                                  .start_us = year_us + id * 10,
                                                  .pause_ns = id == 1 ? 641 : 1600}));
    write_file("log", log);
    json_t *heap = at(REPORT("log"), "heaps.0");
    cr_expect_eq(number_at(heap, "pause_ms.p50"), 0.0016);
    cr_expect_eq(number_at(heap, "pause_ms.total"), 0.003841);
    cr_expect_eq(number_at(heap, "pause_ms.mean"), 0.00128);
    EXPECT_NUMBER(heap, "mmu_percent.1ms", 99.6159);
    EXPECT_IN(GCTAP_OK("report", "log").out, "p50 1.6 us");
    EXPECT_IN(shell("$GCTAP follow - <log").out, " 641 ns ");
    EXPECT_IN(GCTAP_OK("export", "--to", "csv", "log").out, ",31536000000.010,0.000641,");
    EXPECT_IN(GCTAP_OK("export", "--to", "openmetrics", "log").out, "} 0.000003841\n");
    EXPECT_IN(GCTAP_OK("export", "--to", "omr", "log").out, "durationms=\"0.000641\"");
    cr_expect_eq(GCTAP("report", "--fail-if", "p50>1599ns", "log").status, 1);
    cr_expect_eq(GCTAP("report", "--fail-if", "p50>1.6us", "log").status, 0);
}

Test(summary, a_mean_is_no_finer_than_its_log) {
    write_file("log", text("%s%s", invent_log(toy, 1, 2),
                           invent_pause((struct invented){.id = 3, .pause_us = 1})));
    cr_expect_eq(number_at(REPORT("log"), "heaps.0.pause_ms.mean"), 0.1);
}

Test(summary, repeats_add_up) {
    const char *log = invent_log(toy, 1, 11);
    for (int id = 2; id <= 11; id++)
        log = text("%s%s", log,
                   invent_stanza((struct invented){.id = id}, "collector-warning",
                                 "code=\"large-block\" count=\"299\""));
    write_file("log",
               text("%s%s", log,
                    invent_stanza((struct invented){.id = 12}, "out-of-memory", "count=\"3\"")));
    json_t *heap = at(REPORT("log"), "heaps.0");
    EXPECT_NUMBER(heap, "pauses", 11);
    EXPECT_NUMBER(heap, "warnings", 2990);
    EXPECT_NUMBER(heap, "out_of_memory", 3);
    EXPECT_IN(string_at(heap, "findings.0.evidence"), "3 requests could not be met");
    EXPECT_IN(string_at(heap, "findings.1.evidence"), "2990 warnings of a very large block");
    EXPECT_IN(GCTAP_OK("report", "log").out, "Warnings     2990; the first: large-block\n");
}
