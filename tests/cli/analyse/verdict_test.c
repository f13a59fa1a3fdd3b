/* What a report says besides its findings, so that "No findings" is no false comfort. */
#include "command.h"
#include "invent.h"

#include "common/units.h"

#include <stdlib.h>

SCRATCH_SUITE(verdict);

#define FINISHED invent_stanza((struct invented){.start_us = 2000000}, "finished", "")

/* The text report on one line. */
static const char *report_on(const char *log) {
    write_file("log", log);
    return shell("$GCTAP report log | tr -s ' \\n' ' '").out;
}

static const char *note_ids(void) {
    const char *ids = "";
    json_t *notes = at(REPORT("log"), "heaps.0.notes");
    for (size_t i = 0; i < json_array_size(notes); i++)
        ids = text("%s%s ", ids, string_at(json_array_get(notes, i), "id"));
    return ids;
}

static const char *quiet_log(int count) {
    return invent_log((struct invented){.pause_us = 10}, 1, count);
}

Test(verdict, a_level_heap_has_its_trend_and_no_note) {
    EXPECT_IN(report_on(quiet_log(40)), "No findings. No lasting growth: at its last 21 counts, "
                                        "live data stayed at 1.00 MiB in 200 ms (+0 B/s).");
    cr_expect_str_eq(string_at(REPORT("log"), "heaps.0.trend.verdict"), "level");
    cr_expect_str_empty(note_ids());
}

static const char *log_of(int count, double (*live_bytes)(int id)) {
    const char *log = quiet_log(0);
    for (int id = 1; id <= count; id++) {
        struct invented pause = {.id = id, .pause_us = 10, .live = (int64_t)live_bytes(id)};
        log = text("%s%s", log, invent_pause(pause));
    }
    return log;
}

static double a_kib_more_each_time(int id) {
    return MIB + id * KIB;
}

Test(verdict, a_leak_has_its_rate_however_small_it_is) {
    EXPECT_IN(report_on(log_of(80, a_kib_more_each_time)), "(+100 KiB/s)");
    json_t *trend = at(REPORT("log"), "heaps.0.trend");
    cr_expect_str_eq(string_at(trend, "verdict"), "growing");
    cr_expect_str_eq(string_at(trend, "unit"), "bytes");
    EXPECT_NUMBER(trend, "per_second", 100 * KIB);
}

/* The teeth are too tall and too few to prove the rise beneath them. */
static double rising_teeth(int id) {
    return MIB + id * 16 * KIB + id % 2 * 4 * MIB;
}

Test(verdict, a_rise_that_is_not_proven_is_not_called_level) {
    EXPECT_IN(report_on(log_of(30, rising_teeth)), "neither grew steadily nor levelled off");
}

static double level_teeth(int id) {
    return MIB + id % 3 * MIB;
}

Test(verdict, wide_swings_are_said_to_hide_a_small_rise) {
    EXPECT_IN(report_on(log_of(30, level_teeth)), "A rise smaller than those swings may not show.");
}

/* Pauses `first` to `first` + 39, of a program that keeps a tenth of what it allocates, and as much
 * outside its heap. */
static const char *gathering(int first, int64_t apart_us) {
    const char *log = quiet_log(0);
    for (int id = first; id < first + 40; id++) {
        int64_t kept = (int64_t)(id - first + 1) << 20;
        struct invented pause = {.id = id,
                                 .start_us = id * apart_us,
                                 .pause_us = 10,
                                 .live = kept,
                                 .size = 64 << 20,
                                 .allocated = 10 << 20};
        pause.extra = text("<usage residentbytes=\"%lld\" />\n", (long long)pause.size + kept);
        log = text("%s%s", log, invent_pause(pause));
    }
    return log;
}

Test(verdict, a_brief_and_fast_rise_is_left_open) {
    EXPECT_IN(report_on(gathering(1, 100000)),
              "kept 10% of what it allocated. One that is still building its data looks like that, "
              "and so does a fast leak. A run that repeats its work for a few minutes");
    cr_expect_str_empty(finding_ids(REPORT("log")));
    cr_expect_str_eq(note_ids(), "building-outside-heap ");
    EXPECT_IN(GCTAP_OK("report", "--fail-if", "finding=live-set-growing", "log").err,
              "too short to show a leak");
}

Test(verdict, the_same_rise_for_minutes_is_a_leak) {
    write_file("log", gathering(1, 3000000));
    cr_expect_str_eq(finding_ids(REPORT("log")), "live-set-growing growth-outside-heap ");
    cr_expect_str_empty(note_ids());
}

Test(verdict, what_rotation_has_left_of_an_old_process_is_not_building) {
    write_file("log", gathering(5000, 100000));
    cr_expect_str_eq(finding_ids(REPORT("log")), "live-set-growing growth-outside-heap ");
}

Test(verdict, the_summary_of_a_run_does_not_pass_over_a_fast_rise) {
    const char *script =
        text("MCHEAP_MODE=full $GCTAP run %s builds-until-it-ends 2>&1 | tr -s ' \\n' ' '",
             CLI_PROGRAM("mishaps-mcheap"));
    EXPECT_IN(shell(script).out, "and so does a fast leak");
}

Test(verdict, a_short_run_says_what_would_settle_it) {
    EXPECT_IN(report_on(quiet_log(3)),
              "No findings. The run is too short to tell whether it leaks: that takes 5 counts of "
              "live data by full collections, and the log has 3. Run it for longer, or with "
              "MCHEAP_MODE=full.");
    EXPECT_NULL(REPORT("log"), "heaps.0.trend.per_second");
}

Test(verdict, a_run_that_is_much_paused_points_to_tune) {
    EXPECT_IN(report_on(invent_log((struct invented){.pause_us = 3000}, 1, 20)),
              "'gctap tune' measures whether a setting lowers that.");
    cr_expect_str_eq(note_ids(), "much-paused ");
    EXPECT_IN(report_on(invent_log((struct invented){.pause_us = 3000, .collector = "toy"}, 1, 20)),
              "'gctap tune' knows no setting of this collector");
}

Test(verdict, a_finding_that_explains_the_pauses_takes_the_place_of_that_note) {
    write_file("forced", invent_log((struct invented){.kind = "full", .pause_ns = 3000000}, 1, 20));
    const char *log = shell("sed 's/cause=\"allocation\"/cause=\"finalizers\"/' forced").out;
    EXPECT_IN(report_on(log), "finalizer-pressure");
    cr_expect_str_empty(note_ids());
}

Test(verdict, lost_and_damaged_stanzas_are_named) {
    const char *lost = invent_stanza((struct invented){.id = 21}, "lost", "count=\"7\"");
    EXPECT_IN(report_on(text("%s%s", quiet_log(20), lost)), "7 stanzas were lost");
    cr_expect_str_eq(note_ids(), "lost-stanzas ");
    EXPECT_IN(report_on(edited(quiet_log(20), "<minimum ", "<minimum <")), "1 stanza is damaged");
    EXPECT_IN(note_ids(), "damaged-stanzas ");
}

static const char *with_setting(const char *log, const char *name, const char *value) {
    return edited(
        log, "version=\"1\" />",
        text("version=\"1\">\n<setting name=\"%s\" value=\"%s\" />\n</collector>", name, value));
}

Test(verdict, the_unseen_slices_of_libgc_are_named) {
    const char *log = invent_log((struct invented){.collector = "libgc"}, 1, 3);
    EXPECT_NOT_IN(report_on(log), "marks in slices");
    EXPECT_IN(report_on(with_setting(log, "GC_ENABLE_INCREMENTAL", "1")), "marks in slices");
}

/* An interpreter's collections, one a second, with a resident size that rises by the same step. */
static const char *collections(const char *kind, int first, int last, int mib, int step_mib) {
    const char *objects = strcmp(kind, "full") == 0 ? "<objects after=\"9000\" />\n" : "";
    const char *all = "";
    for (int second = first; second <= last; second++, mib += step_mib) {
        struct invented at = {.start_us = second * INT64_C(1000000)};
        at.extra = text("<pause cause=\"allocation\" collections=\"%s\" startns=\"%d000000000\" "
                        "ns=\"1000\" />\n%s<usage residentbytes=\"%d\" />\n",
                        kind, second, objects, mib << 20);
        all = text("%s%s", all, invent_stanza(at, "af", text("id=\"%d\"", second)));
    }
    return all;
}

static const char *report_on_python(const char *stanzas) {
    const char *start = invent_log((struct invented){.collector = "python"}, 1, 0);
    return report_on(text("%s%s", start, stanzas));
}

Test(verdict, a_process_that_grows_without_counts_is_said_to) {
    const char *uncounted = collections("partial", 1, 40, 10, 5);
    EXPECT_IN(report_on_python(uncounted), "resident size rose steadily from 105 MiB to 205 MiB");

    const char *level = collections("full", 1, 30, 10, 0);
    uncounted = collections("partial", 31, 40, 10, 20);
    EXPECT_IN(report_on_python(level), "No lasting growth");
    EXPECT_IN(report_on_python(text("%s%s", level, uncounted)), "while the process grew");
}

Test(verdict, a_heap_that_leaps_after_its_last_count_is_not_called_level) {
    const char *churn = "(do ((i 0 (+ i 1))) ((= i 4000)) (make-list 1000 i))";
    const char *leap = "(gc) (define v (make-vector 8000000 0))";
    record("level.xml", LIST(FOREIGN), LIST("guile", "-c", churn));
    record("leap.xml", LIST(FOREIGN), LIST("guile", "-c", text("%s %s", churn, leap)));
    cr_expect_str_eq(string_at(REPORT("level.xml"), "heaps.0.trend.verdict"), "level");
    EXPECT_IN(string_at(REPORT("leap.xml"), "heaps.0.trend.message"), "while the process grew");
}

Test(verdict, growth_that_ended_after_the_last_census_is_said_to_have) {
    const char *censuses = "";
    for (int second = 1; second <= 8; second++) {
        struct invented at = {.start_us = second * INT64_C(1000000)};
        at.extra = text("<row name=\"Order\" objects=\"%d000\" />\n", second);
        censuses = text("%s%s", censuses, invent_stanza(at, "table", "name=\"types\""));
    }
    EXPECT_IN(report_on_python(text("%s%s", censuses, collections("full", 9, 40, 10, 0))),
              "`Order`. That was by 8.00 s, and the heap has since stopped growing.");
    EXPECT_NOT_IN(report_on_python(text("%s%s", collections("full", 1, 7, 10, 0), censuses)),
                  "stopped growing");
}

Test(verdict, libgc_counts_the_free_lists_of_blocked_threads_too) {
    struct invented heap = {.collector = "libgc", .extra = "<accuracy after=\"estimate\" />\n"};
    EXPECT_IN(report_on(invent_log(heap, 1, 3)), "Live bytes include the threads' free lists");
}

Test(verdict, sums_that_may_still_wait_make_pauses_estimates) {
    struct invented pause = {.kind = "full", .pause_us = 2000};
    const char *log = with_setting(invent_log(pause, 1, 4), "GCTAP_MIN_PAUSE", "1000000ns");
    const char *report = report_on(log);
    EXPECT_IN(report, "Pauses ~4, taking ~8.00 ms: ~19.0% of 42.0 ms allocation ~4, taking ~8.00 "
                      "ms, longest 2.00 ms Collections ~4 full, ~0 partial Length mean ~2.00 ms, "
                      "p50 ~2.00 ms, p90 ~2.00 ms, p99 ~2.00 ms, max 2.00 ms Utilisation least in "
                      "any 1ms ~0.0%");
    EXPECT_IN(report, "short pauses may not have been written yet");
    cr_expect_str_eq(string_at(REPORT("log"), "heaps.0.accuracy.pauses"), "estimate");
    EXPECT_NOT_IN(GCTAP_OK("export", "--to", "openmetrics", "log").out, "accuracy=");

    EXPECT_NOT_IN(report_on(text("%s%s", log, FINISHED)), "~");
    EXPECT_NOT_IN(report_on(invent_log(pause, 1, 4)), "~");
}

Test(verdict, the_causes_and_phases_of_metronome_are_estimates) {
    const char *report = report_on(read_file(FIXTURE("j9-metronome.xml")));
    EXPECT_IN(report, "allocation 1, taking 20.0 ms, longest 20.0 ms "
                      "concurrent 90, taking ~250 ms, longest <=25.0 ms");
    EXPECT_IN(report, "Phases mark ~");
}

Test(verdict, only_forced_pauses_divide_what_was_allocated) {
    record("log", NULL, LIST(CLI_PROGRAM("pretender"), "mixes-pauses"));
    EXPECT_NUMBER(REPORT("log"), "heaps.0.allocation.bytes_between_forced_pauses", 40 * MIB);
}

#ifdef WITH_LIBGC
Test(verdict, a_heap_that_stopped_collecting_is_not_called_level) {
    record("log", NULL, LIST(CLI_PROGRAM("mishaps-libgc"), "never-enabled-again"));
    EXPECT_IN(string_at(REPORT("log"), "heaps.0.trend.message"), "collection was off");
    cr_expect_str_eq(string_at(REPORT("log"), "heaps.0.trend.verdict"), "unknown");
}

Test(verdict, loading_is_said_to_be_too_short_to_judge) {
    if (SANITIZED)
        cr_skip_test("libgc collects less often with the large roots of AddressSanitizer");
    record("log", NULL, LIST(CLI_PROGRAM("mishaps-libgc"), "loads-a-document"));
    cr_expect_str_eq(string_at(REPORT("log"), "heaps.0.trend.verdict"), "building");
}
#endif
