/* The log of libgc against libgc's own statistics of the same run. */
#include "preload.h"

#include <string.h>

SCRATCH_SUITE(libgc);

#define WITH_STATS(...) LOGGED_WITH(FOREIGN, "GC_PRINT_STATS=1", "GC_LOG_FILE=stats", __VA_ARGS__)
#define MODES(...) LIST(HOST("libgc-modes"), __VA_ARGS__)
#define COLLECTIONS "/verbosegc/*[pause/@collections != 'slice']"
#define SLICES "/verbosegc/*[pause/@collections = 'slice']"
#define DEFAULTS "GCTAP_LIVE=exact"

/* Runs the command and holds every collection against its "In-use heap" line. */
static xmlDoc *checked_log(const char *const *environment, const char *const *command) {
    remove("stats");
    run_ok(environment, command);
    xmlDoc *log = log_open("gc.xml");
    long number = 0;
    for (const char *line = read_file("stats"); (line = strstr(line, "In-use heap: ")); line++) {
        double expected = strtod(strchr(line, '(') + 1, NULL) + strtod(strchr(line, '+') + 1, NULL);
        const char *reading = text("(%s)[%ld]/gc/tenured", COLLECTIONS, ++number);
        double live = log_number(log, "%s/@totalbytes - %s/@freebytes", reading, reading) / 1024;
        /* libgc rounds each of its two figures to a KiB. */
        cr_assert_float_eq(live, expected, 0.02 * expected + 1,
                           "collection %ld: %.0f KiB, not %.0f", number, live, expected);
    }
    cr_expect_eq(log_count(log, COLLECTIONS), number);
    cr_expect_eq(log_count(log, "//af | //sys") - log_count(log, SLICES), number);
    cr_expect_eq(stanzas_lost(log), 0);
    return log;
}

static void check_program(const char *setting, const char *const *command, bool asks) {
    xmlDoc *log = checked_log(WITH_STATS(setting, "GCTAP_STACKS=1"), command);
    cr_expect_geq(log_count(log, "//af"), 20);
    cr_expect(!asks || log_count(log, "//sys") > 0);
    /* Only libgc's own bookkeeping, as in GC_register_finalizer, has no size to give. */
    const char *by_allocation = "//af[@id > 1][stack/frame[contains(@symbol, 'malloc')]]";
    cr_expect_geq(log_count(log, "%s", by_allocation), 20);
    cr_expect_eq(log_count(log, "%s[not(minimum/@requested_bytes > 0)]", by_allocation), 0);
}

Test(libgc, guile) {
    check_program(DEFAULTS, LIST("guile", "--no-auto-compile", EXAMPLE_SCRIPT("churn.scm")), true);
}

Test(libgc, w3m) {
    write_file("tables.html", run_ok(NULL, LIST("sh", EXAMPLE_SCRIPT("tables.sh"))).out);
    check_program("HOME=.", LIST("w3m", "-dump", "tables.html"), false);
}

Test(libgc, ecl) {
    check_program(DEFAULTS, LIST("ecl", "--norc", "--load", EXAMPLE_SCRIPT("churn.lisp")), true);
}

Test(libgc, nix) {
    check_program(
        "GC_INITIAL_HEAP_SIZE=1M",
        LIST("nix-instantiate", "--eval", "--store", "dummy://", EXAMPLE_SCRIPT("churn.nix")),
        false);
}

Test(libgc, guile_starts_children_and_skips_its_exit_handlers) {
    run_ok(
        LOGGED_WITH(FOREIGN),
        LIST("guile", "-c", "(gc) (system* \"guile\" \"-c\" \"(gc)\") (gc) (primitive-_exit 0)"));
    cr_expect_eq(log_count(log_open_unfinished("gc.xml"), "//sys"), 2);
    cr_expect_eq(file_count("gc.xml.*"), 1);
}

Test(libgc, every_way_of_asking_is_explicit) {
    xmlDoc *log = checked_log(WITH_STATS(DEFAULTS), MODES("every-way"));
    cr_expect_eq(log_count(log, "//sys"), 5);
    cr_expect_eq(log_count(log, "//af[not(minimum)]"), 1, "the one in GC_init");
}

Test(libgc, an_allocation_gives_its_size_even_within_an_explicit_collection) {
    for (const char *const *scenario = LIST("large", "nest"); *scenario; scenario++) {
        xmlDoc *log = checked_log(WITH_STATS(DEFAULTS), MODES(*scenario, "300001"));
        long exact =
            log_count(log, "//af[minimum/@requested_bytes=300001][not(accuracy/@requested)]");
        cr_expect_gt(exact, 10);
        cr_expect_eq(exact + 1, log_count(log, "//af"));
        cr_expect_leq(log_count(log, "//sys"), 1);
    }
}

Test(libgc, figures_and_settings_are_there) {
    xmlDoc *log = checked_log(
        WITH_STATS("GC_INITIAL_HEAP_SIZE=2M", "GC_MAXIMUM_HEAP_SIZE=1G", "GC_FREE_SPACE_DIVISOR=5"),
        MODES("churn", "1000000"));
    const char *const *facts =
        LIST("//collector[@name='libgc'][starts-with(@version, '8.')]",
             "//setting[@name='GC_INITIAL_HEAP_SIZE'][@value=2097152]",
             "//setting[@name='GC_MAXIMUM_HEAP_SIZE'][@value=1073741824]",
             "//setting[@name='GC_FREE_SPACE_DIVISOR'][@value=5]",
             "//heap-resized[1][@oldsize=2097152][@newsize > @oldsize]",
             "//af[2][minimum/@requested_bytes=64][accuracy/@requested='upper-bound']",
             "//af[last()][gc/timesms/@mark > 0][gc/timesms/@sweep][unmapped]",
             "//af[last()][stopped/@us + 0.1 >= gc/timesms/@mark * 1000]",
             "//af[last()][stopped/@us <= time/@totalms * 1000 + 0.1]",
             "//finished/usage[@residentbytes > 8000000][@userus + @systemus > 0]");
    for (; *facts; facts++)
        cr_expect_eq(log_count(log, "%s", *facts), 1, "%s", *facts);
    cr_expect_eq(log_count(log, "//@compact | //compaction | //@lastthreadtid"), 0);

    log = checked_log(WITH_STATS(DEFAULTS), MODES("sparse", "1000000"));
    cr_expect_float_eq(log_number(log, "sum(//allocated/@bytes)"), 64e6, 64e4);
}

Test(libgc, a_later_change_of_a_setting_is_logged_once) {
    xmlDoc *log = checked_log(WITH_STATS(DEFAULTS), MODES("divisor", "9"));
    cr_expect_eq(log_count(log, "//setting-changed[@name='GC_FREE_SPACE_DIVISOR'][@value=9]"), 1);
}

Test(libgc, counting_blocks_is_marked_as_an_upper_bound) {
    const char *live = "//sys[2]/gc/tenured/@totalbytes - //sys[2]/gc/tenured/@freebytes";
    xmlDoc *log = checked_log(WITH_STATS(DEFAULTS), MODES("sparse", "320000"));
    cr_expect_float_eq(log_number(log, "%s", live), 20000 * 64, 20000);
    cr_expect_eq(log_count(log, "//accuracy/@after"), 0);

    run_ok(LOGGED_WITH(FOREIGN, "GCTAP_LIVE=blocks"), MODES("sparse", "320000"));
    log = log_open("gc.xml");
    cr_expect_geq(log_number(log, "%s", live), 320000 * 64);
    cr_expect_eq(log_count(log, "//sys[accuracy/@after='upper-bound']"), 2);
}

/* With a mebibyte of static data in the shim, libgc would collect half as often. The sanitizers
 * give it two. */
Test(libgc, the_shim_does_not_change_how_often_libgc_collects, .disabled = SANITIZED) {
    const char *small = "GC_INITIAL_HEAP_SIZE=256K";
    const char *const *command = MODES("garbage", "500000");
    double bare = strtod(run_ok(LIST(FOREIGN, small), command).out, NULL);
    double logged = strtod(run_ok(LOGGED_WITH(FOREIGN, small), command).out, NULL);
    cr_expect_float_eq(logged, bare, 0.1 * bare + 1);
}

Test(libgc, threads_that_hold_locks_and_parallel_marking) {
    xmlDoc *log = checked_log(WITH_STATS("GC_MARKERS=3", "GCTAP_STACKS=1"), MODES("threads", "40"));
    cr_expect_eq(log_count(log, "//sys[time/@threads=2]"), 40);
    cr_expect_eq(log_count(log, "//*[@name='GC_MARKERS'][@value=3]"), 1);
}

Test(libgc, incremental_mode) {
    for (const char *const *target = LIST("999999", "5"); *target; target++) {
        xmlDoc *log = checked_log(
            WITH_STATS("GC_ENABLE_INCREMENTAL=1", text("GC_PAUSE_TIME_TARGET=%s", *target)),
            MODES("mixed", "3000000"));
        cr_expect_geq(log_count(log, "//sys"), 20);
        cr_expect_gt(log_count(log, "//af[minimum]"), 0);
        const char *stats = read_file("stats");
        cr_expect_eq(log_count(log, SLICES), (long)count_of(stats, "Abandoned"));
        cr_expect_eq(log_count(log, "//abandoned"), 0);
        cr_expect_eq(log_count(log, "//pause[@collections='full']"),
                     (long)(count_of(stats, "Full mark") + count_of(stats, "Initiating full")));
    }
}

Test(libgc, a_cancelled_collection_is_no_pause_and_taints_none) {
    for (const char *const *polls = LIST("1", "100"); *polls; polls++) {
        xmlDoc *log = checked_log(WITH_STATS(DEFAULTS), MODES("cancel", *polls));
        cr_expect_eq(log_count(log, "//abandoned"), 1);
        cr_expect_eq(log_count(log, "//sys"), 2);
        cr_expect_geq(log_number(log, "//sys[2]/@intervalms"), 300);
    }
}

Test(libgc, the_programs_own_callbacks_still_fire) {
    xmlDoc *log = checked_log(WITH_STATS(DEFAULTS), MODES("callbacks", "4"));
    cr_expect_eq(log_count(log, "//sys"), 4);
    cr_expect_gt(log_count(log, "//heap-resized"), 0);
    cr_expect_eq(log_count(log, "//out-of-memory"), 1);
}

Test(libgc, out_of_memory_is_logged_with_its_size_and_stack) {
    struct outcome outcome = run_ok(LOGGED_WITH(FOREIGN), MODES("oom", "5000000"));
    cr_expect(strstr(outcome.out, "no room for 5000000") && strstr(outcome.err, "GC Warning: Out"));
    xmlDoc *log = log_open("gc.xml");
    cr_expect_eq(log_count(log, "//collector-warning[starts-with(@details, 'Out of Memory!')]"), 1);
    cr_expect_eq(log_number(log, "//out-of-memory/@requested_bytes"), 5000000);
    for (const char *const *name = LIST("GC_generic_malloc", "run_out_of_memory"); *name; name++)
        cr_expect_eq(log_count(log, "//out-of-memory//frame[@symbol='%s']", *name), 1, "%s", *name);
}

Test(libgc, a_request_that_was_left_by_longjmp_is_not_blamed_later) {
    xmlDoc *log = checked_log(WITH_STATS(DEFAULTS), MODES("catch", "100000000"));
    cr_expect_gt(log_count(log, "//out-of-memory/following::af"), 0);
    cr_expect_eq(log_count(log, "//out-of-memory/following::minimum"), 0);
}

Test(libgc, a_warning_at_start_up_is_logged) {
    xmlDoc *log = checked_log(WITH_STATS("GC_INITIAL_HEAP_SIZE=bad"), MODES("collect"));
    cr_expect_eq(log_count(log, "//collector-warning[contains(@details, 'heap size bad')]"), 1);
}

Test(libgc, the_large_block_warning_is_logged_with_its_stack) {
    struct outcome outcome = run_ok(LOGGED_WITH(FOREIGN, "GC_LARGE_ALLOC_WARN_INTERVAL=1"),
                                    MODES("blacklist", "4000000"));
    long printed = (long)count_of(outcome.err, "very large block");
    cr_assert_gt(printed, 0);
    cr_expect_eq(log_count(log_open("gc.xml"),
                           "//collector-warning[contains(@details, 'very large block')]"
                           "[contains(@details, '): May lead')][stack/frame]"),
                 printed);
}

Test(libgc, a_static_copy_is_logged_whether_or_not_it_is_exported) {
    /* A sanitizer adds megabytes of roots, and libgc collects that much more seldom. */
    const char *count = SANITIZED ? "5000000" : "1000000";
    for (const char *const *host = LIST(HOST("libgc-modes-static"), HOST("libgc-modes-exported"));
         *host; host++) {
        xmlDoc *log = checked_log(WITH_STATS(DEFAULTS), LIST(*host, "mixed", count));
        cr_expect_eq(log_count(log, "//sys"), 20, "%s", *host);
        cr_expect_gt(log_count(log, "//pause[@cause='allocation']"), 0, "%s", *host);
    }
}

/* The same library or plug-in, but for the name by which it knows libgc. */
static void copy_renaming_libgc(const char *from, const char *to) {
    run_ok(LIST("LC_ALL=C"),
           LIST("sh", "-c", "sed 's/libgc[.]so[.]1/libgX.so.1/g' \"$0\" >\"$1\"", from, to));
}

Test(libgc, plug_ins_with_their_own_copies_each_reach_their_own) {
    copy_renaming_libgc(LIBGC_PATH, "libgX.so.1");
    copy_renaming_libgc(HOST("libplugin.so"), "other.so");
    const char *const *environment = LOGGED_WITH(FOREIGN, "LD_LIBRARY_PATH=.", "GC_MARKERS=1");
    for (const char *const *how = LIST("deep,global", "lazy", "now") + SANITIZED; *how; how++) {
        run_ok(environment, LIST(HOST("loader"), *how, HOST("libplugin.so"), "./other.so"));
        xmlDoc *log = log_open("gc.xml");
        for (int heap = 1; heap <= 4; heap++)
            cr_expect_eq(log_count(log, "//sys[origin/@heap=%d]", heap), 2 - heap % 2, "%s", *how);
    }
    /* Here the loader itself gives both plug-ins the first copy. */
    run_ok(environment, LIST(HOST("loader"), "global", HOST("libplugin.so"), "./other.so"));
    xmlDoc *log = log_open("gc.xml");
    cr_expect(log_count(log, "//sys") == 6 && log_count(log, "//initialized") == 2);
}
