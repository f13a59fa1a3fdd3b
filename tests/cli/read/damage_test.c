/* Logs that were cut, edited or mangled, and input past the limits. */
#include "command.h"
#include "invent.h"
#include "random.h"

#include "analyse/summary.h"
#include "common/memory.h"
#include "export/export.h"
#include "read/read.h"
#include "read/stream.h"

#include <pty.h>
#include <stdlib.h>
#include <unistd.h>

SCRATCH_SUITE(damage);

static const struct invented demo = {0};

static size_t line_of(const char *log, const char *needle) {
    return 1 + count_of(text("%.*s", (int)(strstr(log, needle) - log), log), "\n");
}

Test(damage, costs_one_stanza_and_gives_the_line) {
    static const char *const edits[][2] = {
        {"totalms=\"0.300\"", "totalms=\"0.3oo\""},
        {"totalms=\"0.300\"", "totalms=\"-0.300\""},
        {"totalms=\"0.300\"", "totalms=\"99999999999999999999.000\""},
        {"totalms=\"0.300\"", "totalms=\"0.300\" x=\"\xff\""},
        {"totalms=\"0.300\"", "totalms=\"&x;\""},
        {"<time totalms=\"0.300\"", "oops & <time totalms=\"0.300\""},
        {"<time totalms=\"0.300\"", "</stanzas><time totalms=\"0.300\""},
    };
    const char *log = invent_log(demo, 1, 5);
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) {
        write_file("log", edited(log, edits[i][0], edits[i][1]));
        struct outcome outcome = GCTAP_OK("report", "--json", "log");
        EXPECT_NUMBER(parse_json(outcome.out), "heaps.0.pause_ms.total", 1.2);
        EXPECT_IN(outcome.err, text("log:%zu: warning", line_of(log, edits[i][0])));
        cr_expect_eq(count_of(outcome.err, "\n"), 1, "%s", outcome.err);
    }
}

Test(damage, any_deleted_line_costs_at_most_its_stanza) {
    const char *logs[] = {invent_log(demo, 1, 3), invent_classic(9, 1, 3), invent_current(9, 1, 3)};
    for (size_t i = 0; i < 3; i++) {
        for (const char *line = logs[i], *next; (next = strchr(line, '\n')); line = next + 1) {
            write_file("log", text("%.*s%s", (int)(line - logs[i]), logs[i], next + 1));
            struct log *log = read_logs(LIST("log"), 1, 0);
            cr_assert(log && log->heap_count == 1, "without %.60s", line);
            cr_expect_eq(log->heaps[0]->pause_count +
                             (log->heaps[0]->pause_count < 3 ? log->damaged : 0),
                         3, "without %.60s", line);
            log_free(log);
        }
    }
}

Test(damage, an_edited_header_still_describes_the_heap) {
    const char *log = invent_log(demo, 1, 3);
    const char *versions[] = {
        edited(log, "  </vmargs>\n", ""),
        edited(log, "</initialized>\n", ""),
        edited(log, "<vmarg name=\"secret\" />", "arguments removed <-- R&D"),
    };
    for (size_t i = 0; i < 3; i++) {
        write_file("log", versions[i]);
        struct outcome outcome = GCTAP_OK("report", "--json", "log");
        EXPECT_IN(outcome.err, "read only part of");
        json_t *report = parse_json(outcome.out);
        cr_expect_str_eq(string_at(report, "heaps.0.collector"), "mcheap");
        EXPECT_NUMBER(report, "heaps.0.pauses", 3);
    }
    write_file("log", invent_pauses(demo, 1, 3));
    EXPECT_NULL(REPORT("log"), "heaps.0.collector");
}

Test(damage, a_note_that_names_a_tag_invents_no_heap) {
    write_file("log", edited(invent_log(demo, 1, 3), "<initialized",
                             "see <initialized> below\n<initialized"));
    cr_expect_eq(json_array_size(at(REPORT("log"), "heaps")), 1);
}

Test(damage, a_log_with_no_stanza_is_named) {
    write_file("before", invent_log(demo, 1, 3));
    write_file("after", HEADER);
    EXPECT_IN(GCTAP("compare", "before", "after").err, "after has no stanza");
}

Test(damage, a_run_that_was_killed_in_mid_tag_does_not_spoil_the_next) {
    const char *first = invent_log(demo, 1, 3);
    write_file("log", text("%.*s%s", (int)(strstr(first, "0.300") - first), first,
                           invent_log((struct invented){.pid = 200}, 1, 4)));
    json_t *report = REPORT("log");
    EXPECT_NUMBER(report, "heaps.0.pauses", 2);
    EXPECT_NUMBER(report, "heaps.1.pauses", 4);
    EXPECT_NUMBER(report, "damaged", 1);
}

Test(damage, a_cut_gzip_file_gives_what_it_has) {
    write_file("log", invent_log(demo, 1, 200));
    struct outcome outcome = shell("gzip -c log | head -c -500 | $GCTAP report --json -");
    EXPECT_IN(outcome.err, "cut short");
    double pauses = number_at(parse_json(outcome.out), "heaps.0.pauses");
    cr_expect(pauses > 100 && pauses < 200);
}

static void count_pause(void *context, struct event *event) {
    size_t *count = context;
    if (event->kind == EVENT_PAUSE)
        cr_assert_eq(event->pause->duration_ns % (int64_t)++ * count, 0);
}

/* Feeds the bytes in pieces of random size, as a pipe or a growing file does. */
static size_t pauses_read(const char *bytes, size_t length, uint64_t *seed) {
    size_t count = 0;
    struct log *log = log_new();
    struct stream *stream = stream_open("log", log, count_pause, &count);
    for (size_t fed = 0, piece; fed < length; fed += piece) {
        piece = 1 + random_below(seed, length - fed < 200 ? length - fed : 200);
        cr_assert(stream_feed(stream, bytes + fed, piece));
    }
    cr_assert(stream_finish(stream, true));
    stream_close(stream);
    log_free(log);
    return count;
}

Test(damage, a_log_cut_at_any_byte_has_exactly_its_whole_pauses) {
    const char *logs[][2] = {{invent_log(demo, 1, 3), "</af>"},
                             {invent_classic(9, 1, 3), "</sys>"},
                             {invent_current(9, 1, 3), ".000\" />\n\n"}};
    uint64_t seed = 1;
    for (size_t i = 0; i < 3; i++) {
        size_t whole = 0, ending = strcspn(logs[i][1], "\n");
        for (size_t cut = 0; cut <= strlen(logs[i][0]); cut++) {
            whole += cut >= ending &&
                     !strncmp(logs[i][0] + cut - ending, logs[i][1], strlen(logs[i][1]));
            cr_assert_eq(pauses_read(logs[i][0], cut, &seed), whole, "log %zu, cut at %zu", i, cut);
        }
        cr_expect_eq(whole, 3);
    }
}

static void mangle(char *log, uint64_t *seed) {
    static const char bytes[] = "<>/\"&=\n 0199.-x\xff";
    size_t length = strlen(log), place = random_below(seed, length), span = random_below(seed, 300);
    if (random_below(seed, 4) == 0 && place + span < length)
        memmove(log + place, log + place + span, length - place - span + 1);
    else
        log[place] = bytes[random_below(seed, sizeof bytes - 1)];
}

Test(damage, mangled_logs_invent_no_pause_and_can_be_exported) {
    const char *logs[] = {read_file(FIXTURE("format-1.xml")), read_file(FIXTURE("j9-classic.xml")),
                          read_file(FIXTURE("j9-current.xml")),
                          read_file(FIXTURE("j9-metronome.xml")),
                          read_file(FIXTURE("j9-metronome-classic.xml"))};
    FILE *sink = fopen("/dev/null", "w");
    cr_assert(sink && freopen("messages", "w", stderr));
    uint64_t seed = 2;
    for (int round = 0; round < 1500; round++) {
        const char *original = logs[(size_t)round % COUNT_OF(logs)];
        char *copy = kept(strdup(original));
        for (size_t edits = 1 + random_below(&seed, 6); edits > 0; edits--)
            mangle(copy, &seed);
        write_file("log", copy);
        struct log *log = read_logs(LIST("log"), 1, READ_FRESH);
        size_t pauses = 0;
        for (size_t i = 0; log && i < log->heap_count; i++) {
            struct summary summary = summarise(log->heaps[i]);
            pauses += log->heaps[i]->pause_count;
            for (const struct export_format *format = export_formats; format->name; format++)
                format->write(sink, &summary, 1);
            summary_free(&summary);
        }
        cr_assert_leq(pauses, count_of(original, "\n  <time totalms") +
                                  count_of(original, "<exclusive-end") +
                                  2 * count_of(original, "heartbeat"));
        log_free(log);
    }
    fclose(sink);
}

static const char *repeated(const char *unit, size_t count) {
    char *all = kept(calloc(count + 1, strlen(unit))), *end = all;
    while (count--)
        end = stpcpy(end, unit);
    return all;
}

static struct outcome report_with(const char *extra) {
    write_file("log", text("%s%s%s", invent_log(demo, 1, 1),
                           invent_pause((struct invented){.id = 2, .extra = extra}),
                           invent_pauses(demo, 3, 3)));
    return GCTAP("report", "--json", "log");
}

Test(damage, input_past_a_limit_is_refused) {
    cr_expect_str_empty(report_with(text("%s%s", repeated("<a>", 31), repeated("</a>", 31))).err);
    cr_expect_str_empty(report_with(text("<a b=\"%s\" />", repeated("x", 65000))).err);
    const char *cases[][2] = {
        {repeated("<a>", 32), "limit of 32 levels"},
        {repeated("<a>", 1000000), "limit of 32 levels"},
        {text("<a b=\"%s\" />", repeated("x", 66000)), "limit of 64 KiB"},
        {text("<a b=\"%s\" />", repeated("x", 3000000)), "limit of 64 KiB"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct outcome outcome = report_with(cases[i][0]);
        cr_expect_eq(outcome.status, 2);
        EXPECT_IN(outcome.err, cases[i][1]);
    }
    struct outcome endless = report_with(repeated("a line of the program's output\n", 100000));
    EXPECT_IN(endless.err, "limit of 1 MiB");
    EXPECT_NUMBER(parse_json(endless.out), "heaps.0.pauses", 2);
    EXPECT_NUMBER(parse_json(endless.out), "damaged", 1);
}

Test(damage, entities_are_never_loaded) {
    write_file("other", "<time totalms=\"77.000\" />");
    const char *log = edited(invent_log(demo, 1, 2), "<time totalms=\"0.200\" />", "&other;");
    write_file("log",
               edited(log, "<verbosegc",
                      "<!DOCTYPE verbosegc [<!ENTITY other SYSTEM \"other\">]>\n<verbosegc"));
    json_t *report = REPORT("log");
    EXPECT_NUMBER(report, "heaps.0.pause_ms.total", 0.1);
    EXPECT_NUMBER(report, "damaged", 1);
}

Test(damage, warnings_are_bounded) {
    write_file("log", text("%s%s", invent_log(demo, 1, 1), repeated("<af id=\"1\">\n", 500)));
    struct outcome outcome = GCTAP_OK("report", "log");
    cr_expect_eq(count_of(outcome.err, "\n"), 21);
    EXPECT_IN(outcome.err, "480 more");
}

Test(damage, a_long_read_shows_progress_only_on_a_terminal) {
    write_file("log", text("%s%s", repeated("a line of the program's output\n", 600000),
                           invent_log(demo, 1, 1)));
    cr_expect_str_empty(GCTAP_OK("report", "log").err);
    int master, slave;
    char name[256], shown[256] = "";
    cr_assert_eq(openpty(&master, &slave, name, NULL, NULL), 0);
    cr_assert_eq(shell(text("$GCTAP report log 2>%s", name)).status, 0);
    cr_assert_eq(write(slave, "\n", 1), 1);
    for (size_t length = 0; !strchr(shown, '\n') && length < sizeof shown - 1; length++)
        cr_assert_eq(read(master, shown + length, 1), 1);
    EXPECT_IN(shown, "reading log: 90%\r\033[K");
}
