/* gctap.h */
#include "preload.h"

SCRATCH_SUITE(reporter);

static xmlDoc *log_of(const char *scenario, const char *count) {
    cr_assert_str_empty(run_ok(LOGGED, LIST(HOST("reporting"), scenario, count)).err);
    return log_open("gc.xml");
}

Test(reporter, without_the_shim_or_a_log_there_is_no_reporter) {
    const char *const *command = LIST(HOST("reporting"), "on");
    cr_expect_str_eq(run_ok(NULL, command).out, "off\n");
    cr_expect_str_eq(run_ok(LIST(PRELOAD), command).out, "off\n");
    cr_expect_str_eq(run_ok(LOGGED, command).out, "on\n");
}

Test(reporter, every_call_reaches_the_log) {
    xmlDoc *log = log_of("everything", "20");
    cr_expect_str_eq(log_text(log, "concat(//collector/@name, ' ', //collector/@version)"),
                     "my <gc> 1.0 \"beta\"");
    const char *const *facts = LIST(
        "//heap-resized[@oldsize=500][@newsize=1000]", "//af/minimum[@requested_bytes=48]",
        "//af/tenured[1][@freebytes=10][@totalbytes=1000][@percent=1]",
        "//gc/tenured[@freebytes=2000][@totalbytes=3000][@percent=66]",
        "//af/tenured[2][@freebytes=2000]", "//timesms[@mark >= 40][@compact][not(@sweep)]",
        "//compaction[@movecount=3][@movebytes=120]", "//expansion[@amount=2100][@newsize=3000]",
        "//contraction[@amount=100][@newsize=1400]", "//expansion",
        "//af/preceding-sibling::out-of-memory[@requested_bytes=48][stack]");
    for (; *facts; facts++)
        cr_expect_eq(log_count(log, "%s", *facts), 1, "%s", *facts);
}

Test(reporter, what_is_not_reported_is_left_out) {
    xmlDoc *log = log_of("little", "1");
    cr_expect_eq(log_count(log, "//sys//tenured | //minimum | //@mark | //@exclusiveaccessms"), 0);
    cr_expect_eq(log_count(log, "//af[1]//tenured[@totalbytes=0][@percent=0]"), 3);
    cr_expect_eq(log_count(log, "//af[2]//tenured"), 0, "more live than there is heap");
    cr_expect_eq(log_number(log, "//af[3]/gc/tenured/@percent"), 50);
}

Test(reporter, calls_out_of_order_cost_that_pause) {
    xmlDoc *log = log_of("misorder", "1");
    cr_expect_eq(stanzas_lost(log), 5);
    cr_expect_eq(log_count(log, "//sys"), 3);
    cr_expect_eq(log_number(log, "//sys[3]/@id"), 3);
}

Test(reporter, random_calls_always_give_a_valid_log) {
    for (int seed = 1; seed <= 8; seed++) {
        xmlDoc *log = log_of("random", text("%d", seed));
        cr_expect_eq(log_count(log, "//finished/preceding-sibling::*[1][self::sys]"), 1);
        cr_expect_eq(log_count(log, "//*[@freebytes > @totalbytes]"), 0);
    }
}

Test(reporter, closed_reporters_make_room_for_more) {
    run_ok(LOGGED, LIST(HOST("reporting"), "many", "5000"));
    cr_expect_eq(count_of(read_file("gc.xml"), "<finished "), 5001);
}
