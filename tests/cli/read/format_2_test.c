/* What format 2 adds to gctap's log, on logs whose figures are known beforehand. */
#include "command.h"
#include "invent.h"

#include "common/memory.h"
#include "common/units.h"
#include "read/read.h"

SCRATCH_SUITE(format_2);

static const struct invented demo = {0};
static struct log *current_log;

static const struct heap *heap_in(const char *const *paths) {
    size_t count = 0;
    while (paths[count])
        count++;
    log_free(current_log);
    current_log = read_logs(paths, count, 0);
    cr_assert(current_log && current_log->heap_count == 1);
    return current_log->heaps[0];
}

static void write_log(const char *path, const char *stanzas) {
    write_file(path, text(HEADER "%s%s", invent_initialized(demo), stanzas));
}

static const struct heap *heap_with(const char *stanzas) {
    write_log("log", stanzas);
    return heap_in(LIST("log"));
}

Test(format_2, the_pause_element_overrides_the_classic_ones) {
    const char *extra =
        "<pause cause=\"finalizers\" reason=\"table\" collections=\"slice partial\" "
        "generation=\"1\" "
        "startns=\"10000123\" ns=\"100456\" stoppingns=\"1200\" stoppedns=\"90111\">\n"
        "<phase name=\"roots\" ns=\"7\" /><phase name=\"mark\" ns=\"60789\" />\n</pause>\n"
        "<allocated bytes=\"640\" objects=\"10\" /><promoted bytes=\"64\" objects=\"2\" />\n"
        "<objects before=\"900\" after=\"500\" freed=\"400\" uncollectable=\"3\" />\n"
        "<concurrent ns=\"555\" /><stopped us=\"90\" />\n";
    const struct pause *pause =
        heap_with(invent_pause((struct invented){.id = 1, .extra = extra}))->pauses;
    cr_expect_eq(pause->cause, CAUSE_FINALIZERS);
    cr_expect_str_eq(pause->reason, "table");
    cr_expect_arr_eq(pause->collections, ((uint8_t[]){0, 1, 1, 0}), COLLECTION_COUNT);
    cr_expect_eq(pause_live_bytes(pause), UNKNOWN);
    const int64_t figures[][2] = {
        {pause->generation, 1},
        {pause->start_ns, 10000123},
        {pause->duration_ns, 100456},
        {pause->stopping_ns, 1200},
        {pause->stopped_ns, 90111},
        {pause->phase_count, 2},
        {pause_phase_ns(pause, "roots"), 7},
        {pause_phase_ns(pause, PHASE_MARK), 60789},
        {pause->allocated_objects, 10},
        {pause->promoted_bytes, 64},
        {pause->promoted_objects, 2},
        {pause->objects_before, 900},
        {pause->objects_after, 500},
        {pause->freed_objects, 400},
        {pause->uncollectable_objects, 3},
        {pause->concurrent_ns, 555},
    };
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        cr_expect_eq(figures[i][0], figures[i][1], "figure %zu", i);
}

Test(format_2, words_of_a_later_release_claim_nothing) {
    const char *extra = "<pause cause=\"moon\" collections=\"mixed\" ns=\"5\" />";
    const struct heap *heap = heap_with(text(
        "%s%s", invent_pause((struct invented){.id = 1, .extra = extra}),
        invent_stanza(demo, "collector-warning", "details=\"very large block\" code=\"new\"")));
    cr_expect_eq(heap->pauses->cause, CAUSE_OTHER);
    cr_expect_eq(pause_collection(heap->pauses), COLLECTION_PARTIAL);
    cr_expect_eq(heap->incidents->code, CODE_NONE);
}

Test(format_2, incidents_have_codes_and_counts) {
    static const struct {
        const char *name, *attributes;
        enum incident_code code;
        int64_t count;
    } cases[] = {
        {"collector-warning", "code=\"finalization-cycle\" count=\"299\"", CODE_FINALIZATION_CYCLE,
         299},
        {"out-of-memory", "code=\"start-up\" count=\"2\"", CODE_START_UP, 2},
        {"abandoned", "us=\"12\" ns=\"12345\" count=\"3\"", CODE_NONE, 3},
        {"lost", "stanzas=\"7\"", CODE_NONE, 7},
        /* Format 1 has only libgc's words. */
        {"collector-warning", "details=\"Finalization cycle involving 0x10\"",
         CODE_FINALIZATION_CYCLE, 1},
        {"collector-warning", "details=\"Repeated allocation of very large block\"",
         CODE_LARGE_BLOCK, 1},
        {"collector-warning", "details=\"Failed to expand heap by 8 bytes\"", CODE_GROWTH_FAILED,
         1},
        {"collector-warning", "details=\"Out of Memory! Returning NULL!\"", CODE_OUT_OF_MEMORY, 1},
        {"collector-warning", "details=\"Could not open /proc/stat\"", CODE_NONE, 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct heap *heap =
            heap_with(invent_stanza(demo, cases[i].name, cases[i].attributes));
        cr_assert_eq(heap->incident_count, 1);
        cr_expect_str_eq(incident_names[heap->incidents->kind], cases[i].name);
        cr_expect_eq(heap->incidents->code, cases[i].code, "%s", cases[i].attributes);
        cr_expect_eq(heap->incidents->count, cases[i].count);
        cr_expect_eq(heap->incidents->duration_ns,
                     heap->incidents->kind == INCIDENT_ABANDONED ? 12345 : UNKNOWN);
    }
}

Test(format_2, tables_are_kept_by_name_and_count_once) {
    struct invented census = {.start_us = 5,
                              .extra = "<row name=\"Order\" objects=\"10\" bytes=\"480\" />\n"
                                       "<row name=\"a &lt; b\" bytes=\"64\" errorbytes=\"8\" />\n"};
    write_log("log", text("%s<table border=\"1\"><tr /></table>\n%s",
                          invent_stanza(census, "table", "name=\"types\" omitted=\"120\""),
                          invent_stanza(census, "table", "name=\"holders\"")));
    const struct heap *heap = heap_in(LIST("log", "log"));
    cr_expect_eq(current_log->damaged, 0);
    cr_assert_eq(heap->table_count, 2);
    const struct table *table = &heap->tables[heap->tables->kind != TABLE_TYPES];
    cr_expect_eq(table->time_ns, 5000);
    cr_expect_eq(table->omitted, 120);
    cr_assert_eq(table->row_count, 2);
    cr_expect_eq(table->rows[0].bytes, 480);
    cr_expect_str_eq(table->rows[1].name, "a < b");
    cr_expect_eq(table->rows[1].objects, UNKNOWN);
    cr_expect_eq(table->rows[1].error_bytes, 8);
}

/* Twelve pauses of 29 us in all, within the first 400 ms of second `id` - 1. */
static const char *short_pauses(int id) {
    long long start = (id - 1) * NS_PER_SECOND + 1000;
    const char *sums = text(
        "<sum cause=\"explicit\" collections=\"full\" count=\"2\" startns=\"%lld\" "
        "laststartns=\"%lld\" "
        "endns=\"%lld\" ns=\"9000\" minns=\"4000\" maxns=\"5000\">\n"
        "<bytes usedafter=\"700\" heapafter=\"4096\" peakusedafter=\"800\" peakheap=\"8192\" />\n"
        "<moved objects=\"3\" bytes=\"48\" pauses=\"1\" />\n</sum>\n"
        "<sum cause=\"allocation\" collections=\"partial\" generation=\"0\" count=\"10\" "
        "startns=\"%lld\" "
        "laststartns=\"%lld\" endns=\"%lld\" ns=\"20000\" minns=\"1800\" maxns=\"2500\">\n"
        "<phase name=\"scavenge\" ns=\"15000\" />\n"
        "<durations fromns=\"1792\" belowns=\"2048\" count=\"9\" />\n"
        "<durations fromns=\"2048\" belowns=\"2560\" count=\"1\" />\n"
        "<allocated bytes=\"1000\" />\n<objects after=\"5\" freed=\"70\" peak=\"9\" />\n</sum>\n"
        "<usage residentbytes=\"%d\" />\n",
        start + 100 * NS_PER_MS, start + 200 * NS_PER_MS, start + 200 * NS_PER_MS + 4000, start,
        start + 400 * NS_PER_MS - 3000, start + 400 * NS_PER_MS - 1000, 4096 * id);
    return invent_stanza((struct invented){.start_us = start / 1000, .extra = sums}, "short-pauses",
                         text("id=\"%d\" belowns=\"1000000\"", id));
}

/* 10 ms, which begin 500 ms into second `id` - 1. */
static const char *long_pause(int id) {
    return invent_pause(
        (struct invented){.id = id, .start_us = id * 1000000 - 500000, .pause_us = 10000});
}

Test(format_2, short_pauses) {
    const struct heap *heap = heap_with(short_pauses(1));
    cr_assert_eq(heap->pause_count, 2);
    const struct pause *full = &heap->pauses[0], *young = &heap->pauses[1];
    const int64_t figures[][2] = {
        {heap_tally(heap).count, 12},
        {heap_tally(heap).total_ns, 29000},
        {heap_tally(heap).max_ns, 5000},
        {heap->until_ns, 400 * NS_PER_MS},
        {pause_live_bytes(full), 700},
        {full->sum->peak_used_after, 800},
        {full->sum->peak_heap, 8192},
        {compactions_in(full), 1},
        {full->phase_count, 0},
        {full->resident_bytes, UNKNOWN},
        {young->resident_bytes, 4096},
        {young->sum->first_start_ns, 1000},
        {young->allocated_bytes, 1000},
        {young->sum->peak_objects_after, 9},
        {(int64_t)young->sum->bin_count, 2},
        {pause_phase_ns(young, PHASE_SCAVENGE), 15000},
    };
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        cr_assert_eq(figures[i][0], figures[i][1], "figure %zu", i);
    cr_expect_eq(young->sum->bins[1].below_ns, 2560);

    heap = heap_with(edited(short_pauses(1), "count=\"9\"", "count=\"8\""));
    cr_expect_eq(heap_tally(heap).count, 12);
    cr_expect_eq(heap->pauses[1].sum->bin_count, 0);
    cr_expect_eq(heap_with(edited(short_pauses(1), "count=\"10\"", "count=\"0\""))->pause_count, 0);
    cr_expect_eq(current_log->damaged, 1);
}

/* A long pause is written before the sum of its neighbours, which may have ended before it. So a
 * file can begin with something older than all of the previous file. */
Test(format_2, a_rotated_set_of_sums_in_any_order_or_twice) {
    const char *files[] = {long_pause(1), text("%s%s", short_pauses(1), long_pause(2)),
                           short_pauses(2), text("%s%s", long_pause(3), short_pauses(3))};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        write_log(text("%zu", i), files[i]);
    write_log("whole", text("%s%s%s%s", files[0], files[1], files[2], files[3]));
    const char *expected = GCTAP_OK("report", "--json", "whole").out;
    EXPECT_NUMBER(parse_json(expected), "heaps.0.pauses", 39);
    EXPECT_NUMBER(parse_json(expected), "heaps.0.gaps", 0);
    cr_expect_str_eq(GCTAP_OK("report", "--json", "3", "1", "0", "2").out, expected);
    struct outcome twice = GCTAP_OK("report", "--json", "2", "whole", "1");
    cr_expect_str_eq(twice.out, expected);
    EXPECT_IN(twice.err, "25 pauses were given more than once");
}

Test(format_2, a_missing_file_of_sums_is_one_gap) {
    for (int id = 1; id <= 4; id++) {
        write_log(text("%d", id), text("%s%s", long_pause(id), short_pauses(id)));
        write_log(text("sums-%d", id), short_pauses(id));
    }
    static const struct {
        const char *files[2];
        double elapsed_ms, gaps;
    } cases[] = {
        /* From the end of one sum to the start of the next, only the long pause was logged. */
        {{"1", "3"}, 400 + 10 + 509.999, 1},
        {{"3", "4"}, 1509.999, 1},
        {{"2", "4"}, 399.999 + 10 + 509.999, 2},
        {{"sums-1", "sums-4"}, 400 + 399.999, 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *report = REPORT(cases[i].files[1], cases[i].files[0]);
        EXPECT_NUMBER(report, "heaps.0.elapsed_ms", cases[i].elapsed_ms);
        EXPECT_NUMBER(report, "heaps.0.gaps", cases[i].gaps);
    }
}

Test(format_2, follow_has_a_line_for_each_sum) {
    write_log("log", text("%s%s", long_pause(1), short_pauses(1)));
    const char *lines = shell("\"$GCTAP\" follow - < log").out;
    cr_expect_eq(count_of(lines, "\n"), 4, "%s", lines);
    EXPECT_IN(lines, "explicit");
}
