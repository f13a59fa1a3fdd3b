/* Sums of short pauses: counts and totals stay exact, and only what rests on a sum is an estimate.
 */
#include "command.h"
#include "invent.h"
#include "random.h"

#include "analyse/lengths.h"
#include "analyse/utilisation.h"
#include "common/memory.h"
#include "common/units.h"

#include <stdlib.h>

SCRATCH_SUITE(sums);

/* In two seconds: 100 partial collections of about 200 us in each, and 10 full ones of 5 ms. */
static void write_mixture(void) {
    struct invented sum = {.id = 1,
                           .kind = "partial",
                           .start_us = 100,
                           .pause_ns = 200000,
                           .phases = "<phase name=\"scavenge\" ns=\"15000001\" />"};
    const char *log =
        text("%s%s", invent_log((struct invented){.kind = "full", .pause_us = 5000}, 1, 10),
             invent_sum(sum, 100, 10000));
    sum.id = 2;
    sum.start_us += 1000000;
    write_file("log", text("%s%s%s", log, invent_sum(sum, 100, 10000),
                           invent_stanza((struct invented){.start_us = 2000000}, "finished", "")));
}

Test(sums, counts_and_totals_are_exact) {
    write_mixture();
    json_t *heap = at(REPORT("log"), "heaps.0");
    EXPECT_NUMBER(heap, "pauses", 210);
    EXPECT_NUMBER(heap, "summed_pauses", 200);
    EXPECT_NUMBER(heap, "collections.partial", 200);
    EXPECT_NUMBER(heap, "causes.allocation.pauses", 210);
    EXPECT_NUMBER(heap, "pause_ms.total", 90);
    EXPECT_NUMBER(heap, "pause_ms.max", 5);
    EXPECT_NUMBER(heap, "paused_percent", 4.5);
    EXPECT_NUMBER(heap, "phase_ms.scavenge", 30);
    EXPECT_NUMBER(heap, "allocation.bytes", 210 * 4 * MIB);
    EXPECT_IN(GCTAP_OK("report", "log").out, "Pauses       210, taking 90.0 ms: 4.5% of 2.00 s\n");
}

Test(sums, only_what_rests_on_them_is_an_estimate) {
    write_mixture();
    json_t *accuracy = at(REPORT("log"), "heaps.0.accuracy");
    const char *const *estimates = LIST("pause_ms.p50", "pause_ms.p90", "mmu_percent.10ms",
                                        "mmu_percent.100ms", "mmu_percent.1s");
    cr_expect_eq(json_object_size(accuracy), 5);
    for (; *estimates; estimates++)
        cr_expect_str_eq(json_string_value(json_object_get(accuracy, *estimates)), "estimate");
    const char *out = GCTAP_OK("report", "log").out;
    EXPECT_IN(out, "mean 429 us, p50 ~214 us, p90 ~214 us, p99 5.00 ms, max 5.00 ms\n");
    EXPECT_IN(out, "least in any 1ms 0.0%, 10ms ~48.9%");
    EXPECT_IN(out, "logged only as sums: 200; GCTAP_MIN_PAUSE=0 logs each.\n");
    EXPECT_IN(GCTAP("report", "--fail-if", "p50>100us", "log").err, "p50 is ~214 us");
}

Test(sums, every_export_keeps_the_count_and_the_total) {
    write_mixture();
    cr_expect_str_eq(
        shell("$GCTAP export --to csv log | awk -F, '{n += $33; ms += $6} END {print n, ms}'").out,
        "210 90\n");
    cr_expect_str_eq(shell("$GCTAP follow - <log | awk '{n += $NF} END {print n}'").out, "210\n");
    cr_expect_str_eq(GCTAP_OK("export", "--to", "folded", "log").out, "demo;[allocation] 90000\n");

    const char *metrics = GCTAP_OK("export", "--to", "openmetrics", "log").out;
    EXPECT_IN(metrics, "le=\"0.0001\"} 0\n");
    EXPECT_IN(metrics, "le=\"0.00025\"} 200\n");
    EXPECT_IN(metrics, "le=\"+Inf\"} 210\n");
    EXPECT_IN(metrics, "cause=\"allocation\"} 0.090000\n");

    const char *trace = GCTAP_OK("export", "--to", "perfetto", "log").out;
    cr_expect_eq(count_of(trace, "\"cat\":\"pause\""), 10);
    cr_expect_eq(count_of(trace, "\"pauses\":100,\"total_ms\":20.0,\"longest_ms\":0.22"), 2);

    write_file("omr", GCTAP_OK("export", "--to", "omr", "log").out);
    json_t *again = at(REPORT("omr"), "heaps.0");
    EXPECT_NUMBER(again, "pauses", 210);
    EXPECT_NUMBER(again, "pause_ms.total", 90);
    EXPECT_NUMBER(again, "phase_ms.scavenge", 30);
}

Test(sums, an_enormous_one_is_not_written_pause_by_pause) {
    struct invented sum = {.id = 1, .start_us = 100, .pause_ns = 100};
    write_file("log", text("%s%s", invent_log(sum, 1, 0), invent_sum(sum, 2000000000, 1)));
    EXPECT_NUMBER(REPORT("log"), "heaps.0.pauses", 2e9);
    struct outcome outcome = GCTAP_OK("export", "--to", "omr", "log");
    cr_expect_eq(count_of(outcome.out, "<exclusive-end"), 1);
    EXPECT_IN(outcome.err, "each sum is written as one pause");
}

/* Twenty seconds of full collections, a hundred a second. */
static json_t *report_on_seconds(int64_t growth, int64_t allocated) {
    const char *log = invent_log((struct invented){0}, 1, 0);
    for (int id = 1; id <= 20; id++) {
        struct invented sum = {.id = id,
                               .start_us = id * INT64_C(1000000),
                               .pause_ns = 800000,
                               .live = (8 << 20) + id * growth,
                               .size = 256 << 20,
                               .allocated = allocated};
        log = text("%s%s", log, invent_sum(sum, 100, 10000));
    }
    write_file("log", log);
    return REPORT("log");
}

Test(sums, findings_take_them_into_account) {
    json_t *steady = report_on_seconds(0, 4 << 20);
    cr_expect_str_empty(finding_ids(steady));
    EXPECT_NUMBER(steady, "heaps.0.live_bytes.peak", 8 * MIB + KIB);
    EXPECT_NUMBER(steady, "heaps.0.live_bytes.last", 8 * MIB);
    cr_expect_str_eq(finding_ids(report_on_seconds(1 << 20, 4 << 20)), "live-set-growing ");
    EXPECT_IN(string_at(report_on_seconds(0, 1 << 19), "heaps.0.findings.0.evidence"),
              "forced 2000 pauses, which took 7.6% of the run; one came after every 512 KiB");
}

static int ascending(const void *left, const void *right) {
    return (int)(*(const int64_t *)left - *(const int64_t *)right);
}

Test(sums, a_percentile_that_is_called_exact_is_right_and_any_other_is_within_its_bin) {
    enum { PAUSES = 60, BINS = 10, WIDTH = 10 };
    uint64_t seed = 11;
    int exact = 0, estimated = 0;
    for (int round = 0; round < 500; round++) {
        int64_t lengths[PAUSES], counts[BINS] = {0};
        struct sum sum = {.min_ns = BINS * WIDTH};
        struct pause pauses[PAUSES + 1] = {{.sum = &sum}};
        struct heap heap = {.pauses = pauses, .pause_count = 1};
        for (int i = 0; i < PAUSES; i++) {
            lengths[i] = (int64_t)random_below(&seed, (i == 0 ? 1 : 2) * BINS * WIDTH);
            if (i > 0 && (lengths[i] >= BINS * WIDTH || random_below(&seed, 8) == 0)) {
                pauses[heap.pause_count++].duration_ns = lengths[i];
                continue;
            }
            counts[lengths[i] / WIDTH]++;
            sum.count++;
            pauses->duration_ns += lengths[i];
            sum.min_ns = lengths[i] < sum.min_ns ? lengths[i] : sum.min_ns;
            keep_highest(&sum.max_ns, lengths[i]);
        }
        struct bin bins[BINS];
        sum.bins = bins;
        for (int64_t i = 0; i < BINS; i++)
            if (counts[i] > 0)
                bins[sum.bin_count++] = (struct bin){i * WIDTH, (i + 1) * WIDTH, counts[i]};
        struct percentile found = {.percent = 1 + (int)random_below(&seed, 99)};
        find_percentiles(&heap, &found, 1);
        qsort(lengths, PAUSES, sizeof *lengths, ascending);
        cr_assert_leq(llabs(found.ns - lengths[(PAUSES * found.percent - 1) / 100]),
                      found.exact ? 0 : WIDTH / 2);
        (*(found.exact ? &exact : &estimated))++;
    }
    cr_expect(exact > 100 && estimated > 100);
}

Test(sums, are_spread_over_the_time_that_single_pauses_leave) {
    /* 100 ns in the 500 that are free, from 0 to 200 and from 700 to 1000. */
    struct sum sum = {.count = 20, .first_start_ns = 0, .end_ns = 1000, .max_ns = 8};
    struct pause pauses[] = {{.start_ns = 200, .duration_ns = 500},
                             {.start_ns = 995, .duration_ns = 100, .sum = &sum}};
    struct heap heap = {.pauses = pauses, .pause_count = COUNT_OF(pauses)};
    struct timeline timeline = timeline_of(&heap);
    cr_expect_eq(timeline.paused_ns, 600);
    cr_expect(minimum_utilisation(&timeline, 500).exact);
    cr_expect(!minimum_utilisation(&timeline, 600).exact);
    cr_expect_float_eq(minimum_utilisation(&timeline, 600).share, 80.0 / 600, 1e-9);
    cr_expect_float_eq(minimum_utilisation(&timeline, 2000).share, 0.7, 1e-9);
    timeline_free(&timeline);
}

Test(sums, the_longest_of_a_sum_survives_the_export_to_omr) {
    struct invented sum = {.id = 1, .start_us = 100, .pause_ns = 200000};
    write_file("log", text("%s%s", invent_log(sum, 1, 0), invent_sum(sum, 100, 10000)));
    write_file("omr", GCTAP_OK("export", "--to", "omr", "log").out);
    EXPECT_NUMBER(REPORT("omr"), "heaps.0.pause_ms.max", 0.22);
}

Test(sums, the_allocation_rate_holds_where_the_first_files_are_gone) {
    const char *log = invent_log((struct invented){0}, 1, 0);
    for (int id = 4; id <= 5; id++) {
        struct invented sum = {.id = id, .start_us = id * INT64_C(1000000), .pause_ns = 1000};
        log = text("%s%s", log, invent_sum(sum, 100, 10000));
    }
    write_file("log", log);
    json_t *report = REPORT("log");
    cr_expect_float_eq(number_at(report, "heaps.0.allocation.bytes_per_second"), 400 * MIB,
                       4 * MIB);
    EXPECT_IN(GCTAP_OK("report", "log").out, "rate ~");
}

#ifdef WITH_LIBGC /* without which the shim's test programs are not built */
Test(sums, used_bytes_are_read_where_the_heap_has_no_size) {
    record("log", NULL, LIST(BUILD_DIR "/tests/shim/programs/reporting", "no-size", "4"));
    EXPECT_NUMBER(REPORT("log"), "heaps.0.live_bytes.last", 4000);
    record("log", LIST("GCTAP_MIN_PAUSE=100s"),
           LIST(BUILD_DIR "/tests/shim/programs/reporting", "no-size", "4"));
    EXPECT_NUMBER(REPORT("log"), "heaps.0.live_bytes.last", 4000);
}
#endif
