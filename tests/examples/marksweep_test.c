#include "files.h"
#include "process.h"
#include "xml_log.h"

#include <criterion/criterion.h>
#include <marksweep.h>
#include <stdint.h>

SCRATCH_SUITE(marksweep);

static xmlDoc *logged(const char *const *command) {
    cr_assert_str_eq(run_ok(LIST(PRELOAD, "GCTAP_LOG=gc.xml"), command).out,
                     run_ok(NULL, command).out);
    return log_open("gc.xml");
}

static long used_bytes(xmlDoc *log, const char *reading) {
    return (long)log_number(log, "%s/@totalbytes - %s/@freebytes", reading, reading);
}

Test(marksweep, the_log_gives_the_bytes_that_were_allocated_and_kept) {
    /* 4 MiB of 32-byte nodes, which here take 40 bytes; as many dead; and an array of them all. */
    enum { NODES = 4 * 1024 * 1024 / 32, NODE = 40, ARRAY = 16 + 2 * NODES * 8 };
    xmlDoc *log = logged(LIST(EXAMPLE("full-pause-marksweep"), "random", "4"));
    cr_expect_str_eq(log_text(log, "//collector/@name"), "marksweep");
    cr_assert_eq(log_count(log, "//sys"), 1);
    cr_expect_eq(used_bytes(log, "//sys/tenured[1]"), 2 * NODES * NODE + ARRAY);
    cr_expect_eq(used_bytes(log, "//sys/gc/tenured"), NODES * NODE);
    cr_expect_gt(log_number(log, "//sys/gc/timesms/@mark"), 0);
    cr_expect_gt(log_number(log, "//sys/gc/timesms/@sweep"), 0);

    cr_assert_gt(log_count(log, "//af"), 0);
    cr_expect_eq(log_count(log, "//af[minimum/@requested_bytes != %d]", NODE), 0);
    cr_expect_eq(log_count(log, "//lost | //table"), 0);
}

Test(marksweep, a_leak_hunt_gets_a_census_by_size) {
    enum { NODES = 4 * 1024 * 1024 / 32, NODE = 40 };
    run_ok(LIST(PRELOAD, "GCTAP_LOG=gc.xml", "GCTAP_LEAKS=1"),
           LIST(EXAMPLE("full-pause-marksweep"), "random", "4"));
    xmlDoc *log = log_open("gc.xml");
    const char *last = "(//table[@name='types'])[last()]";
    cr_expect_eq(log_number(log, "%s/row[@name='%d-byte cells']/@objects", last, NODE), NODES);
    cr_expect_eq(log_number(log, "sum(%s/row/@bytes)", last),
                 (double)used_bytes(log, "//sys/gc/tenured"));
    cr_expect_eq(log_number(log, "(//table)[1]/row[@name='large cells']/@objects"), 1);
}

Test(marksweep, each_thread_reports_its_own_heap) {
    xmlDoc *log = logged(LIST(EXAMPLE("two-threads-marksweep"), "12"));
    cr_expect_eq(log_count(log, "//initialized"), 2);
    cr_expect_gt(log_count(log, "//af[origin/@heap = 1]"), 0);
    cr_expect_gt(log_count(log, "//af[origin/@heap = 2]"), 0);
}

Test(marksweep, a_long_cycle_survives_and_an_absurd_request_is_refused) {
    enum { LENGTH = 1000000 };
    struct link {
        struct link *next;
        size_t number;
    } *newest = NULL, *oldest = NULL;
    ms_root root = {NULL, &newest}, *roots = &root;
    ms_heap *heap = ms_create(&roots);
    for (size_t i = 0; i < LENGTH; i++) {
        struct link *link = ms_alloc(heap, sizeof *link, 1);
        *link = (struct link){newest, i};
        newest = link;
        oldest = oldest ? oldest : link;
    }
    oldest->next = newest;
    cr_expect_null(ms_alloc(heap, SIZE_MAX, 0));
    ms_collect(heap);
    size_t intact = 0;
    for (const struct link *link = newest; intact < LENGTH; link = link->next, intact++)
        if (link->number != LENGTH - 1 - intact)
            break;
    cr_expect_eq(intact, LENGTH);
    ms_destroy(heap);
}
