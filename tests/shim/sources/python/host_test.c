/* The promises of docs/host.md, with Python as the host. */
#include "python.h"

#include <signal.h>
#include <sys/stat.h>

SCRATCH_SUITE(python_host);

#define HOSTING(...) SCRIPT("hosting", __VA_ARGS__)
#define ON_EACH_PAUSE ON_PYTHON_WITH(EVERYTHING)

/* The output has a line for each process: its pid, and how many collections it ran. */
static void expect_whole_logs(struct outcome outcome, size_t processes) {
    cr_expect_str_empty(outcome.err);
    cr_assert_eq(count_of(outcome.out, "\n"), processes, "%s", outcome.out);
    while (processes-- > 0) {
        long pid = next_number(&outcome.out), collections = next_number(&outcome.out);
        xmlDoc *log = log_open(pid == outcome.pid ? "gc.xml" : text("gc.xml.%ld", pid));
        cr_expect_gt(collections, 0);
        cr_expect_eq(collections_in(log), collections, "%ld, not %ld", collections_in(log),
                     collections);
        cr_expect_eq(log_count(log, "//origin[@pid != %ld]", pid), 0);
    }
}

Test(python_host, multiprocessing_children_keep_their_summed_pauses) {
    for (const char *const *method = LIST("fork", "spawn"); *method; method++)
        expect_whole_logs(run_ok(ON_PYTHON, HOSTING("children", *method)), 4);
}

Test(python_host, each_worker_of_a_preforking_server_has_its_log) {
    expect_whole_logs(run_ok(ON_PYTHON, HOSTING("prefork")), 4);
    cr_expect_eq(file_count("gc.xml*"), 4);
}

Test(python_host, a_finalizer_may_fork) {
    expect_whole_logs(run_ok(ON_EACH_PAUSE, HOSTING("fork_in_a_finalizer")), 2);
}

Test(python_host, a_fork_beside_a_collecting_thread_does_not_hang) {
    run_ok(ON_EACH_PAUSE, HOSTING("fork_beside_a_thread"));
    size_t count;
    for (const char **path = matching_files("gc.xml*", &count); *path; path++)
        cr_expect_eq(log_count(log_open(*path), "//finished"), 1);
}

Test(python_host, a_failed_exec_does_not_end_the_log) {
    expect_whole_logs(run_ok(ON_PYTHON, HOSTING("failed_children")), 1);
    cr_expect_eq(file_count("gc.xml*"), 1);
}

Test(python_host, leaving_by_exit_or_exec_loses_no_summed_pause) {
    struct outcome outcome = run(ON_PYTHON_WITH("GCTAP_MIN_PAUSE=10s"), HOSTING("end", "_exit"));
    cr_expect_eq(outcome.status, 7);
    expect_whole_logs(outcome, 1);

    outcome = run(ON_PYTHON_WITH("GCTAP_MIN_PAUSE=10s"), HOSTING("end", "exec"));
    cr_expect_eq(outcome.status, 7);
    next_number(&outcome.out);
    cr_expect_eq(collections_in(log_open_unfinished("gc.xml")), next_number(&outcome.out));
}

Test(python_host, a_fatal_signal_loses_no_written_pause) {
    struct outcome outcome = run(ON_EACH_PAUSE, HOSTING("end", "SIGKILL"));
    cr_expect_eq(outcome.status, 128 + SIGKILL);
    next_number(&outcome.out);
    cr_expect_eq(collections_in(log_open_unfinished("gc.xml")), next_number(&outcome.out));
}

Test(python_host, collections_in_an_exit_handler_come_before_the_footer) {
    run_ok(ON_EACH_PAUSE, HOSTING("late"));
    cr_expect_eq(explicit_pauses("gc.xml"), 3);
}

Test(python_host, a_daemon_gets_no_log_bytes_in_its_files) {
    run_ok(ON_EACH_PAUSE, HOSTING("descriptors"));
    cr_expect_str_empty(read_file("own.txt"));
    cr_expect_eq(explicit_pauses("gc.xml"), 6);
}

Test(python_host, errno_locale_zone_threads_signals_and_descriptors_are_as_without_gctap) {
    const char *locale = make_french_locale();
    const char *plain = run_ok(LIST(locale, "LC_ALL=fr_FR", FOREIGN, PRELOAD), /* it is off */
                               HOSTING("surroundings"))
                            .out;
    EXPECT_IN(plain, "25\n1,5 9 1\n");
    cr_expect_str_eq(
        run_ok(ON_PYTHON_WITH(EVERYTHING, locale, "LC_ALL=fr_FR"), HOSTING("surroundings")).out,
        plain);
    cr_expect_eq(explicit_pauses("gc.xml"), 3);
}

Test(python_host, signals_leave_stanzas_whole) {
    expect_whole_logs(run_ok(ON_PYTHON_WITH("GCTAP_MIN_PAUSE=0"), HOSTING("storm")), 1);
}

Test(python_host, a_size_limit_neither_kills_nor_tears) {
    struct outcome outcome = run_ok(ON_PYTHON_WITH("GCTAP_MIN_PAUSE=0"), HOSTING("size_limit"));
    cr_expect_eq(count_of(outcome.err, "too large"), 1);
    xmlDoc *log = log_open("gc.xml");
    next_number(&outcome.out);
    cr_expect_gt(stanzas_lost(log), 0);
    cr_expect_eq(collections_in(log) + stanzas_lost(log), next_number(&outcome.out));
}

Test(python_host, a_full_disk_gives_one_warning) {
    const char *said =
        run_ok(ON_PYTHON_WITH(EVERYTHING, "GCTAP_LOG=/dev/full"), HOSTING("collect")).err;
    EXPECT_IN(said, "No space left on device");
    cr_expect_eq(count_of(said, "\n"), 1);
}

Test(python_host, a_pipe_whose_reader_is_absent_leaves_or_stalls_is_not_waited_for) {
    cr_assert(mkfifo("pipe", 0600) == 0);
    EXPECT_IN(run_ok(ON_PYTHON_WITH(EVERYTHING, "GCTAP_LOG=pipe"), HOSTING("lose_reader")).err,
              "Broken pipe");
    int reader = pipe_make("gc.xml");
    const char *said = run_ok(ON_PYTHON_WITH("GCTAP_MIN_PAUSE=0"), HOSTING("collect", "300")).err;
    xmlDoc *log = log_parse(pipe_drain(reader));
    /* The heap ends before the process does, and its last stanzas may find no room either. */
    long lost = stanzas_lost(log) + (*said ? strtol(said + strlen("gctap: "), NULL, 10) : 0);
    cr_expect_lt(log_count(log, "//sys"), 300);
    cr_expect_geq(log_count(log, "//sys") + lost, 300);
}

Test(python_host, a_deleted_log_begins_again) {
    run_ok(ON_EACH_PAUSE, HOSTING("lose_log"));
    cr_expect_eq(explicit_pauses("gc.xml"), 2);
}

Test(python_host, any_bytes_in_arguments_stay_text) {
    run_ok(ON_EACH_PAUSE, LIST(python(), "-c", "pass", "<&\xff>"));
    cr_expect_str_eq(log_text(log_open("gc.xml"), "//vmarg[4]/@name"), "<&\xef\xbf\xbd>");
}

Test(python_host, another_malloc_works_in_either_order) {
    const char *const *orders =
        LIST(("libjemalloc.so.2:" SHIM_PATH), (SHIM_PATH ":libjemalloc.so.2"),
             ("libmimalloc.so.2:" SHIM_PATH));
    for (const char *const *order = orders; *order; order++)
        expect_whole_logs(run_ok(ON_PYTHON_WITH(text("LD_PRELOAD=%s%s", PRELOAD_PREFIX, *order)),
                                 HOSTING("failed_children")),
                          1);
}

Test(python_host, memory_stays_flat) {
    const char *out =
        run_ok(ON_PYTHON_WITH(EVERYTHING, "GCTAP_LOG=/dev/null"), HOSTING("growth")).out;
    long pages = next_number(&out), blocks = next_number(&out);
    cr_expect(SANITIZED || pages <= 0, "%ld pages", pages);
    cr_expect_lt(blocks, 100, "%ld blocks in 3000 collections", blocks);
}
