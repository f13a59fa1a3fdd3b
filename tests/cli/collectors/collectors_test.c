/* What the command says of each collector in particular. */
#include "command.h"
#include "invent.h"

#include "collectors/collector.h"

SCRATCH_SUITE(collectors);

Test(collectors, each_has_advice_on_every_topic) {
    for (const char *const *name = LIST("libgc", "mcheap", "j9", "wrap", "unheard-of"); *name;
         name++) {
        struct heap heap = {.collector = *name};
        cr_expect_eq(collector_of(&heap) == &any_collector, !name[1]);
        for (enum advice topic = 0; topic < ADVICE_COUNT; topic++) {
            const char *advice = kept(advice_for(&heap, topic, 33 * MIB));
            cr_expect(ends_with(advice, "."), "%s", advice);
            cr_expect_eq(count_of(advice, "SIZE"), count_of(advice, "_SIZE"), "%s", advice);
        }
    }
    const char *raise =
        kept(advice_for(&(struct heap){.collector = "libgc"}, ADVICE_RAISE_LIMIT, 33 * MIB));
    EXPECT_IN(raise, "GC_MAXIMUM_HEAP_SIZE=33M");
    cr_expect_eq(collector_of(&(struct heap){0}), &any_collector);
}

static const char *report_with_threads(const char *collector, int threads) {
    const char *log = invent_log((struct invented){.collector = collector}, 1, 1);
    write_file(
        "log",
        edited(log, "  <tenured",
               text("  <time exclusiveaccessms=\"0.010\" threads=\"%d\" />\n  <tenured", threads)));
    return GCTAP_OK("report", "log").out;
}

Test(collectors, libgc_counts_the_free_lists_of_other_threads_as_live) {
    const char *caveat = "Live bytes include the threads' free lists";
    EXPECT_IN(report_with_threads("libgc", 64), caveat);
    EXPECT_IN(string_at(REPORT("log"), "heaps.0.blind_spot"), caveat);
    EXPECT_NOT_IN(report_with_threads("libgc", 0), caveat);
    EXPECT_NOT_IN(report_with_threads("mcheap", 64), caveat);
    EXPECT_NULL(REPORT("log"), "heaps.0.blind_spot");
}

#ifdef WITH_LIBGC
Test(collectors, libgc_that_cannot_start_is_reported_in_those_words) {
    struct outcome outcome = shell_foreign(
        text("GC_INITIAL_HEAP_SIZE=900000G $GCTAP run --log log %s small", BEHAVIOURS("libgc")));
    const char *words = "libgc ran out of memory while starting";
    cr_expect_neq(outcome.status, 0);
    EXPECT_IN(outcome.err, words);
    EXPECT_IN(GCTAP_OK("report", "log").out, words);
    EXPECT_IN(string_at(REPORT("log"), "heaps.0.findings.0.advice"), "Lower GC_INITIAL_HEAP_SIZE");
}
#endif
