/* Each way in which J9 begins a pause, in both dialects. docs/j9.md has the same cases. */
#include "command.h"
#include "invent.h"

#include "common/memory.h"
#include "common/units.h"
#include "read/read.h"

SCRATCH_SUITE(j9);

#define CURRENT_HEAD                                                 \
    "<verbosegc version=\"1a2b3c4\">\n"                              \
    "<initialized id=\"1\" timestamp=\"2031-03-04T09:00:00.000\">\n" \
    "  <attribute name=\"maxHeapSize\" value=\"0x10000000\" />\n"    \
    "</initialized>\n"
#define CLASSIC_HEAD "<verbosegc version=\"20310101_AA\">\n"

#define AF(type) "<af-start totalBytesRequested=\"64\" " type " />\n"
#define MET "<allocation-satisfied />\n<af-end success=\"true\" />\n"
#define NOT_MET "<af-end success=\"false\" />\n"
#define SYS(reason) "<sys-start reason=\"" reason "\" />\n"
#define TAXATION "<allocation-taxation taxation-threshold=\"4194304\" />\n"
#define BEGIN(type) "<cycle-start type=\"" type "\" />\n"
#define END(type) "<cycle-end type=\"" type "\" />\n"
#define WORK(type, operations)                                                          \
    "<gc-start type=\"" type "\">\n<mem-info free=\"4194304\" total=\"268435456\" />\n" \
    "</gc-start>\n" operations "<gc-end type=\"" type "\">\n"                           \
    "<mem-info free=\"8388608\" total=\"268435456\" />\n</gc-end>\n"
#define CYCLE(type) BEGIN(type) WORK(type, "") END(type)
#define WARNING(details) "<warning details=\"" details "\" />\n"

/* The threads have stopped `at_ms` into the run, after 2 ms. They go on 18 ms later. */
static const char *exclusive(int id, int at_ms, const char *body) {
    return text("<exclusive-start id=\"%d\" timestamp=\"2031-03-04T09:00:%02d.%03d\">\n"
                "  <response-info timems=\"2.000\" threads=\"3\" />\n</exclusive-start>\n%s"
                "<exclusive-end id=\"%d\" durationms=\"18.000\" />\n",
                id, at_ms / 1000, at_ms % 1000, body, id + 1);
}

#define FREE(bytes) "<tenured freebytes=\"" #bytes "\" totalbytes=\"9000\" />\n"
#define GC(type, inner) "<gc type=\"" type "\">\n" inner FREE(5000) "</gc>\n"
#define REQUEST(bytes) "<minimum requested_bytes=\"" #bytes "\" />\n"

/* A pause of 20 ms, 2 of them for stopping, that begins with 1000 bytes free. */
static const char *classic(const char *tag, const char *body) {
    return text("<%s id=\"1\" timestamp=\"Mar 04 09:00:01 2031\" intervalms=\"0.000\">\n"
                "<time exclusiveaccessms=\"2.000\" />\n" FREE(
                    1000) "%s"
                          "<time totalms=\"20.000\" />\n</%.*s>\n",
                tag, body, (int)strcspn(tag, " "), tag);
}

static struct log *current_log;

static const struct heap *only_heap(const char *content) {
    log_free(current_log);
    write_file("log", content);
    current_log = read_logs(LIST("log"), 1, 0);
    cr_assert(current_log && current_log->heap_count == 1 && !current_log->damaged, "%s", content);
    return current_log->heaps[0];
}

/* "cause (reason): kinds; incidents" */
static const char *outline(const struct heap *heap) {
    cr_assert_eq(heap->pause_count, 1);
    const struct pause *pause = heap->pauses;
    const char *words = cause_names[pause->cause];
    words = pause->reason ? text("%s (%s):", words, pause->reason) : text("%s:", words);
    for (int kind = COLLECTION_SLICE; kind < COLLECTION_COUNT; kind++)
        for (int i = 0; i < pause->collections[kind]; i++)
            words = text("%s %s", words, collection_names[kind]);
    for (const struct incident *each = heap->incidents;
         heap->incidents && each < heap->incidents + heap->incident_count; each++)
        words = text("%s; %s", words,
                     each->code ? incident_code_names[each->code] : incident_names[each->kind]);
    return words;
}

static void expect_pause(const char *log, const char *expected) {
    const struct heap *heap = only_heap(log);
    cr_expect_str_eq(outline(heap), expected, "\"%s\", not \"%s\", in:\n%s", outline(heap),
                     expected, log);
    cr_expect_eq(heap->pauses->duration_ns, 20 * NS_PER_MS);
    cr_expect_eq(heap->pauses->stopping_ns, 2 * NS_PER_MS);
}

Test(j9, every_cause_and_kind_in_the_current_dialect) {
    static const char *const cases[][2] = {
        {AF("type=\"nursery\"") CYCLE("scavenge") MET, "nursery: partial"},
        {AF("") CYCLE("scavenge") MET, "nursery: partial"},
        {AF("type=\"tenure\"") CYCLE("global") MET, "allocation: full"},
        {AF("type=\"nursery\"") "<percolate-collect reason=\"why\" />" CYCLE("global") MET,
         "nursery (why): full"},
        {AF("type=\"nursery\"") BEGIN("scavenge")
             WORK("scavenge", "<gc-op type=\"scavenge\">" WARNING(
                                  "aborted collection due to insufficient free space") "</gc-op>")
                 END("scavenge") CYCLE("global") MET,
         "nursery: full"},
        {AF("type=\"nursery\"") CYCLE("scavenge") CYCLE("global") NOT_MET AF("type=\"tenure\"")
             CYCLE("global") MET,
         "allocation: partial full full"},
        {AF("type=\"nursery\"") CYCLE("scavenge") NOT_MET, "nursery: partial"},
        {AF("") CYCLE("global") CYCLE("global") NOT_MET, "allocation: full full; out-of-memory"},
        {AF("") CYCLE("global") "<event>" WARNING(
             "excessive gc activity detected, will fail on allocate") "</event>" MET,
         "allocation: full; out-of-memory"},
        {AF("") CYCLE("epsilon") NOT_MET, "allocation:; out-of-memory"},
        {"<event>" WARNING("exclusive access acquired to satisfy allocation") "</event>",
         "allocation:"},
        {"", "other:"},

        {SYS("explicit") CYCLE("global"), "explicit: full"},
        {SYS("explicit not aggressive") CYCLE("global"), "explicit: full"},
        {"<sys-start />" CYCLE("global"), "explicit: full"},
        {SYS("vm idle") CYCLE("global"), "runtime (vm idle): full"},
        {SYS("rasdump") CYCLE("global"), "runtime (rasdump): full"},
        {SYS("prepare for checkpoint GC") CYCLE("global"),
         "runtime (prepare for checkpoint GC): full"},
        {SYS("native out of memory") CYCLE("global"),
         "runtime (native out of memory): full; native-memory"},

        {BEGIN("global"), "concurrent: slice"},
        {"<concurrent-global-final />" WORK("global", "") END("global"), "concurrent: full"},
        {"<concurrent-collection-start />" WORK("global", "") END("global"), "concurrent: full"},
        {AF("") "<concurrent-halted />" WORK("global", "") END("global") MET, "allocation: full"},
        {SYS("explicit") "<concurrent-aborted />" CYCLE("global"), "explicit: full"},

        {AF("type=\"nursery\"") BEGIN("scavenge") WORK("scavenge", "") MET, "nursery: slice"},
        {AF("type=\"nursery\"") WORK("scavenge", "") END("scavenge") MET, "nursery: partial"},
        {SYS("explicit") WORK("scavenge", "") END("scavenge") CYCLE("global"),
         "explicit: partial full"},

        {TAXATION CYCLE("partial gc"), "allocation (allocation taxation): partial"},
        {TAXATION BEGIN("global mark phase") WORK("global mark phase", ""),
         "allocation (allocation taxation): slice"},
        {TAXATION WORK("global mark phase", "") END("global mark phase"),
         "allocation (allocation taxation): slice"},
        {AF("") "<cycle-continue />" WORK("global garbage collect", "")
             END("global garbage collect") MET,
         "allocation: full"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_pause(text(CURRENT_HEAD "%s", exclusive(2, 1000, cases[i][0])), cases[i][1]);
}

Test(j9, every_cause_and_kind_in_the_classic_dialect) {
    static const char *const cases[][3] = {
        {"af type=\"nursery\"", GC("scavenger", ""), "nursery: partial"},
        {"af type=\"nursery\"", "<percolating_collect reason=\"why\" />" GC("global", ""),
         "nursery (why): full"},
        {"af type=\"nursery\"", GC("scavenger", WARNING("aborted collection")) GC("global", ""),
         "nursery: full"},
        {"af type=\"nursery\"", REQUEST(8000) GC("global", "") FREE(5000), "nursery: full"},
        {"af type=\"tenured\"", REQUEST(5000) GC("global", "") FREE(0), "allocation: full"},
        {"af type=\"tenured\"", REQUEST(5001) GC("global", "") FREE(5000),
         "allocation: full; out-of-memory"},
        {"af type=\"tenured\"",
         REQUEST(8000) GC("global", "") "<tenured freebytes=\"0\" totalbytes=\"12000\" />",
         "allocation: full"},
        {"af type=\"tenured\"",
         GC("global", "") WARNING("excessive gc activity detected, will fail on allocate"),
         "allocation: full; out-of-memory"},
        {"af type=\"tenured\"", FREE(900), "allocation:"},
        {"sys", GC("global", ""), "explicit: full"},
        {"sys", GC("global", "<compaction reason=\"rasdump\" />"), "runtime (rasdump): full"},
        {"con event=\"collection\"", GC("global", ""), "concurrent: full"},

        {"increment", FREE(5000), "allocation (allocation taxation): partial"},
        {"increment", FREE(1000), "allocation (allocation taxation): slice"},
        {"af type=\"tenured\"", FREE(5000), "allocation: full"},
        {"sys", FREE(1000), "explicit: full"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_pause(text(CLASSIC_HEAD "%s", classic(cases[i][0], cases[i][1])), cases[i][2]);
}

Test(j9, a_pause_begins_when_threads_are_asked_to_stop) {
    const char *pause =
        edited(exclusive(2, 5000, AF("") CYCLE("scavenge") MET), "2.000", "402.000");
    const char *warning = WARNING("slow exclusive request due to JNICritical");
    const char *logs[] = {
        text(CURRENT_HEAD "%s%s", warning, pause),
        text(CURRENT_HEAD "%s", edited(pause, "<af-start", text("%s<af-start", warning)))};
    for (size_t i = 0; i < COUNT_OF(logs); i++) {
        const struct heap *heap = only_heap(logs[i]);
        cr_expect_str_eq(outline(heap), "nursery: partial; slow-to-stop");
        cr_expect_eq(heap->pauses->start_ns, 4598 * NS_PER_MS);
        json_t *report = REPORT("log");
        EXPECT_NUMBER(report, "heaps.0.pause_ms.max", 420);
        EXPECT_NUMBER(report, "heaps.0.warnings", 1);
        EXPECT_NUMBER(report, "heaps.0.elapsed_ms", 5018);
    }
    write_file("exported", GCTAP_OK("export", "--to", "omr", "log").out);
    EXPECT_NUMBER(REPORT("exported"), "heaps.0.pause_ms.max", 420);
    EXPECT_NUMBER(REPORT("exported"), "heaps.0.elapsed_ms", 5018);
}

Test(j9, a_lack_of_native_memory_is_not_blamed_on_the_heap) {
    write_file("log", text(CURRENT_HEAD "%s",
                           exclusive(2, 1000, SYS("native out of memory") CYCLE("global"))));
    json_t *finding = at(REPORT("log"), "heaps.0.findings.0");
    EXPECT_IN(string_at(finding, "evidence"), "outside the heap ran out 1 time,");
    EXPECT_IN(string_at(finding, "advice"), "class loaders");
}

#define COPIED(ms, bytes)                            \
    "<gc-op type=\"scavenge\" timems=\"" #ms "\">\n" \
    "<memory-copied type=\"tenure\" objects=\"1\" bytes=\"" #bytes "\" />\n</gc-op>\n"
#define BESIDE(operation) "<concurrent-end type=\"scavenge\">\n" operation "</concurrent-end>\n"

Test(j9, concurrent_work_is_no_pause) {
    const char *first = AF("") BEGIN("scavenge") WORK("scavenge", COPIED(3, 100)) MET;
    const char *last = AF("") WORK("scavenge", COPIED(4, 20)) END("scavenge") MET;
    const struct heap *heap = only_heap(
        text(CURRENT_HEAD "%s" BESIDE(COPIED(700, 3000)) "%s%s%s%s" BESIDE(COPIED(50, 0)),
             exclusive(2, 1000, first), exclusive(4, 2000, last), exclusive(6, 3000, first),
             exclusive(8, 4000, text(BESIDE(COPIED(600, 1000)) "%s", last)),
             exclusive(10, 5000, first)));
    cr_assert_eq(heap->pause_count, 5);
    cr_expect_eq(heap_tally(heap).total_ns, 100 * NS_PER_MS);
    cr_expect_eq(heap->pauses[0].concurrent_ns, UNKNOWN);
    cr_expect_eq(heap->pauses[1].concurrent_ns, 700 * NS_PER_MS);
    cr_expect_eq(heap->pauses[1].promoted_bytes, 3020);
    cr_expect_eq(heap->pauses[3].concurrent_ns, 600 * NS_PER_MS);
    cr_expect_eq(pause_phase_ns(&heap->pauses[3], PHASE_SCAVENGE), 4 * NS_PER_MS);
    cr_expect_eq(heap->final_concurrent_ns, 50 * NS_PER_MS);
}

Test(j9, a_balanced_heap_that_is_too_small) {
    const char *log = CURRENT_HEAD;
    for (int i = 1; i <= 60; i++)
        log = text("%s%s", log,
                   exclusive(2 * i, 50 * i,
                             i % 10 == 5
                                 ? TAXATION WORK("global mark phase", "")
                                 : TAXATION WORK("partial gc",
                                                 "<allocation-stats totalBytes=\"4194304\" />")));
    write_file("log", log);
    json_t *report = REPORT("log");
    EXPECT_NUMBER(report, "heaps.0.causes.allocation.pauses", 60);
    EXPECT_NUMBER(report, "heaps.0.allocation.bytes", 54 * 4194304);
    EXPECT_NULL(report, "heaps.0.live_bytes.peak");
    EXPECT_IN(finding_ids(report), "heap-too-small");
}

Test(j9, metronome_in_both_dialects) {
    for (const char *const *log =
             LIST(FIXTURE("j9-metronome.xml"), FIXTURE("j9-metronome-classic.xml"));
         *log; log++) {
        struct outcome outcome = GCTAP_OK("report", "--json", *log);
        cr_expect_str_empty(outcome.err);
        json_t *heap = at(parse_json(outcome.out), "heaps.0");
        EXPECT_NUMBER(heap, "pauses", 91);
        EXPECT_NUMBER(heap, "pause_ms.total", 180 + 40 + 30 + 20);
        EXPECT_NUMBER(heap, "pause_ms.max", 25);
        EXPECT_NUMBER(heap, "causes.allocation.total_ms", 20);
        EXPECT_NUMBER(heap, "collections.full", 2);
        EXPECT_NUMBER(heap, "elapsed_ms", 7020);
        EXPECT_NUMBER(heap, "live_bytes.last", 4000);
        EXPECT_NUMBER(heap, "out_of_memory", 1);
        EXPECT_NUMBER(heap, "gaps", 0);
        cr_expect_str_eq(json_string_value(json_object_get(at(heap, "accuracy"), "pause_ms.max")),
                         "upper-bound");
        cr_expect_not_null(json_object_get(at(heap, "accuracy"), "pause_ms.total"));
        cr_expect_eq(GCTAP("report", "--fail-if", "max>24ms", *log).status, 1);
        cr_expect_eq(GCTAP("report", "--fail-if", "max>26ms", *log).status, 0);

        struct outcome twice = GCTAP_OK("report", "--json", *log, *log);
        cr_expect_str_eq(twice.out, outcome.out);
        EXPECT_IN(twice.err, "91 pauses were given more than once");

        const struct pause *ending = &only_heap(read_file(*log))->pauses[2];
        cr_expect_eq(pauses_in(ending), 1);
        cr_expect_eq(pause_end_ns(ending), 3500 * NS_PER_MS);
        cr_expect_eq(pause_live_bytes(ending), 3000);
        cr_expect_eq(ending->after_accuracy, ACCURACY_ESTIMATE);
    }
}

Test(j9, why_metronome_collects_synchronously) {
    static const char *const cases[][2] = {
        {"out of memory", "allocation: full"},
        {"system GC", "explicit: full"},
        {"VM shut down", "runtime (VM shut down): full"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_pause(text(CURRENT_HEAD
                          "<gc-op id=\"2\" type=\"syncgc\" timems=\"18.000\" "
                          "timestamp=\"2031-03-04T09:00:01.000\">\n"
                          "<syncgc-info reason=\"%s\" exclusiveaccessTimeMs=\"2.000\" />\n"
                          "</gc-op>\n<cycle-end id=\"3\" type=\"global\" />\n",
                          cases[i][0]),
                     cases[i][1]);
}
