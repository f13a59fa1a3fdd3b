/* gctap.h */
#include "preload.h"

#include <stdlib.h>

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

Test(reporter, no_number_of_phases_or_steps_costs_the_pause) {
    xmlDoc *log = log_of("repeat", "60000");
    cr_expect_eq(stanzas_lost(log), 0);
    cr_expect_eq(log_count(log, "//pause[@cause='runtime']/phase[@ns > 0]"), 6);
    cr_expect_leq(log_number(log, "sum(//phase/@ns)"), log_number(log, "//pause/@ns"));
    cr_expect_eq(log_count(log, "//compaction[@movecount=60000][@movebytes=960000]"), 1);
    cr_expect_eq(log_count(log, "//expansion[@amount=60000][@newsize=60000]"), 1);
}

Test(reporter, durations_keep_their_nanoseconds) {
    xmlDoc *log = log_of("brief", "1600");
    cr_expect_eq(log_count(log, "//pause[@cause='finalizers'][@ns >= 1600]"), 1000);
    cr_expect_gt(log_count(log, "//pause[@ns mod 1000 != 0]"), 0);
    cr_expect_eq(log_count(log, "//af[floor(pause/@ns div 1000) != round(time/@totalms * 1000)]"),
                 0);
}

Test(reporter, a_generational_collector_tells_the_truth) {
    const char *counts = run_ok(LOGGED, LIST(HOST("generations"), "generational", "2000000")).out;
    xmlDoc *log = log_open("gc.xml");
    cr_expect_str_eq(counts, text("%ld full, %ld partial, 0 slices\n",
                                  log_count(log, "//pause[@collections='full']"),
                                  log_count(log, "//pause[@collections='partial']")));
    cr_expect_gt(log_count(log, "//af[pause/@collections='full'][objects/@after=4096]"), 1);
    cr_expect_eq(log_count(log, "//af[pause/@collections='full'][objects/@after!=4096]"), 0);
    cr_expect_float_eq(log_number(log, "sum(//allocated/@objects)"), 2000000, 4096);
    cr_expect_eq(log_count(log, "//af[pause/@collections='partial'][not(promoted/@bytes > 0)]"), 0);
}

Test(reporter, an_incremental_collector_tells_the_truth) {
    const char *counts = run_ok(LOGGED, LIST(HOST("generations"), "incremental", "500000")).out;
    xmlDoc *log = log_open("gc.xml");
    long cycles = log_count(log, "//pause[@collections='full']");
    long slices = log_count(log, "//pause[@collections='slice']");
    cr_expect_str_eq(counts, text("%ld full, 0 partial, %ld slices\n", cycles, slices));
    cr_expect(cycles > 5 && slices / 15 == cycles, "%ld cycles, %ld slices", cycles, slices);
}

Test(reporter, work_beside_the_program_is_all_counted_and_costs_no_pause) {
    xmlDoc *log = log_of("concurrent", "300000");
    cr_expect_eq(log_number(log, "sum(//concurrent/@ns)"), 300000 * 1000 + 7);
    cr_expect_eq(log_count(log, "//sys"), 200);
}

Test(reporter, a_collector_may_count_objects_and_no_bytes) {
    xmlDoc *log = log_of("objects", "1000");
    cr_expect_eq(log_count(log, "//af[allocated/@objects=70][objects/@after=30]"), 1);
    cr_expect_eq(log_count(log, "//@bytes | //tenured"), 0);
    cr_expect_eq(log_count(log, "//table"), 1, "only a full collection has a census");
    cr_expect_eq(log_number(log, "//table[@name='types']/@omitted"), 1000 - 256);
    cr_expect_eq(log_count(log, "//row[@objects > 1000 - 256]"), 256);
    cr_expect_eq(log_number(log, "//row[@name='<type 1000>']/@objects"), 1000);
}

Test(reporter, a_census_is_wanted_only_in_a_leak_hunt_and_then_seldom) {
    const char *const *command = LIST(HOST("reporting"), "wanted", "600");
    cr_expect_str_eq(run_ok(NULL, LIST(HOST("reporting"), "wanted", "3")).out, "0\n");
    cr_expect_str_eq(run_ok(LOGGED, LIST(HOST("reporting"), "wanted", "3")).out, "0\n");
    long censuses = strtol(run_ok(LOGGED_WITH("GCTAP_LEAKS=1"), command).out, NULL, 10);
    xmlDoc *log = log_open("gc.xml");
    cr_expect(censuses >= 2 && censuses < 100, "%ld censuses", censuses);
    cr_expect_eq(log_count(log, "//table[@name='types']"), censuses);
    cr_expect_eq(log_number(log, "(//row)[1]/@objects"), 1);
    cr_expect_eq(log_number(log, "(//row)[last()]/@objects"), 600);
}

Test(reporter, a_child_logs_though_another_thread_was_in_a_call_at_the_fork) {
    run_ok(LOGGED_WITH(FOREIGN), LIST(HOST("reporting"), "fork", "20"));
    size_t count = 0;
    const char **children = matching_files("gc.xml.*", &count);
    cr_expect_eq(count, 20);
    for (; *children; children++) {
        cr_expect_eq(explicit_pauses(*children), 10);
        cr_expect_eq(stanzas_lost(log_open(*children)), 0);
    }
}

Test(reporter, live_bytes_need_no_heap_size_and_an_absurd_count_is_unknown) {
    xmlDoc *log = log_of("no-size", "4");
    cr_expect_eq(log_number(log, "sum(//sys/bytes/@usedafter)"), 10000);
    cr_expect_eq(log_count(log, "//tenured | //@usedbefore | //allocated/@objects"), 0);
}

Test(reporter, a_write_within_a_pause_is_no_part_of_it) {
    const char *took =
        run_ok(LOGGED_WITH("FAULT=slow:2:2",
                           "LD_PRELOAD=" PRELOAD_PREFIX FAULTS_LIBRARY ":" SHIM_PATH),
               LIST(HOST("reporting"), "fail"))
            .out;
    xmlDoc *log = log_open("gc.xml");
    cr_expect_geq(strtod(took, NULL), 100e6);
    double until_next_stanza =
        1000 * log_number(log, "//lost/origin/@uptimeus - //sys/origin/@uptimeus");
    for (const char *const *ns = LIST("//pause/@ns", "//phase/@ns", "//timesms/@total * 1000000");
         *ns; ns++)
        cr_expect_leq(log_number(log, "%s", *ns), until_next_stanza - 99e6, "%s", *ns);
    cr_expect_eq(log_count(log, "//table"), 0, "the census of a lost pause is lost too");
}
