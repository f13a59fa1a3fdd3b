/* GCTAP_MIN_PAUSE. No pause lasts the limit of 100 s, however slow the machine. */
#include "preload.h"

SCRATCH_SUITE(short_pauses);

#define ALL_SHORT "GCTAP_MIN_PAUSE=100s"
#define ASKED_FOR "//sum[@cause='explicit' or @cause='call']"

EACH_SOURCE(short_pauses, every_pause_is_counted) {
    run_ok(ON_SOURCE_WITH(ALL_SHORT), LIST(source.host, "collect", "500"));
    xmlDoc *log = log_open("gc.xml");
    cr_expect_eq(log_number(log, "sum(" ASKED_FOR "/@count)"), 500);
    cr_expect_eq(log_count(log, "//af | //sys"), 0);
    cr_expect_eq(log_count(log, "//sum[@count != sum(durations/@count)]"), 0);
    cr_expect_eq(log_count(log, "//sum[@ns < @count * @minns or @ns > @count * @maxns]"), 0);
    cr_expect_eq(log_count(log, "//sum[@minns < durations[1]/@fromns]"), 0);
    cr_expect_eq(log_count(log, "//sum[@maxns >= durations[last()]/@belowns]"), 0);
    double seconds = log_number(log, "//finished/origin/@uptimeus") / 1e6;
    cr_expect_leq((double)log_count(log, "//short-pauses"), seconds + 1);
}

static long system_calls(const char *const *environment, const char *host, const char *count) {
    const char *command[32] = {"strace", "-f", "-o", "calls", "-e", "trace=!clock_gettime"};
    size_t length = 6;
    for (; *environment; environment++) {
        command[length++] = "-E";
        command[length++] = *environment;
    }
    memcpy(command + length, LIST(host, "collect", count), 3 * sizeof *command);
    run_ok(LIST("GC_MARKERS=1"), command);
    return (long)count_of(read_file("calls"), "\n");
}

static long calls_for_2000_pauses(const char *const *environment, const char *host) {
    return system_calls(environment, host, "2001") - system_calls(environment, host, "1");
}

EACH_SOURCE(short_pauses, such_a_pause_costs_no_system_call) {
    long hosts_own = calls_for_2000_pauses(LIST(FOREIGN), source.host);
    long added = calls_for_2000_pauses(ON_SOURCE_WITH(ALL_SHORT), source.host) - hosts_own;
    long writes = log_count(log_open("gc.xml"), "//short-pauses");
    cr_expect_lt(added, 100, "%ld calls, with %ld writes", added, writes);
    cr_expect_geq(calls_for_2000_pauses(ON_SOURCE, source.host) - hosts_own, 2000);
}

EACH_SOURCE(short_pauses, a_forked_child_does_not_repeat_its_parents_sums) {
    run_ok(ON_SOURCE, LIST(source.host, "fork", "7"));
    size_t count = 0;
    const char **files = matching_files("gc.xml*", &count);
    cr_assert_eq(count, 2);
    long whole[] = {explicit_pauses(files[0]), explicit_pauses(files[1])};
    remove(files[1]);
    run_ok(ON_SOURCE_WITH(ALL_SHORT), LIST(source.host, "fork", "7"));
    files = matching_files("gc.xml*", &count);
    cr_assert_eq(count, 2);
    for (size_t i = 0; i < count; i++)
        cr_expect_eq(log_number(log_open(files[i]), "sum(" ASKED_FOR "/@count)"), (double)whole[i]);
}

EACH_SOURCE(short_pauses, sums_are_written_before_exec_and_underscore_exit) {
    run_ok(ON_SOURCE_WITH(ALL_SHORT), LIST(source.host, "unshare", "5"));
    xmlDoc *log = log_open("gc.xml");
    cr_expect_eq(log_number(log, "sum(" ASKED_FOR "/@count)"), 10);
    cr_expect_str_eq(log_text(log, "//setting[@name='GCTAP_MIN_PAUSE']/@value"), "100000000000ns");
    run_ok(ON_SOURCE_WITH(ALL_SHORT), LIST(source.host, "exec", "2"));
    cr_expect_eq(log_number(log_open_unfinished("gc.xml"), "sum(" ASKED_FOR "/@count)"), 2);
}

Test(short_pauses, the_sums_agree_with_a_log_of_whole_pauses) {
    const char *const *command = LIST(HOST("generations"), "generational", "1000000");
    run_ok(LOGGED, command);
    xmlDoc *whole = log_open("gc.xml");
    run_ok(LOGGED_WITH(ALL_SHORT), command);
    xmlDoc *summed = log_open("gc.xml");
    for (const char *const *kind = LIST("full", "partial"); *kind; kind++) {
        const char *pauses = text("//af[pause/@collections='%s']", *kind);
        const char *sums = text("//sum[@collections='%s']", *kind);
        cr_expect_eq(log_number(summed, "sum(%s/@count)", sums),
                     (double)log_count(whole, "%s", pauses));
        for (const char *const *total = LIST("allocated/@bytes", "allocated/@objects",
                                             "promoted/@bytes", "promoted/@objects");
             *total; total++)
            cr_expect_eq(log_number(summed, "sum(%s/%s)", sums, *total),
                         log_number(whole, "sum(%s/%s)", pauses, *total), "%s", *total);
        cr_expect_eq(log_number(summed, "(%s)[last()]/bytes/@usedafter", sums),
                     64 * log_number(whole, "(%s)[last()]/objects/@after", pauses));
    }
}

Test(short_pauses, long_pauses_stay_whole_and_sums_come_once_a_second) {
    run_ok(LOGGED_WITH("GCTAP_MIN_PAUSE=0.5s"), LIST(HOST("reporting"), "short-and-long", "4"));
    xmlDoc *log = log_open("gc.xml");
    cr_expect_eq(log_count(log, "//af[pause/@ns >= 600000000]"), 4);
    cr_expect_eq(log_number(log, "sum(//sum/@count) + count(//sys)"), 4);
    cr_expect_eq(log_number(log, "//short-pauses[2][@belowns=500000000]/@id"), 2);
    cr_expect_gt(log_count(log, "//short-pauses[1]/following-sibling::af"), 0, "before the exit");
}

Test(short_pauses, a_pause_with_a_warning_or_a_resize_stays_whole) {
    run_ok(LOGGED_WITH(ALL_SHORT), LIST(HOST("reporting"), "everything", "0"));
    cr_expect_eq(log_count(log_open("gc.xml"), "//af//expansion"), 1);
    run_ok(LOGGED_WITH(ALL_SHORT, FOREIGN), LIST(HOST("libgc-causes"), "cycles", "50"));
    cr_expect_eq(log_count(log_open("gc.xml"), "//sys[following-sibling::collector-warning]"), 10);
}

Test(short_pauses, sums_that_could_not_be_written_come_later) {
    run_ok(LOGGED_WITH("GCTAP_MIN_PAUSE=0.5s", "FAULT=failing:3:3",
                       "LD_PRELOAD=" PRELOAD_PREFIX FAULTS_LIBRARY ":" SHIM_PATH),
           LIST(HOST("reporting"), "short-and-long", "3"));
    xmlDoc *log = log_open("gc.xml");
    cr_expect_eq(stanzas_lost(log), 1, "the long pause that went with them");
    cr_expect_eq(log_number(log, "sum(//sum/@count) + count(//sys)"), 3);
}

Test(short_pauses, the_limit_is_a_time_with_a_unit) {
    const char *const *command = LIST(HOST("host-reporter"), "collect", "1");
    for (const char *const *value = LIST("90s", "90000ms", "90000000us", "90000000µs", "90.000s");
         *value; value++) {
        cr_expect_str_empty(run_ok(LOGGED_WITH(text("GCTAP_MIN_PAUSE=%s", *value)), command).err);
        cr_expect_eq(log_number(log_open("gc.xml"), "//@belowns"), 90e9, "%s", *value);
    }
    cr_expect_str_empty(run_ok(LOGGED_WITH("GCTAP_MIN_PAUSE=0"), command).err);
    cr_expect_eq(explicit_pauses("gc.xml"), 1);
    for (const char *const *value = LIST("1", "ms", ".s", "-1ms", "1 ms", "1,5ms", "9999999999s");
         *value; value++) {
        EXPECT_IN(run_ok(LOGGED_WITH(text("GCTAP_MIN_PAUSE=%s", *value)), command).err,
                  "such as 1ms");
        cr_expect_eq(explicit_pauses("gc.xml"), 1);
    }
}
