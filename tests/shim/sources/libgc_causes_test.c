/* Each way in which libgc begins a collection has its true cause and kind. */
#include "preload.h"

SCRATCH_SUITE(libgc_causes);

#define CAUSES(...) LIST(HOST("libgc-causes"), __VA_ARGS__)
#define WITH(...) LOGGED_WITH(FOREIGN, __VA_ARGS__)
#define INCREMENTAL "GC_ENABLE_INCREMENTAL=1"

static xmlDoc *log_of(const char *const *environment, const char *const *command) {
    run_ok(environment, command);
    xmlDoc *log = log_open("gc.xml");
    cr_expect_eq(stanzas_lost(log), 0);
    return log;
}

/* "cause/reason/collections" of each pause, with a space after each. */
static const char *pauses_of(xmlDoc *log) {
    const char *all = "";
    for (long i = 1; i <= log_count(log, "//pause"); i++) {
        const char *pause = text("(//pause)[%ld]", i);
        all = text("%s%s ", all,
                   log_text(log, "concat(%s/@cause, '/', %s/@reason, '/', %s/@collections)", pause,
                            pause, pause));
    }
    return all;
}

/* libgc collects before each doubling of its table, from 4096 entries on. */
Test(libgc_causes, a_full_table_of_finalizers_forces_collections_in_an_empty_heap) {
    xmlDoc *log = log_of(WITH("GC_INITIAL_HEAP_SIZE=1G"), CAUSES("finalizers", "200000"));
    cr_expect_eq(log_count(log, "//af/pause[@cause='finalizers'][@collections='full']"), 6);
    cr_expect_eq(log_count(log, "//pause"), 7);
}

Test(libgc_causes, a_registration_that_finds_the_heap_full_is_an_allocation) {
    /* A sanitizer adds megabytes of roots, and libgc collects that much more seldom. */
    const char *count = SANITIZED ? "4000000" : "200000";
    xmlDoc *log = log_of(WITH("GC_MARKERS=1"), CAUSES("register-again", count));
    cr_expect_eq(log_count(log, "//pause[@cause='finalizers']"), 0);
    cr_expect_gt(log_count(log, "//af[pause/@cause='allocation'][not(minimum)]"), 5);
}

Test(libgc_causes, a_full_table_of_weak_links_is_the_runtimes_own_reason) {
    xmlDoc *log = log_of(WITH("GC_INITIAL_HEAP_SIZE=1G"), CAUSES("links", "10000"));
    cr_expect_str_eq(pauses_of(log),
                     "runtime/start-up/full runtime/weak links/full runtime/weak links/full ");
}

Test(libgc_causes, the_leak_check_at_exit_is_not_the_programs_request) {
    xmlDoc *log = log_of(WITH("GC_FIND_LEAK=1"), CAUSES("collect"));
    cr_expect_str_eq(pauses_of(log),
                     "runtime/start-up/full explicit//full runtime/leak check/full ");
}

Test(libgc_causes, turning_incremental_and_asking_for_a_cycle) {
    xmlDoc *log = log_of(WITH("GC_PAUSE_TIME_TARGET=999999"), CAUSES("turn-incremental", "100"));
    cr_expect_str_eq(pauses_of(log),
                     "runtime/start-up/full runtime/turning incremental/full explicit//partial ");
}

Test(libgc_causes, a_fork_finishes_the_cycle_that_a_slice_left) {
    xmlDoc *log =
        log_of(WITH(INCREMENTAL, "GC_PAUSE_TIME_TARGET=999999"), CAUSES("fork", "200000"));
    cr_expect_str_eq(pauses_of(log),
                     "runtime/start-up/full explicit//slice runtime/finishing a cycle/full ");
    cr_expect_eq(log_count(log, "//abandoned"), 0);
    cr_expect_float_eq(log_number(log, "sum(//allocated/@bytes)"), 200000 * 112, 200000);
}

Test(libgc_causes, only_full_collections_of_incremental_mode_are_called_full) {
    struct outcome outcome = run_ok(WITH(INCREMENTAL), CAUSES("start-callback", "800000"));
    xmlDoc *log = log_open("gc.xml");
    const char *full = "//*[pause/@collections='full']";
    long started = strtol(outcome.out, NULL, 10) + 1; /* with the one in GC_init */
    long finished = log_count(log, "%s", full);
    cr_expect(finished == started || finished == started - 1, "%ld of %ld", finished, started);
    const char *used = "gc/tenured/@totalbytes - gc/tenured/@freebytes";
    cr_expect_gt(log_count(log, "//*[pause/@collections='partial'][%s > 18000000]", used), 0);
    cr_expect_eq(log_count(log, "%s[%s > 18000000]", full, used), 0);
}

Test(libgc_causes, no_number_of_warnings_costs_a_pause) {
    struct outcome outcome = run_ok(WITH("GC_MARKERS=1"), CAUSES("cycles", "300"));
    xmlDoc *log = log_open("gc.xml");
    long printed = (long)count_of(outcome.err, "Finalization cycle");
    cr_expect_gt(printed, 2900);
    cr_expect_eq(log_count(log, "//pause"), 11);
    cr_expect_eq(log_number(log, "sum(//collector-warning[@code='finalization-cycle']/@count)"),
                 (double)printed);
    cr_expect_eq(stanzas_lost(log), 0);
}

Test(libgc_causes, live_bytes_that_hold_other_threads_free_lists_are_not_exact) {
    xmlDoc *log = log_of(WITH("GC_MARKERS=1"), CAUSES("idle-threads", "16"));
    cr_expect_eq(log_count(log, "//sys[time/@threads=16][accuracy/@after='estimate']"), 1);
    cr_expect_eq(log_count(log, "//af[pause/@reason='start-up'][not(accuracy/@after)]"), 1);
    log = log_of(WITH("BLOCKING=1"), CAUSES("idle-threads", "16"));
    cr_expect_eq(log_count(log, "//sys[time/@threads=0][accuracy/@after='estimate']"), 1);
}

Test(libgc_causes, running_out_of_memory_while_starting_is_logged, .disabled = SANITIZED) {
    const char *script = text("ulimit -v 500000; exec %s collect", HOST("libgc-causes"));
    cr_expect_eq(run(WITH("GC_INITIAL_HEAP_SIZE=4G"), LIST("sh", "-c", script)).status, 1);
    xmlDoc *log = log_open("gc.xml");
    cr_expect_eq(log_number(log, "//out-of-memory[@code='start-up']/@requested_bytes"), 4L << 30);
    cr_expect_eq(log_count(log, "//collector-warning[@code='growth-failed']"), 1);
    cr_expect_eq(log_count(log, "//pause | //*[@name='initialHeapSize']"), 0);
}

Test(libgc_causes, so_is_a_first_heap_above_libgcs_own_maximum) {
    struct outcome outcome =
        run(WITH("GC_INITIAL_HEAP_SIZE=32M", "GC_MAXIMUM_HEAP_SIZE=16M"), CAUSES("collect"));
    cr_expect_eq(outcome.status, 1);
    xmlDoc *log = log_open("gc.xml");
    cr_expect_eq(log_count(log, "//out-of-memory[@code='start-up'][not(@requested_bytes)]"), 1);
    cr_expect_eq(log_number(log, "//setting[@name='GC_MAXIMUM_HEAP_SIZE']/@value"), 16 << 20);
}
