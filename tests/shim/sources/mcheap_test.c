/* The log of mcheap against figures that are known beforehand. A cell is 32 bytes. */
#include "files.h"
#include "preload.h"

#include <string.h>

SCRATCH_SUITE(mcheap);

#define FULL "MCHEAP_MODE=full"
#define GENERATIONAL "MCHEAP_MODE=generational"
#define KNOWN(...) LIST(HOST("known-heap"), __VA_ARGS__)

static xmlDoc *log_of(const char *const *environment, const char *const *command) {
    cr_assert_str_empty(run_ok(environment, command).err);
    return log_open("gc.xml");
}

/* The used bytes of the Nth reading within an element. */
static long used(xmlDoc *log, const char *element, int reading) {
    long bytes = 0;
    for (const char *const *area = LIST("nursery", "tenured"); *area; area++) {
        const char *path = text("%s/%s[@totalbytes][%d]", element, *area, reading);
        bytes += (long)log_number(log, "sum(%s/@totalbytes) - sum(%s/@freebytes)", path, path);
    }
    return bytes;
}

Test(mcheap, live_freed_and_moved_bytes_are_exact) {
    for (const char *const *mode = LIST(FULL, GENERATIONAL); *mode; mode++) {
        xmlDoc *log = log_of(LOGGED_WITH(*mode), KNOWN("alternate", "5000"));
        cr_expect_eq(log_count(log, "//af"), 0);
        cr_expect_eq(used(log, "//sys[1]", 1), 10000 * 32);
        cr_expect_eq(used(log, "//sys[1]/gc", 1), 5000 * 32);
        cr_expect_eq(used(log, "//sys[1]", 2), 5000 * 32);
        cr_expect_eq(log_number(log, "//sys[1]/allocated/@bytes"), 10000 * 32);
        cr_expect_eq(log_number(log, "//sys[1]//compaction/@movecount"), 5000);
        cr_expect_eq(log_number(log, "//sys[1]//compaction/@movebytes"), 5000 * 32);
        cr_expect_str_eq(log_text(log, "//compaction/@reason"), "forced gc with compaction");
        cr_expect_eq(log_number(log, "//sys[2]//compaction/@movebytes"), 0);
        cr_expect_eq(log_number(log, "//sys[2]/allocated/@bytes"), 0);
    }
}

Test(mcheap, a_static_collector_in_a_non_pie_program_is_found) {
    xmlDoc *log = log_of(LOGGED, LIST(HOST("known-heap-static"), "alternate", "10"));
    cr_expect_eq(used(log, "//sys[2]", 2), 10 * 32);
}

Test(mcheap, large_objects_are_in_the_loa) {
    xmlDoc *log = log_of(LOGGED, KNOWN("large", "500000"));
    const char *before = "//sys/tenured[1]/loa";
    const char *after = "//sys/gc/tenured/loa";
    cr_expect_eq(log_number(log, "%s/@totalbytes - %s/@freebytes", before, before), 2 * 500016);
    cr_expect_eq(log_number(log, "%s/@totalbytes - %s/@freebytes", after, after), 500016);
    cr_expect_eq(log_number(log, "//sys//nontlh/@alloccount"), 2);
    cr_expect_eq(log_number(log, "//sys//nontlh/@allocbytes"), 2 * 500016);
    cr_expect_eq(log_number(log, "//sys//compaction/@movebytes"), 0);
}

Test(mcheap, an_allocation_failure_ends_with_the_request_served) {
    xmlDoc *log = log_of(LOGGED_WITH(FULL), KNOWN("churn", "1000000"));
    long failures = log_count(log, "//af[@type='tenured'][minimum/@requested_bytes=32]");
    cr_assert_geq(failures, 5);
    cr_expect_eq(log_count(log, "//af"), failures);
    cr_expect_eq(used(log, "//af[2]/gc", 1), 1000 * 32);
    cr_expect_eq(used(log, "//af[2]", 2), 1001 * 32);
    cr_expect_eq(log_number(log, "sum(//allocated/@bytes)"), 1001000 * 32);
    cr_expect_eq(log_number(log, "sum(//tlh/@requestedbytes) + sum(//nontlh/@allocbytes)"),
                 1001000 * 32);
    cr_expect_str_eq(log_text(log, "//af//compaction/@reason"), "compact to meet allocation");
}

Test(mcheap, counters_intervals_and_sums_agree) {
    xmlDoc *log = log_of(LOGGED_WITH(GENERATIONAL), LIST(EXAMPLE("binary-trees-mcheap"), "16"));
    cr_assert_gt(log_count(log, "//gc[@type='scavenger']"), 10);
    cr_assert_gt(log_count(log, "//gc[@type='global']"), 0);
    const char *const *falsehoods =
        LIST("//af[@type='nursery'][@id != count(preceding::af[@type='nursery']) + 1]",
             "//gc[@type='global'][@id != count(preceding::gc[@type='global']) + 1]",
             "//gc[@type='scavenger'][@id != count(preceding::gc[@type='scavenger']) + 1]",
             "//gc[@totalid != count(preceding::gc) + 1]",
             "//*[@percent][@totalbytes > 0][@percent != floor(@freebytes * 100 div @totalbytes)]",
             "//*[@totalbytes = 0][@percent != 0]", "//*[@freebytes > @totalbytes]",
             "//tenured[soa][@totalbytes != soa/@totalbytes + loa/@totalbytes]",
             "//tenured[soa][@freebytes != soa/@freebytes + loa/@freebytes]",
             "//timesms[@mark + @sweep + @compact > @total + 0.0001]",
             "//af[sum(gc/timesms/@total | gc/time/@totalms) > time/@totalms + 0.0001]",
             "//af[count(tenured) != 2 or count(nursery) != 2 or not(gc)]");
    for (; *falsehoods; falsehoods++)
        cr_expect_eq(log_count(log, "%s", *falsehoods), 0, "%s", *falsehoods);

    /* An interval runs from the end of one pause to the start of the next. */
    const char *first = "//af[@type='nursery'][1]";
    const char *second = "//af[@type='nursery'][2]";
    double first_start = log_number(log, "%s/origin/@uptimeus div 1000", first);
    double first_end = first_start + log_number(log, "%s/time/@totalms", first);
    cr_expect_float_eq(log_number(log, "%s/@intervalms", first), first_start, 0.003);
    cr_expect_float_eq(log_number(log, "%s/@intervalms", second) + first_end,
                       log_number(log, "%s/origin/@uptimeus div 1000", second), 0.003);
}

Test(mcheap, resizes_account_for_the_heaps_size) {
    xmlDoc *log = log_of(LOGGED_WITH(FULL, "MCHEAP_MIN=1m"), KNOWN("resize", "1000000"));
    cr_expect_str_eq(log_text(log, "//attribute[@name='initialHeapSize']/@value"), "0x100000");
    cr_expect_gt(log_count(log, "//expansion[@reason='satisfy allocation request']"), 0);
    cr_expect_gt(log_count(log, "//contraction[@reason='excess free space following gc']"), 0);
    double last = log_number(log, "//sys[last()]/tenured[2]/@totalbytes");
    cr_expect_eq(log_number(log, "1048576 + sum(//expansion/@amount) - sum(//contraction/@amount) "
                                 "+ sum(//heap-resized/@newsize) - sum(//heap-resized/@oldsize)"),
                 last);
    cr_expect_eq(log_number(log, "(//contraction)[last()]/@newsize"), last);
}

Test(mcheap, a_critical_region_puts_a_warning_in_place_of_compaction) {
    xmlDoc *log = log_of(LOGGED, KNOWN("critical", "100"));
    cr_expect_str_eq(log_text(log, "//sys[1]/gc/warning/@details"),
                     "compaction prevented due to active critical regions");
    cr_expect_eq(log_count(log, "//sys[1]//compaction"), 0);
    cr_expect_str_eq(log_text(log, "//sys[1]//timesms/@compact"), "0.000");
    cr_expect_eq(used(log, "//sys[1]", 2), 100 * 32);
    cr_expect_eq(log_number(log, "//sys[2]//compaction/@movecount"), 100);
}

Test(mcheap, exhaustion_percolates_warns_and_names_the_request) {
    xmlDoc *log = log_of(LOGGED_WITH(GENERATIONAL, "MCHEAP_MAX=8M"), KNOWN("exhaust"));
    cr_expect_gt(log_count(log, "//af[@type='nursery']/percolating_collect"
                                "/following-sibling::gc[@type='global']"),
                 0);
    cr_expect_eq(log_number(log, "//out-of-memory/@requested_bytes"), 32);
    cr_expect_gt(log_count(log, "//out-of-memory/stack/frame[contains(@object, 'known-heap')]"), 0);
    cr_expect_str_eq(log_text(log, "//attribute[@name='maxHeapSize']/@value"), "0x800000");
}

Test(mcheap, cleared_references_and_finalizers_are_counted_once) {
    xmlDoc *log = log_of(LOGGED, KNOWN("let-go", "7"));
    cr_expect_eq(log_number(log, "//sys[1]/gc/refs_cleared/@weak"), 7);
    cr_expect_eq(log_number(log, "//sys[1]/gc/finalization/@objectsqueued"), 14);
    cr_expect_eq(log_count(log, "//sys[2]/gc/refs_cleared | //sys[2]/gc/finalization"), 0);
}

Test(mcheap, a_scavenge_counts_its_survivors) {
    xmlDoc *log = log_of(LOGGED_WITH(GENERATIONAL), KNOWN("scavenge", "300"));
    const char *gc = "//gc[@type='scavenger']";
    cr_expect_eq(log_number(log, "sum(%s/*/@objectcount)", gc), 300);
    cr_expect_eq(log_number(log, "sum(%s/*[@objectcount]/@bytes)", gc), 300 * 32);
    cr_expect_eq(log_count(log, "%s/timesms | %s/compaction", gc, gc), 0);
}

Test(mcheap, the_wait_for_another_thread_is_part_of_the_pause) {
    const char *thread = run_ok(LOGGED, KNOWN("threads", "300")).out;
    xmlDoc *log = log_open("gc.xml");
    const char *slow = "//sys[time/@exclusiveaccessms > 30]";
    cr_assert_gt(log_count(log, "%s", slow), 0);
    cr_expect_eq(log_number(log, "%s/time/@threads", slow), 1);
    cr_expect_str_eq(log_text(log, "%s/time/@lastthreadname", slow), "dawdler");
    cr_expect_str_eq(log_text(log, "%s/time/@lastthreadtid", slow),
                     text("0x%016lX", strtol(thread, NULL, 10)));
    cr_expect_eq(log_count(log, "//sys[time/@totalms < time/@exclusiveaccessms]"), 0);
}

Test(mcheap, the_program_prints_the_same_with_and_without_the_shim) {
    const char *const *command = LIST(EXAMPLE("binary-trees-mcheap"), "14");
    struct outcome logged = run_ok(LOGGED_WITH("GCTAP_LOG=stderr"), command);
    cr_expect_str_eq(logged.out, run_ok(NULL, command).out);
    cr_expect_gt(log_count(log_parse(logged.err), "//af"), 0);
}

Test(mcheap, the_layout_is_the_classic_one) {
    run_ok(LOGGED, KNOWN("churn", "300000"));
    const char *log = read_file("gc.xml");
    const char *header = "<?xml version=\"1.0\" ?>\n\n<verbosegc version=\"gctap-" GCTAP_VERSION
                         "\">\n\n<initialized timestamp=";
    cr_expect(strncmp(log, header, strlen(header)) == 0);
    cr_expect(ends_with(log, "</finished>\n\n</verbosegc>\n"));
    cr_expect_eq(count_of(log, "<"), count_of(log, ">\n"), "one tag a line");
    cr_expect_eq(count_of(log, "\n\n<af "), count_of(log, "\n</af>\n\n"));
    cr_expect_eq(count_of(log, "\" >\n"), 1 + count_of(log, "<soa "));
    cr_expect_gt(count_of(log, "\n      <soa "), 0);
}

Test(mcheap, external_memory_is_named_as_the_cause) {
    write_file("buffers.lisp",
               "(define recent (make-vector 10 #f))"
               "(let go ((n 100)) (vector-set! recent (remainder n 10) (make-buffer 1000000))"
               "  (if (> n 0) (go (- n 1))))");
    xmlDoc *log = log_of(LOGGED_WITH(GENERATIONAL), LIST(EXAMPLE("lisp"), "buffers.lisp"));
    cr_expect_geq(log_count(log, "//pause[@cause='runtime'][@reason='external memory']"), 10);
    cr_expect_gt(log_count(log, "//percolating_collect[@reason='external memory']"), 0);
    cr_expect_eq(log_count(log, "//pause[@cause='nursery' or @cause='allocation']"), 0);
}

Test(mcheap, skipped_nursery_collections_say_why) {
    xmlDoc *log = log_of(LOGGED_WITH(GENERATIONAL), LIST(EXAMPLE("binary-trees-mcheap"), "16"));
    cr_expect_gt(log_count(log, "//percolating_collect[@reason='too many young objects survive']"),
                 0);
}
