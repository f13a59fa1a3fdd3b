/* Hosts that fork, start children, use threads, and end in every way. */
#include "preload.h"

#include <signal.h>
#include <string.h>

SCRATCH_SUITE(processes);

EACH_SOURCE(processes, each_side_of_a_fork_has_its_own_file) {
    for (const char *const *kind = LIST("fork", "bare-fork"); *kind; kind++) {
        struct outcome parent = run_ok(ON_SOURCE, LIST(source.host, *kind, "5"));
        cr_expect_eq(explicit_pauses("gc.xml"), 3);
        xmlDoc *child = log_open(text("gc.xml.%s", parent.out));
        cr_expect_eq(log_count(child, "//sys"), 5);
        cr_expect_eq(log_number(child, "//sys[1]/@id"), 1);
        cr_expect_eq(log_count(child, "//origin[@pid != %s]", parent.out), 0);
        cr_expect_eq(log_number(child, "//process/@parent"), parent.pid);
    }
}

EACH_SOURCE(processes, a_name_with_the_pid_is_all_that_a_child_needs) {
    const char *child =
        run_ok(ON_SOURCE_WITH("GCTAP_LOG=%pid.xml"), LIST(source.host, "fork", "5")).out;
    cr_expect_eq(explicit_pauses(text("%s.xml", child)), 5);
}

EACH_SOURCE(processes, a_child_that_does_not_collect_makes_no_file) {
    run_ok(ON_SOURCE, LIST(source.host, "idle-child"));
    cr_expect_eq(explicit_pauses("gc.xml"), 1);
    cr_expect_eq(file_count("*"), 1);
}

EACH_SOURCE(processes, a_fork_beside_a_logging_thread_does_not_hang) {
    run_ok(ON_SOURCE_WITH("GCTAP_ROTATE=2,1M"), LIST(source.host, "fork-beside-logging", "40"));
    size_t count = 0;
    for (const char **path = matching_files("gc.xml.*.001", &count); *path; path++)
        cr_expect_eq(log_count(log_open_unfinished(*path), "//sys"), 1);
    cr_expect_eq(count, 40);
}

EACH_SOURCE(processes, no_process_of_a_run_overwrites_another) {
    write_file("Makefile", text("all: 1 2 3 4 5 6 7 8\n1 2 3 4 5 6 7 8:\n"
                                "\tmkdir -p in$@ && cd in$@ && %s collect $@\n",
                                source.host));
    for (const char *const *rotation = LIST("", "3,100"); *rotation; rotation++) {
        run_ok(ON_SOURCE_WITH(text("GCTAP_ROTATE=%s", *rotation),
                              text("GCTAP_LOG=%s/gc.xml", **rotation ? "sets" : "files")),
               LIST("make", "-j8"));
        size_t count = 0;
        long seen = 0;
        for (const char **path = matching_files(**rotation ? "sets/*" : "files/*", &count); *path;
             path++)
            seen |= 1L << explicit_pauses(*path);
        cr_expect(count == 8 && seen == 0x1fe, "%zu files with %lx", count, seen);
    }
    cr_expect(file_exists("files/gc.xml") && file_exists("sets/gc.xml.001"));
}

EACH_SOURCE(processes, the_first_collector_has_the_name_and_a_new_run_replaces_it) {
    const char *script = text("env true; %s collect 1; %s collect 2", source.host, source.host);
    run_ok(ON_SOURCE, LIST("bash", "-c", script));
    size_t count = 0;
    const char **paths = matching_files("*", &count);
    cr_assert_eq(count, 2);
    cr_expect_eq(explicit_pauses("gc.xml"), 1);
    xmlDoc *second = log_open(paths[1]);
    cr_expect_str_eq(paths[1], text("gc.xml.%s", log_text(second, "//origin/@pid")));
    cr_expect_str_eq(log_text(second, "//@run"), log_text(log_open("gc.xml"), "//@run"));

    run_ok(ON_SOURCE, LIST(source.host, "collect", "4"));
    cr_expect_eq(explicit_pauses("gc.xml"), 4);
}

EACH_SOURCE(processes, an_exec_keeps_the_earlier_programs_log) {
    pid_t pid = run_ok(ON_SOURCE, LIST(source.host, "exec", "3")).pid;
    cr_expect_eq(log_count(log_open_unfinished("gc.xml"), "//sys"), 3);
    cr_expect_eq(log_count(log_open_unfinished(text("gc.xml.%d", pid)), "//sys"), 2);
    cr_expect_eq(explicit_pauses(text("gc.xml.%d.2", pid)), 1);
}

EACH_SOURCE(processes, a_child_inherits_no_descriptor) {
    const char *listing = run_ok(ON_SOURCE_WITH("STEP=ls -l /proc/$$/fd; ls -l /proc/$PPID/fd"),
                                 LIST(source.host, "step"))
                              .out;
    cr_expect_eq(count_of(listing, "gc.xml"), 1, "%s", listing);
}

EACH_SOURCE(processes, a_relative_name_survives_a_change_of_folder) {
    run_ok(ON_SOURCE_WITH("GCTAP_ROTATE=2,2"), LIST(source.host, "chdir", "3"));
    cr_expect_eq(file_count("gc.xml.00[12]"), 2);
    cr_expect_eq(file_count("elsewhere/*"), 0);
}

EACH_SOURCE(processes, collections_before_and_after_main_are_logged) {
    const char *const *environment =
        ON_SOURCE_WITH("COLLECT_IN_CONSTRUCTOR=1", "COLLECT_IN_DESTRUCTOR=1");
    cr_expect_eq(run(environment, LIST(source.host, "atexit", "2")).status, 7);
    cr_expect_eq(explicit_pauses("gc.xml"), 5);
}

EACH_SOURCE(processes, a_sudden_end_loses_no_pause) {
    const struct {
        const char *how;
        int status;
    } ends[] = {{"_exit", 7}, {"abort", 128 + SIGABRT}, {"kill", 128 + SIGKILL}};
    for (size_t i = 0; i < sizeof ends / sizeof *ends; i++) {
        cr_expect_eq(run(ON_SOURCE, LIST(source.host, ends[i].how, "6")).status, ends[i].status);
        cr_expect(ends_with(read_file("gc.xml"), "</sys>\n\n"));
        cr_expect_eq(log_count(log_open_unfinished("gc.xml"), "//sys"), 6);
    }
}

EACH_SOURCE(processes, threads_that_start_at_once_never_interleave) {
    run_ok(ON_SOURCE, LIST(source.host, "race", "200"));
    xmlDoc *log = log_open("gc.xml");
    cr_expect_eq(log_count(log, "//sys"), 800);
    cr_expect_eq(log_count(log, "//initialized"), log_count(log, "//sys[@id=1]"));
    cr_expect_eq(log_count(log, "//initialized"), log_count(log, "//finished"));
}

EACH_SOURCE(processes, nothing_follows_the_footer_while_a_thread_collects_on) {
    for (int i = 0; i < 10; i++) {
        cr_assert_eq(run(ON_SOURCE, LIST(source.host, "exit-beside-logging", "7")).status, 7);
        cr_assert_gt(explicit_pauses("gc.xml"), 0);
    }
}

EACH_SOURCE(processes, a_pending_cancel_does_not_strike_in_the_shim) {
    run_ok(ON_SOURCE, LIST(source.host, "cancel", "1"));
    cr_expect_eq(explicit_pauses("gc.xml"), 3);
}

EACH_SOURCE(processes, a_small_stack_is_enough) {
    run_ok(ON_SOURCE_WITH("GCTAP_STACKS=1", "GCTAP_ROTATE=2,1"),
           LIST(source.host, "small-stack", "2"));
    cr_expect_eq(explicit_pauses("gc.xml.002"), 1);
}
