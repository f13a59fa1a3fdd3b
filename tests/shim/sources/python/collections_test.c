/* What the log says of Python's collections, and that the program cannot tell. */
#include "python.h"

#include <unistd.h>

SCRATCH_SUITE(python);

#define COLLECTING(scenario) SCRIPT("collecting", scenario)

static bool is_free_threaded(xmlDoc *log) {
    return log_count(log, "//attribute[@value='free-threaded']") > 0;
}

static void expect_exact_count(const char *const *environment, const char *const *command) {
    struct outcome outcome = run_ok(environment, command);
    cr_expect_str_empty(outcome.err);
    xmlDoc *log = log_open("gc.xml");
    cr_expect_eq(collections_in(log), next_number(&outcome.out));
    cr_expect_eq(stanzas_lost(log), 0);
}

Test(python, collections_and_freed_objects_equal_pythons_own_counts) {
    for (const char *const *limit = LIST("", "0", "10s"); *limit; limit++) {
        const char *out =
            run_ok(ON_PYTHON_WITH(text("GCTAP_MIN_PAUSE=%s", *limit)), COLLECTING("count")).out;
        xmlDoc *log = log_open("gc.xml");
        cr_expect_eq(collections_in(log), next_number(&out));
        double unseen = (double)next_number(&out) - log_number(log, "sum(//objects/@freed)");
        cr_expect(unseen >= 0 && unseen < 200, "%g were freed before attachment", unseen);
        cr_expect_geq(log_number(log, "sum(//objects/@freed)"), 60000);
        cr_expect_eq(log_count(log, "//tenured | //bytes | //*[@bytes]"), 0);
        cr_expect_eq(log_count(log, "//af[1][not(usage/@residentbytes)]"), 0);
    }
}

Test(python, short_pauses_are_added_up_by_default) {
    run_ok(ON_PYTHON, COLLECTING("count"));
    xmlDoc *log = log_open("gc.xml");
    cr_expect_eq(log_count(log, "//pause[@ns < 1000000]"), 0);
    cr_expect_eq(log_count(log, "//short-pauses[@belowns != 1000000]"), 0);
}

Test(python, only_a_full_collection_counts_live_objects) {
    run_ok(ON_PYTHON_WITH("GCTAP_MIN_PAUSE=0"), COLLECTING("count"));
    xmlDoc *log = log_open("gc.xml");
    cr_expect_geq(log_number(log, "//sys[accuracy/@after='estimate']/objects/@after"), 120000);
    cr_expect_eq(log_count(log, "//*[pause/@collections='partial']/objects/@after"), 0);
    run_ok(ON_PYTHON_WITH("GCTAP_MIN_PAUSE=0", "PYTHONMALLOC=debug"), COLLECTING("count"));
    if (is_free_threaded(log)) /* it refuses PYTHONMALLOC=malloc */
        return;
    run_ok(ON_PYTHON_WITH("GCTAP_MIN_PAUSE=0", "PYTHONMALLOC=malloc"), COLLECTING("count"));
    cr_expect_eq(log_count(log_open("gc.xml"), "//objects/@after"), 0);
}

Test(python, each_pause_has_its_cause_and_generation) {
    run_ok(ON_PYTHON_WITH("GCTAP_MIN_PAUSE=0"), COLLECTING("causes"));
    xmlDoc *log = log_open("gc.xml");
    cr_expect_str_eq(log_text(log, "//collector/@name"), "python");
    cr_expect_str_eq(text("Python %s\n", log_text(log, "//collector/@version")),
                     run_ok(NULL, LIST(python(), "-V")).out);
    cr_expect_gt(log_count(log, "//af/pause[@cause='allocation'][@generation=0]"), 0);
    cr_expect_eq(log_count(log, "//sys"), 4);
    cr_expect_eq(log_count(log, "//sys[2]/pause[@reason='gc.collect'][@generation=2]"), 1);
    double freed = log_number(log, "//sys[2]/objects/@freed");
    cr_expect(freed == 123 || freed == 2 * 123, "%g; before 3.11 each has a dict", freed);
    cr_expect_str_eq(log_text(log, "//sys[3]/pause[@generation=0]/@collections"),
                     is_free_threaded(log) ? "full" : "partial");
    cr_expect_str_eq(log_text(log, "//sys[4]/pause/@reason"), "PyGC_Collect");
    cr_expect_str_eq(log_text(log, "(//pause)[last()][@cause='runtime']/@reason"), "shutdown");
}

Test(python, uncollectable_objects_are_counted) {
    if (run(NULL, LIST(python(), "-c", "import _testcapi")).status != 0)
        cr_skip_test("this Python has no _testcapi to make one with");
    run_ok(ON_PYTHON_WITH("GCTAP_MIN_PAUSE=0"), COLLECTING("uncollectable"));
    xmlDoc *log = log_open("gc.xml");
    cr_expect_eq(log_number(log, "//sys[1]/objects/@uncollectable"), 0);
    cr_expect_geq(log_number(log, "//sys[2]/objects/@uncollectable"), 1);
}

Test(python, stacks_have_function_file_and_line) {
    const char *out = run_ok(ON_PYTHON_WITH(EVERYTHING), COLLECTING("stacks")).out;
    xmlDoc *log = log_open("gc.xml");
    cr_expect_str_eq(log_text(log, "//sys[1]//frame[1]/@symbol"), "innermost");
    cr_expect(ends_with(log_text(log, "//sys[1]//frame[1]/@file"), "/collecting.py"));
    cr_expect_eq(log_number(log, "//sys[1]//frame[1]/@line"), (double)next_number(&out));
    cr_expect_str_eq(log_text(log, "//sys[1]//frame[2]/@symbol"), "stacks");
    cr_expect_str_eq(log_text(log, "//sys[1]//frame[last()]/@symbol"), "<module>");
    cr_expect_eq(log_count(log, "//sys[2]//frame[@symbol='dive'][@line=2]"), 64);
    cr_expect_str_eq(log_text(log, "//sys[2]//frame[1]/@file"), "<a \"b\"> & ?");
    cr_expect_eq(log_count(log, "//frame[@object]"), 0);
}

Test(python, gc_get_count_shows_next_to_nothing_of_gctap) {
    const char *out = run_ok(ON_PYTHON_WITH(EVERYTHING), COLLECTING("young_count")).out;
    long before = next_number(&out);
    cr_expect_lt(before, 5);
    if (!is_free_threaded(log_open("gc.xml"))) /* whose threads count in batches */
        cr_expect_gt(next_number(&out), before);
}

Test(python, the_census_counts_live_objects_by_class) {
    cr_expect_str_empty(run_ok(ON_PYTHON_WITH("GCTAP_LEAKS=1"), COLLECTING("leak")).out);
    xmlDoc *log = log_open("gc.xml");
    const char *last = "//table[@name='types'][last()]";
    cr_expect_eq(log_number(log, "%s/row[@name='shop.orders.<&>']/@objects", last), 3000);
    cr_expect_eq(log_number(log, "%s/row[@name='Twin']/@objects", last), 3000);
    cr_expect_eq(log_number(log, "//table[last() - 1]/row[@name='scenario.Knot']/@objects"), 5000);
    cr_expect_eq(log_number(log, "%s/row[@name='scenario.Knot']/@objects", last), 10000);
    cr_expect_eq(log_count(log, "//row[@bytes]"), 0);

    run_ok(ON_PYTHON, COLLECTING("leak"));
    cr_expect_eq(log_count(log_open("gc.xml"), "//table"), 0);
}

Test(python, a_script_with_no_full_collection_is_counted_at_shutdown) {
    const char *script = "class Kept: pass\nkept = [Kept() for _ in range(300)]";
    run_ok(ON_PYTHON_WITH(EVERYTHING), LIST(python(), "-S", "-c", script));
    xmlDoc *log = log_open("gc.xml");
    cr_expect_eq(log_number(log, "//table[last()]/row[@name='Kept']/@objects"), 300);
    cr_expect_gt(log_number(log, "//objects/@after"), 300);
}

Test(python, the_threshold_can_be_set_and_the_programs_changes_are_logged) {
    const char *out =
        run_ok(ON_PYTHON_WITH("GCTAP_PYTHON_THRESHOLD=50000"), COLLECTING("controls")).out;
    cr_expect_str_eq(out, "50000\n");
    xmlDoc *log = log_open("gc.xml");
    const char *threshold = "[@name='GCTAP_PYTHON_THRESHOLD']/@value";
    cr_expect_eq(log_number(log, "//collector/setting%s", threshold), 50000);
    cr_expect_eq(log_number(log, "//setting-changed%s", threshold), 4321);
    cr_expect_eq(log_number(log, "//setting-changed[@name='gc.isenabled'][last()]/@value"), 0);
    cr_expect_lt(log_count(log, "//setting-changed"), 20);
}

Test(python, a_bad_threshold_gets_one_line_and_changes_nothing) {
    const char *usual = run_ok(NULL, COLLECTING("controls")).out;
    for (const char *const *bad = LIST("0", "-5", "5e4", "50,10", "2147483648"); *bad; bad++) {
        struct outcome outcome =
            run_ok(ON_PYTHON_WITH(text("GCTAP_PYTHON_THRESHOLD=%s", *bad)), COLLECTING("controls"));
        cr_expect_str_eq(outcome.out, usual);
        cr_expect_eq(count_of(outcome.err, "\n"), 1);
        EXPECT_IN(outcome.err, "ignoring GCTAP_PYTHON_THRESHOLD");
    }
}

Test(python, the_program_sees_the_same_modules_callbacks_and_errors) {
    struct outcome plain = run_ok(NULL, COLLECTING("introspect"));
    struct outcome logged = run_ok(ON_PYTHON_WITH(EVERYTHING), COLLECTING("introspect"));
    EXPECT_IN(plain.out, "stop [");
    cr_expect_str_eq(logged.out, plain.out);
    cr_expect_str_eq(logged.err, plain.err);
    cr_expect_eq(explicit_pauses("gc.xml"), 3, "clearing the callbacks must not end the log");
}

Test(python, the_programs_callbacks_are_no_part_of_the_pause) {
    const char *out = run_ok(ON_PYTHON_WITH("GCTAP_MIN_PAUSE=0"), COLLECTING("slow_callbacks")).out;
    cr_expect_leq(log_number(log_open("gc.xml"), "//sys/pause/@ns"),
                  (double)next_number(&out) - 1e9);
}

Test(python, a_collection_at_the_recursion_limit_is_logged_silently) {
    expect_exact_count(ON_PYTHON_WITH(EVERYTHING), COLLECTING("recursion_limit"));
}

Test(python, threads_collect_in_turn) {
    expect_exact_count(ON_PYTHON_WITH(EVERYTHING), COLLECTING("threads"));
}

Test(python, a_collection_that_never_ends_does_not_hold_up_the_exit) {
    expect_exact_count(ON_PYTHON_WITH(EVERYTHING), COLLECTING("endless_finalizer"));
}

Test(python, each_subinterpreter_is_a_heap) {
    run_ok(ON_PYTHON_WITH(EVERYTHING), COLLECTING("subinterpreters"));
    xmlDoc *log = log_open("gc.xml");
    for (int heap = 1; heap <= 3; heap++) {
        cr_expect_eq(log_count(log, "//sys[origin/@heap=%d][pause/@reason='gc.collect']", heap),
                     heap);
        cr_expect_eq(log_count(log, "//finished[origin/@heap=%d]", heap), 1);
    }
    cr_expect_eq(log_count(log, "//finished[origin/@heap=2]/following::initialized"), 1);
}

Test(python, an_embedded_python_is_a_heap_in_each_life) {
    const char *library = run_ok(NULL, COLLECTING("libpython")).out;
    if (getenv("TEST_PYTHON") && !file_exists(library))
        cr_skip_test("this Python has no shared library");
    struct outcome outcome =
        run_ok(ON_PYTHON_WITH(EVERYTHING, "PATH=/none"), LIST(HOST("python/embedder"), library));
    EXPECT_NOT_IN(outcome.err, "gctap");
    xmlDoc *log = log_open("gc.xml");
    for (int heap = 1; heap <= 4; heap++)
        cr_expect_eq(log_count(log, "//sys[origin/@heap=%d]", heap), heap);
}

#define COUNT_AT_ONCE \
    "import gc; gc.disable(); print(sum(g['collections'] for g in gc.get_stats()))"

Test(python, isolated_mode_and_a_virtual_environment_work) {
    expect_exact_count(ON_PYTHON, LIST(python(), "-I", "-S", "-X", "dev", "-c", COUNT_AT_ONCE));
    run_ok(NULL, LIST(python(), "-m", "venv", "--without-pip", "--copies", "env"));
    expect_exact_count(ON_PYTHON, LIST("env/bin/python", "-c", COUNT_AT_ONCE));
}

Test(python, a_bare_preload_leaves_it_alone_unless_asked) {
    const char *usual = run_ok(NULL, COLLECTING("controls")).out;
    struct outcome outcome =
        run_ok(LOGGED_WITH(FOREIGN, "GCTAP_PYTHON_THRESHOLD=9"), COLLECTING("controls"));
    cr_expect_str_eq(outcome.out, usual);
    cr_expect_not(file_exists("gc.xml"));
}

Test(python, an_unknown_version_or_build_is_left_alone_with_one_line) {
    const char *const cases[][2] = {{"VERSION=3.8.18 (default)", "version 3.8.18"},
                                    {"VERSION=2.7.18", "version 2.7.18"},
                                    {"VERSION=4.12.0", "version 4.12.0"},
                                    {"VERSION=3.12.1", "does not export Py_IncRef"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct outcome outcome = run_ok(ON_PYTHON_WITH(cases[i][0]), LIST(HOST("python/impostor")));
        cr_expect_str_eq(outcome.out, "ran\n");
        cr_expect_eq(count_of(outcome.err, "\n"), 1);
        EXPECT_IN(outcome.err, cases[i][1]);
        cr_expect_not(file_exists("gc.xml"));
    }
}
