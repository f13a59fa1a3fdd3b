/* The running totals with which each rotated file begins. */
#include "preload.h"

SCRATCH_SUITE(totals);

EACH_SOURCE(totals, each_file_carries_what_the_earlier_ones_hold) {
    run_ok(ON_SOURCE_WITH("GCTAP_ROTATE=9,4"), LIST(source.host, "collect", "14"));
    static const char *const sums[][2] = {
        {"//totals/pauses/@count", "count(//pause)"},
        {"//totals/pauses/@ns", "sum(//pause/@ns)"},
        {"//totals/@full", "count(//pause[@collections='full'])"},
        {"//totals/@allocatedbytes", "sum(//allocated/@bytes)"},
        {"//totals/phase/@ns", "sum(//pause/phase/@ns)"},
        {"//bucket[@uptons<=25000]/@count", "count(//pause[@ns<=25000])"},
        {"//bucket[@uptons<=1000000]/@count", "count(//pause[@ns<=1000000])"},
    };
    cr_assert_eq(file_count("gc.xml.*"), 4);
    cr_expect_eq(log_count(log_open("gc.xml.001"), "//totals"), 0);
    for (size_t i = 0; i < sizeof sums / sizeof *sums; i++) {
        double earlier = 0;
        for (int number = 1; number <= 4; number++) {
            xmlDoc *log = log_open(text("gc.xml.%03d", number));
            cr_expect_eq(log_number(log, "sum(%s)", sums[i][0]), earlier, "%s in file %d",
                         sums[i][0], number);
            earlier += log_number(log, "%s", sums[i][1]);
        }
    }
}

EACH_SOURCE(totals, pauses_that_could_not_be_written_count) {
    run_ok(ON_SOURCE, LIST(source.host, "size-limit", "50"));
    xmlDoc *log = log_open("gc.xml");
    cr_assert_gt(stanzas_lost(log), 0);
    cr_expect_eq(log_number(log, "(//lost)[last()]/totals/pauses[@cause!='runtime']/@count + "
                                 "count((//lost)[last()]/following::sys)"),
                 52);
}

Test(totals, summed_pauses_count) {
    run_ok(LOGGED_WITH("GCTAP_ROTATE=9,1K", "GCTAP_MIN_PAUSE=100s", "STEP=sleep 1.1", FOREIGN),
           LIST(HOST("host-reporter"), "step", "5"));
    size_t count;
    const char **paths = matching_files("gc.xml.*", &count);
    xmlDoc *last = log_open(paths[count - 1]);
    cr_expect_geq(log_number(last, "//totals/@summed"), 6);
    cr_expect_eq(log_number(last, "//totals/pauses/@count + sum(//sum/@count)"), 10);
    cr_expect_eq(log_number(last, "sum(//bucket/@count)"), log_number(last, "//totals/@summed"));
}

Test(totals, a_forked_child_starts_from_nothing) {
    run_ok(LOGGED_WITH(FOREIGN), LIST(HOST("host-reporter"), "fork", "3"));
    size_t count;
    for (const char **path = matching_files("gc.xml.*", &count); *path; path++)
        cr_expect_not(strstr(read_file(*path), "<totals"));
    cr_expect_gt(count, 0);
}
