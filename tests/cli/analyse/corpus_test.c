/* Runs whose truth is known beforehand. Each must get exactly its findings.
 *
 * Most are a shape of live data on one source. No verdict here hangs on the clock: programs are
 * judged by what they allocate, and the logs of runs that take hours are invented. */
#include "command.h"
#include "invent.h"

#include "common/units.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

SCRATCH_SUITE(corpus);

#define HEALTHY ""
#define LEAKS "live-set-growing "

static void expect_findings(const char *expected) {
    const char *ids = finding_ids(REPORT("log")), *own = "growth-outside-heap ";
    if (SANITIZED && strstr(expected, own))
        cr_skip_test("AddressSanitizer keeps freed memory resident");
    if (SANITIZED && strstr(ids, own))
        ids = edited(ids, own, "");
    cr_expect_str_eq(ids, expected, "not \"%s\":\n%s", expected, GCTAP_OK("report", "log").out);
}

/* Live data when that share of the work is done, as a multiple of its usual size. */
typedef double shape_fn(double done);

static double fraction(double number) {
    return number - floor(number);
}

static double plateau(double done) {
    return 1 + 0.05 * fraction(1e4 * sin(1e3 * done));
}

static double saw_teeth(double done) {
    return 1 + 0.5 * fraction(13 * done);
}

static double warm_up(double done) {
    return 1 + 3 * fmin(done, 0.4);
}

static double bounded_cache(double done) {
    return 3 - 2 * exp(-5 * done);
}

/* It loads, works, and gathers its results. */
static double batch_job(double done) {
    return 1 + 10 * fmin(done, 0.1) + 25 * fmax(0, done - 0.98);
}

static double one_step(double done) {
    return done < 0.7 ? 1 : 2;
}

static double leak(double done) {
    return 1 + 2 * done;
}

static double slow_leak(double done) {
    return 1 + 0.1 * done;
}

static double leak_after_warm_up(double done) {
    return warm_up(done) + 0.8 * done;
}

static double late_leak(double done) {
    return 1 + 3 * fmax(0, done - 0.7);
}

static double leak_in_the_last_hour(double done) {
    return 1 + 3 * fmax(0, done - 0.95);
}

static double leak_under_saw_teeth(double done) {
    return saw_teeth(done) + 2 * done;
}

static double leak_under_noise(double done) {
    return plateau(done) + 0.5 * done;
}

enum { ROUNDS = 180, USUAL_SIZE = 6000 /* KiB, or objects */ };

/* The command gets a size for each round as its last arguments. */
static void run_shaped(shape_fn *shape, const char *const *settings, const char *const *command) {
    const char *words[ROUNDS + 8] = {0};
    size_t count = 0;
    for (; command[count]; count++)
        words[count] = command[count];
    for (int round = 1; round <= ROUNDS; round++)
        words[count++] = text("%.0f", USUAL_SIZE * shape((double)round / ROUNDS));
    record("log", settings, words);
}

#define CLI_SCRIPT(name) (SOURCE_DIR "/tests/cli/programs/" name)
#define PYTHON "/usr/bin/python3", "-B"
#define RUBY "ruby", "--disable-gems"
/* With room enough that neither is too small for its work, however long the pauses take. */
#define ON_PYTHON LIST("GCTAP_SOURCES=python", "GCTAP_MIN_PAUSE=0", "GCTAP_PYTHON_THRESHOLD=10000")
#define ON_RUBY                                                                      \
    LIST("GCTAP_SOURCES=ruby", "GCTAP_MIN_PAUSE=0", "RUBY_GC_HEAP_INIT_SLOTS=60000", \
         "RUBY_GC_HEAP_0_INIT_SLOTS=60000")

static void on_mcheap(shape_fn *shape) {
    run_shaped(shape, LIST("MCHEAP_MODE=full"), LIST(CLI_PROGRAM("shaped-mcheap")));
}

static void on_generational_mcheap(shape_fn *shape) {
    run_shaped(shape, NULL, LIST(CLI_PROGRAM("shaped-mcheap")));
}

static void on_reporter(shape_fn *shape) {
    run_shaped(shape, NULL, LIST(CLI_PROGRAM("pretender"), "shaped"));
}

static void on_python(shape_fn *shape) {
    run_shaped(shape, ON_PYTHON, LIST(PYTHON, CLI_SCRIPT("shaped.py")));
}

static void on_ruby(shape_fn *shape) {
    run_shaped(shape, ON_RUBY, LIST(RUBY, CLI_SCRIPT("shaped.rb")));
}

/* A service's day: a collection every five minutes. */
enum { COLLECTIONS_A_DAY = 280, SECONDS_APART = 300 };

static long long live_bytes_at(shape_fn *shape, int id) {
    return llround(200 * MIB * shape((double)id / COLLECTIONS_A_DAY));
}

static const char *date_of(int id, bool is_classic) {
    char date[40];
    time_t seconds = 1930348800 + (time_t)id * SECONDS_APART;
    strftime(date, sizeof date, is_classic ? "%b %d %T %Y" : "%FT%T", gmtime(&seconds));
    return text("%s", date);
}

static void write_day(shape_fn *shape, const char *head, const char *(*stanza)(int, long long)) {
    FILE *log = fopen("log", "w");
    cr_assert_not_null(log);
    fputs(head, log);
    for (int id = 1; id <= COLLECTIONS_A_DAY; id++)
        fputs(stanza(id, live_bytes_at(shape, id)), log);
    fclose(log);
}

static const long long day_heap = 2LL << 30;

static const char *current_j9_stanza(int id, long long live) {
    return text("<exclusive-start id=\"%d\" timestamp=\"%s.000\" intervalms=\"%d000.000\">\n"
                "<response-info timems=\"0.050\" threads=\"4\" />\n</exclusive-start>\n"
                "<af-start totalBytesRequested=\"16\" type=\"tenure\" />\n"
                "<gc-start type=\"global\">\n<mem-info free=\"0\" total=\"%lld\" />\n</gc-start>\n"
                "<gc-end type=\"global\">\n<mem-info free=\"%lld\" total=\"%lld\" />\n</gc-end>\n"
                "<af-end success=\"true\" />\n<exclusive-end id=\"%d\" durationms=\"90.000\" />\n",
                2 * id, date_of(id, false), SECONDS_APART, day_heap, day_heap - live, day_heap,
                2 * id + 1);
}

static const char *classic_j9_stanza(int id, long long live) {
    const char *after =
        text("<tenured freebytes=\"%lld\" totalbytes=\"%lld\" />\n", day_heap - live, day_heap);
    return text("<af type=\"tenured\" id=\"%d\" timestamp=\"%s\" intervalms=\"%d000.000\">\n"
                "<minimum requested_bytes=\"16\" />\n<time exclusiveaccessms=\"0.050\" />\n"
                "<tenured freebytes=\"0\" totalbytes=\"%lld\" />\n"
                "<gc type=\"global\" id=\"%d\" totalid=\"%d\">\n%s</gc>\n%s"
                "<time totalms=\"90.000\" />\n</af>\n",
                id, date_of(id, true), SECONDS_APART, day_heap, id, id, after, after);
}

static const char *summed_stanza(int id, long long live) {
    struct invented sum = {.id = id, .pause_ns = 400000, .live = live, .size = day_heap};
    sum.start_us = (int64_t)id * SECONDS_APART * 1000000;
    return invent_sum(sum, 20, 40000);
}

/* Python counts neither bytes nor what it allocates, so only time can tell its progress. */
static const char *python_stanza(int id, long long live) {
    struct invented at = {.start_us = (int64_t)id * SECONDS_APART * 1000000};
    at.extra = text("<pause cause=\"allocation\" collections=\"full\" startns=\"%lld000\" "
                    "ns=\"90000000\" />\n<objects after=\"%lld\" />\n",
                    (long long)at.start_us, live / 200);
    return invent_stanza(at, "af", text("id=\"%d\"", id));
}

static void on_a_day_of_j9(shape_fn *shape) {
    write_day(shape, "<verbosegc version=\"1a2b3c4\">\n", current_j9_stanza);
}

static void on_a_day_of_classic_j9(shape_fn *shape) {
    write_day(shape, "<verbosegc version=\"20310101_AA\">\n", classic_j9_stanza);
}

static void on_a_day_of_sums(shape_fn *shape) {
    write_day(shape, invent_log((struct invented){.collector = "toy"}, 1, 0), summed_stanza);
}

static void on_a_day_of_python(shape_fn *shape) {
    write_day(shape, invent_log((struct invented){.collector = "python"}, 1, 0), python_stanza);
}

#define SHAPE(source, shape, expected)  \
    Test(corpus, shape##_on_##source) { \
        on_##source(shape);             \
        expect_findings(expected);      \
    }

#define HEALTHY_SHAPES(source)            \
    SHAPE(source, plateau, HEALTHY)       \
    SHAPE(source, saw_teeth, HEALTHY)     \
    SHAPE(source, warm_up, HEALTHY)       \
    SHAPE(source, bounded_cache, HEALTHY) \
    SHAPE(source, batch_job, HEALTHY)     \
    SHAPE(source, one_step, HEALTHY)

/* A handful of full collections shows these. */
#define PLAIN_LEAKS(source)                  \
    SHAPE(source, leak, LEAKS)               \
    SHAPE(source, leak_after_warm_up, LEAKS) \
    SHAPE(source, leak_under_noise, LEAKS)

#define EVERY_SHAPE(source)         \
    HEALTHY_SHAPES(source)          \
    PLAIN_LEAKS(source)             \
    SHAPE(source, slow_leak, LEAKS) \
    SHAPE(source, late_leak, LEAKS) \
    SHAPE(source, leak_under_saw_teeth, LEAKS)

EVERY_SHAPE(mcheap)
EVERY_SHAPE(reporter)
EVERY_SHAPE(a_day_of_j9)
EVERY_SHAPE(a_day_of_classic_j9)
EVERY_SHAPE(a_day_of_sums)
EVERY_SHAPE(a_day_of_python)
HEALTHY_SHAPES(generational_mcheap)
SHAPE(generational_mcheap, leak, LEAKS)
SHAPE(generational_mcheap, leak_after_warm_up, LEAKS)
SHAPE(a_day_of_j9, leak_in_the_last_hour, LEAKS)
HEALTHY_SHAPES(python)
PLAIN_LEAKS(python)
HEALTHY_SHAPES(ruby)
PLAIN_LEAKS(ruby)

/* Noise leaves old garbage among the survivors, and a few full collections prove nothing. */
Test(corpus, leak_under_noise_on_generational_mcheap) {
    on_generational_mcheap(leak_under_noise);
    EXPECT_IN(string_at(REPORT("log"), "heaps.0.trend.message"), "or with MCHEAP_MODE=full.");
}

/* A healthy day, but for its first mention of `old`. */
#define SPOILT_DAY(name, source, expected, old, new)           \
    Test(corpus, name) {                                       \
        on_##source(plateau);                                  \
        write_file("log", edited(read_file("log"), old, new)); \
        expect_findings(expected);                             \
    }

SPOILT_DAY(j9_waits_for_a_thread, a_day_of_j9, "slow-to-stop ", "timems=\"0.050\"",
           "timems=\"400.000\"")
SPOILT_DAY(j9_runs_out_of_memory, a_day_of_j9, "out-of-memory ", "success=\"true\"",
           "success=\"false\"")
SPOILT_DAY(python_finds_uncollectable_objects, a_day_of_python, "finalization-cycles ", "<objects ",
           "<objects uncollectable=\"2\" ")

Test(corpus, j9_has_a_policy_that_never_collects) {
    write_file("log",
               edited(invent_current(9, 1, 0), "</initialized>",
                      "<attribute name=\"gcPolicy\" value=\"-Xgcpolicy:nogc\" />\n</initialized>"));
    expect_findings("collection-disabled ");
    EXPECT_NOT_IN(GCTAP_OK("report", "log").out, "reached unknown");
}

#define RUN(name, expected, settings, ...)          \
    Test(corpus, name) {                            \
        record("log", settings, LIST(__VA_ARGS__)); \
        expect_findings(expected);                  \
    }

/* Its live data rises to the end, and the report must neither call that a leak nor miss it. With
 * the large roots of AddressSanitizer, libgc collects too seldom to show the rise. */
#define BATCH_JOB(name, settings, ...)                                                       \
    Test(corpus, name) {                                                                     \
        record("log", settings, LIST(__VA_ARGS__));                                          \
        expect_findings(HEALTHY);                                                            \
        if (!SANITIZED)                                                                      \
            cr_expect_str_eq(string_at(REPORT("log"), "heaps.0.trend.verdict"), "building"); \
    }

#define MISHAPS(collector) CLI_PROGRAM("mishaps-" collector)
#define PRETENDER CLI_PROGRAM("pretender")

RUN(mcheap_loads_a_document, HEALTHY, LIST("MCHEAP_MODE=full"), MISHAPS("mcheap"),
    "loads-a-document")
BATCH_JOB(mcheap_builds_until_it_ends, LIST("MCHEAP_MODE=full"), MISHAPS("mcheap"),
          "builds-until-it-ends")
RUN(generational_mcheap_builds_until_it_ends, HEALTHY, NULL, MISHAPS("mcheap"),
    "builds-until-it-ends")
BATCH_JOB(mcheap_builds_in_its_last_phase, LIST("MCHEAP_MODE=full"), MISHAPS("mcheap"),
          "builds-in-its-last-phase")
RUN(mcheap_waits_for_a_thread, "slow-to-stop ", NULL, MISHAPS("mcheap"), "stubborn-thread")

RUN(reporter_mixes_pauses, HEALTHY, NULL, PRETENDER, "mixes-pauses")
RUN(reporter_never_collects, "collection-disabled ", NULL, PRETENDER, "never-collects")
RUN(reporter_fragments, "fragmented-heap ", NULL, PRETENDER, "fragments")
RUN(reporter_is_forced_by_finalizers, "finalizer-pressure ", NULL, PRETENDER,
    "forced-by-finalizers")

#define PYTHON_CYCLES "for _ in range(400000): a = []; a.append(a)\n"
RUN(python_loads_a_document, "heap-too-small ", LIST("GCTAP_SOURCES=python"), PYTHON, "-c",
    "rows = [[] for _ in range(1000000)]")
RUN(python_never_collects, "collection-disabled ", ON_PYTHON, PYTHON, "-c",
    ("import gc; gc.disable()\n" PYTHON_CYCLES))
RUN(python_has_no_threshold, "collection-disabled ", ON_PYTHON, PYTHON, "-c",
    ("import gc; gc.set_threshold(0)\n" PYTHON_CYCLES))
RUN(python_collects_again, HEALTHY, ON_PYTHON, PYTHON, "-c",
    ("import gc; gc.disable()\n" PYTHON_CYCLES "gc.enable()"))

RUN(ruby_loads_a_document, HEALTHY, ON_RUBY, RUBY, "-e", "rows = Array.new(1_000_000) { [] }")
RUN(ruby_loads_libraries, HEALTHY, LIST("GCTAP_SOURCES=ruby", "GCTAP_MIN_PAUSE=0"), "ruby", "-e",
    "require 'rdoc/rdoc'; require 'net/http'")
RUN(ruby_never_collects, "collection-disabled ", ON_RUBY, RUBY, "-e",
    "GC.disable; 2_000_000.times { [] }")
/* The sleep leaves time for enough samples of the resident size. */
#define RUBY_STRINGS(statement)                                   \
    ("kept = +''; block = 'x' * 1_000_000; 60.times { " statement \
     "; 20_000.times { [] }; sleep 0.015 }")
RUN(ruby_lengthens_a_string, "growth-outside-heap ", ON_RUBY, RUBY, "-e",
    RUBY_STRINGS("kept << block"))
RUN(ruby_drops_large_strings, HEALTHY, ON_RUBY, RUBY, "-e", RUBY_STRINGS("kept = block + 'x'"))

#ifdef WITH_LIBGC
/* libgc would otherwise start so small that it collects all the time. */
#define ROOMY LIST("GC_INITIAL_HEAP_SIZE=28M")

static void on_libgc(shape_fn *shape) {
    run_shaped(shape, ROOMY, LIST(CLI_PROGRAM("shaped-libgc")));
}

EVERY_SHAPE(libgc)

RUN(libgc_loads_a_document, HEALTHY, NULL, MISHAPS("libgc"), "loads-a-document")
BATCH_JOB(libgc_builds_until_it_ends, ROOMY, MISHAPS("libgc"), "builds-until-it-ends")
BATCH_JOB(libgc_builds_in_its_last_phase, ROOMY, MISHAPS("libgc"), "builds-in-its-last-phase")
RUN(libgc_is_disabled_while_loading, HEALTHY, LIST("GC_INITIAL_HEAP_SIZE=64M"), MISHAPS("libgc"),
    "disabled-while-loading")
RUN(libgc_is_never_enabled_again, "collection-disabled ", ROOMY, MISHAPS("libgc"),
    "never-enabled-again")
RUN(libgc_is_told_not_to_collect, "collection-disabled ", LIST("GC_DONT_GC=1"), MISHAPS("libgc"),
    "only-garbage")
RUN(libgc_scatters_survivors, "fragmented-heap ", NULL, MISHAPS("libgc"), "scatters-survivors")
RUN(libgc_has_finalizers_in_cycles, "finalization-cycles ", NULL, MISHAPS("libgc"),
    "finalizers-in-cycles")
RUN(libgc_has_unordered_finalizers, HEALTHY, NULL, MISHAPS("libgc"), "unordered-finalizers")
RUN(libgc_has_many_finalizers, "finalizer-pressure ", LIST("GC_INITIAL_HEAP_SIZE=256M"),
    MISHAPS("libgc"), "many-finalizers")
RUN(libgc_waits_for_a_thread, "slow-to-stop ", NULL, MISHAPS("libgc"), "stubborn-thread")
#endif
