#include "command.h"
#include "invent.h"

#include <libxml/parser.h>
#include <stdlib.h>

SCRATCH_SUITE(export);

#define EXPORT(format, ...) (GCTAP_OK("export", "--to", format, __VA_ARGS__).out)

static const struct invented awkward = {
    .program = "=a,&quot;b&quot;\\&#10;c;--&gt;",
    .extra = "<stack><frame object=\"/lib/libgc.so.1\" offset=\"0x10\" />"
             "<frame object=\"/lib/libgc.so.1\" offset=\"0x20\" symbol=\"GC_malloc\" />"
             "<frame object=\"/bin/demo\" offset=\"0x30\" /><frame object=\"/bin/demo\" "
             "offset=\"0x40\" symbol=\"ma;in\" /></stack>",
};

static const char *line_at(const char *lines, size_t index) {
    char *rest = kept(strdup(lines)), *line = strsep(&rest, "\n");
    for (; index > 0; index--)
        line = strsep(&rest, "\n");
    cr_assert_not_null(line);
    return line;
}

static double total_of(json_t *report, const char *path) {
    double total = 0;
    for (size_t i = 0; i < json_array_size(at(report, "heaps")); i++)
        total += number_at(report, text("heaps.%zu.%s", i, path));
    return total;
}

Test(export, csv) {
    write_file("log", invent_log(awkward, 1, 3));
    const char *csv = EXPORT("csv", "log");
    cr_expect_eq(count_of(csv, "\n"), 4);
    cr_expect_str_eq(
        line_at(csv, 2),
        "mcheap,\"'=a,\"\"b\"\"\\\\x0ac;-->\",100,1,20.000,0.200,allocation,,global,,,0.060,0.030,,"
        ",24,4194304,"
        "8388608,1048576,1048576,8388608,8388608,,,,false,exact,exact,exact,exact,1930381200000000,"
        "\"GC_malloc < demo+0x30 < ma;in\",1,20.000,0.200,full,1,0,0,,,,,,,,,,,,mark=0.060 "
        "sweep=0.030");
    const char *manual = read_file(SOURCE_DIR "/docs/exports.md");
    char *rest, *header = kept(strdup(line_at(csv, 0)));
    cr_expect_eq(count_of(header, ","), count_of(line_at(csv, 2), ",") - 1);
    for (char *column = strtok_r(header, ",", &rest); column; column = strtok_r(NULL, ",", &rest))
        EXPECT_IN(manual, text("`%s`", column));
}

Test(export, jsonl) {
    write_file("log", invent_log(awkward, 1, 3));
    const char *lines = EXPORT("jsonl", "log");
    cr_expect_eq(count_of(lines, "\n"), 3);
    json_t *row = parse_json(line_at(lines, 2));
    cr_expect_str_eq(string_at(row, "program"), "=a,\"b\"\\\nc;-->");
    cr_expect_str_eq(string_at(row, "stack.1"), "demo+0x30");
    EXPECT_NUMBER(row, "pause_ms", 0.3);
    EXPECT_NULL(row, "compact_ms");
    EXPECT_NULL(parse_json(line_at(EXPORT("jsonl", FIXTURE("j9-classic.xml")), 0)), "live_bytes");
}

Test(export, folded) {
    write_file("log",
               text("%s%s", invent_log(awkward, 1, 3), invent_pauses((struct invented){0}, 4, 4)));
    cr_expect_str_eq(EXPORT("folded", "log"), "=a,\"b\"\\\\x0ac:-->;ma:in;demo+0x30;GC_malloc 600\n"
                                              "=a,\"b\"\\\\x0ac:-->;[allocation] 400\n");
    EXPECT_IN(GCTAP_OK("export", "--to", "folded", FIXTURE("j9-current.xml")).err,
              "GCTAP_STACKS=1");
}

static bool is_slice(json_t *event, const char *category) {
    return *string_at(event, "ph") == 'X' &&
           (!category || strcmp(string_at(event, "cat"), category) == 0);
}

static double end_of(json_t *slice) {
    return number_at(slice, "ts") + number_at(slice, "dur");
}

/* How many pauses on the slice's track overlap it; each must hold all of it. */
static size_t pauses_around(json_t *events, json_t *slice) {
    size_t around = 0;
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *pause = json_array_get(events, i);
        if (!is_slice(pause, "pause") || number_at(pause, "tid") != number_at(slice, "tid") ||
            end_of(pause) <= number_at(slice, "ts") || end_of(slice) <= number_at(pause, "ts"))
            continue;
        cr_expect(number_at(pause, "ts") <= number_at(slice, "ts") &&
                  end_of(slice) <= end_of(pause));
        around++;
    }
    return around;
}

Test(export, perfetto_slices_nest) {
    /* Pauses that overlap, as wrapped calls do, and one that is shorter than its phases. */
    write_file("log", text("%s%s", invent_log((struct invented){.pause_us = 15000}, 1, 3),
                           invent_pause((struct invented){.id = 9, .pause_us = 70})));
    const char *trace = EXPORT("perfetto", "log", FIXTURE("j9-current.xml"));
    json_t *events = at(parse_json(trace), "traceEvents");
    size_t pauses = 0, phases = 0;
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *event = json_array_get(events, i);
        pauses += is_slice(event, "pause");
        phases += is_slice(event, "phase");
        if (is_slice(event, NULL))
            cr_expect_eq(pauses_around(events, event), 1);
    }
    cr_expect_eq(pauses, 7);
    cr_expect_eq(phases, 11);
    EXPECT_IN(trace, "{\"args\":{\"bytes\":1048576},\"ph\":\"C\",\"name\":\"heap 1 live\"");
    EXPECT_IN(trace, "\"name\":\"out-of-memory\"");
}

Test(export, openmetrics) {
    write_file("log", text("%s%s", invent_log(awkward, 1, 12),
                           invent_log((struct invented){.epoch_us = 1930381300000000}, 1, 0)));
    const char *metrics =
        EXPORT("openmetrics", "log", FIXTURE("format-1.xml"), FIXTURE("j9-classic.xml"));
    cr_expect(ends_with(metrics, "\n# EOF\n"));
    EXPECT_IN(metrics, "\",cause=\"allocation\",le=\"0.0005\"} 5\n");
    EXPECT_IN(metrics, "\",cause=\"allocation\",le=\"+Inf\"} 12\n");
    EXPECT_IN(metrics, "\",cause=\"allocation\"} 0.007800\n");
    EXPECT_IN(metrics, "id=\"out-of-memory\"} 1\n");
    write_file("metrics", metrics);
    struct outcome check = shell("promtool check metrics <metrics");
    if (check.status == 127)
        cr_skip_test("promtool is not installed");
    cr_expect_eq(check.status, 0, "%s%s", check.out, check.err);
}

Test(export, omr_keeps_every_pause) {
    for (const char *const *log =
             LIST(FIXTURE("format-1.xml"), FIXTURE("j9-classic.xml"), FIXTURE("j9-current.xml"));
         *log; log++) {
        const char *xml = EXPORT("omr", *log);
        xmlDoc *document = xmlReadDoc((const xmlChar *)xml, NULL, NULL, XML_PARSE_NONET);
        cr_assert_not_null(document);
        xmlFreeDoc(document);
        EXPECT_IN(xml, "version=\"R28_Java8");
        write_file("omr", xml);
        json_t *original = REPORT(*log), *again = REPORT("omr");
        double pauses = total_of(original, "pauses");
        EXPECT_NUMBER(again, "heaps.0.pauses", pauses);
        EXPECT_NUMBER(again, "heaps.0.pause_ms.total", total_of(original, "pause_ms.total"));
        cr_expect_eq((double)(count_of(xml, "<af-start") + count_of(xml, "<sys-start")), pauses);
        cr_expect_eq((double)count_of(xml, "<gc-end"), pauses);
    }
    EXPECT_NUMBER(REPORT("omr"), "heaps.0.live_bytes.last", 2500);
}
