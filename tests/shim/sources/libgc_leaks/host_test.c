/* A hunt on libgc does its host no harm. */
#include "hunted.h"

#include <signal.h>

SCRATCH_SUITE(libgc_hunted_host);

Test(libgc_hunted_host, nothing_is_hunted_unasked) {
    cr_expect_eq(log_count(log_of(LOGGED_WITH(FOREIGN), PLANTED("global", "1000")), "//table"), 0);
}

Test(libgc_hunted_host, samples_keep_nothing_alive) {
    xmlDoc *log = log_of(HUNTED, PLANTED("dropping", "100"));
    cr_expect_lt(log_number(log, "sum(" LAST("sites") "/row/@bytes)"), 10 * MB);
}

Test(libgc_hunted_host, libgcs_own_leak_detector_finds_nothing_of_the_shims_making) {
    log_of(HUNTED_WITH("GCTAP_LEAKS_SEED=1", "GC_FIND_LEAK=1"), PLANTED("tidy", "100000"));
    cr_expect_float_eq(bytes_from(leaks_in("gc.xml"), "new_order"), 25.6 * MB, 12 * MB);
}

Test(libgc_hunted_host, the_log_of_a_killed_process_names_the_leak) {
    struct process process = process_start(HUNTED, PLANTED("linger", "100000"));
    await_text("gc.xml", "kind=\"global\" objects=\"100000\"");
    kill(process.pid, SIGKILL);
    cr_expect_eq(process_wait(process).status, 128 + SIGKILL);
    cr_expect_str_eq(string_at(leaks_in("gc.xml"), "holders.0.name"), "orders");
}

Test(libgc_hunted_host, a_forked_child_hunts_in_its_own_copy) {
    double sum = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        run_ok(HUNTED_WITH(text("GCTAP_LEAKS_SEED=%d", seed)), PLANTED("fork", "50000"));
        size_t count = 0;
        const char **children = matching_files("gc.xml.*", &count);
        cr_assert_eq(count, 1);
        json_t *leaks = leaks_in(*children);
        EXPECT_ORDERS_HELD(leaks, 2 * 50000);
        sum += bytes_from(leaks, "new_order");
        remove(*children);
    }
    cr_expect_float_eq(sum / SEEDS, 25.6 * MB, 9 * MB);
}

/* Each scenario checks for itself what it expects of the process. */
Test(libgc_hunted_host, the_promises_to_the_host_hold) {
    for (const char *const *scenario =
             LIST("errno", "low-numbers", "reuse", "race", "small-stack", "cancel", "fork",
                  "bare-fork", "fork-beside-logging", "garbage-frame", "unshare");
         *scenario; scenario++) {
        const char *log = text("%s.xml", *scenario);
        struct outcome outcome = run_ok(HUNTED_WITH(text("GCTAP_LOG=%s", log)),
                                        LIST(HOST("host-libgc"), *scenario, "5"));
        cr_expect_str_empty(outcome.err, "%s", *scenario);
        bool has_footer = !strstr("garbage-frame unshare", *scenario); /* those call _exit */
        xmlDoc *document = has_footer ? log_open(log) : log_open_unfinished(log);
        cr_expect_gt(log_count(document, "//table"), 0, "%s", *scenario);
    }
}
