/* What GCViewer 1.37 needs of a log in J9's classic dialect. It makes one event of each `af`, and
 * ignores every other stanza. */
#include "command.h"
#include "preload.h"

#include <time.h>

SCRATCH_SUITE(gcviewer);

/* It chooses its reader by searching the start of the file for text. */
static void expect_recognised(const char *content) {
    const char *start = text("%.4096s", content);
    cr_expect(strncmp(start, "<?xml ", strlen("<?xml ")) == 0);
    EXPECT_IN(start, "<verbosegc version=\"");
    for (const char *const *other = LIST("version=\"R2", "[GC", " (young)"); *other; other++)
        EXPECT_NOT_IN(start, *other);
    cr_expect(ends_with(content, "\n"));
}

static void expect_no_af(xmlDoc *log, const char *fault, const char *condition) {
    cr_expect_eq(log_count(log, "//af[%s]", condition), 0, "an af %s", fault);
}

static void expect_readable_events(xmlDoc *log) {
    expect_no_af(log, "fails the file, for it has no global collection and no sub-areas",
                 "not(gc[last()]/@type = 'global' or (gc and tenured/soa and tenured/loa))");
    expect_no_af(log, "has a last totalms that is not its own",
                 "not(time/@totalms) or time[@totalms][1]/following-sibling::*//time[@totalms]");
    expect_no_af(log, "does not begin with the heap before it",
                 "tenured[1]/preceding-sibling::*//tenured");
    expect_no_af(log, "has no third reading of the heap",
                 "tenured and not(gc/@type = 'scavenger') and not((.//tenured)[3]/@freebytes)");
    expect_no_af(log, "has a size that is not decimal",
                 "(.//@freebytes | .//@totalbytes)[translate(., '0123456789', '') != '']");
    for (long i = 1, count = log_count(log, "//af"); i <= count; i++) {
        const char *stamp = log_text(log, "//af[%ld]/@timestamp", i);
        const char *rest = strptime(stamp, "%b %d %H:%M:%S %Y", &(struct tm){0});
        cr_expect(rest && !*rest, "%s", stamp);
    }
}

/* Returns the number of events, which must be that of the pauses that were neither asked for nor
 * added up. */
static long checked_events(const char *const *settings, const char *const *command) {
    record("gc.xml", settings, command);
    expect_recognised(read_file("gc.xml"));
    xmlDoc *log = log_open("gc.xml");
    expect_readable_events(log);
    json_t *heap = at(REPORT("gc.xml"), "heaps.0");
    long events = log_count(log, "//af");
    EXPECT_NUMBER(heap, "pauses",
                  (double)events + number_at(heap, "causes.explicit.pauses") +
                      number_at(heap, "causes.call.pauses") +
                      log_number(log, "sum(//short-pauses/sum[@cause != 'explicit']/@count)"));
    return events;
}

#define TREES(collector) LIST(EXAMPLE("binary-trees-" collector), "14")

Test(gcviewer, reads_mcheap) {
    cr_expect_gt(checked_events(LIST("MCHEAP_MODE=full", "GCTAP_STACKS=1"), TREES("mcheap")), 2);
    cr_expect_gt(checked_events(LIST("MCHEAP_MODE=generational"), TREES("mcheap")), 2);
}

#ifdef WITH_LIBGC
Test(gcviewer, reads_libgc) {
    cr_expect_gt(checked_events(NULL, TREES("libgc")), 2);
    cr_expect_gt(checked_events(LIST("GCTAP_LIVE=blocks"), TREES("libgc")), 2);
}

Test(gcviewer, reads_incremental_libgc) {
    if (SANITIZED)
        cr_skip_test("AddressSanitizer takes the faults by which libgc finds changed pages");
    cr_expect_gt(checked_events(LIST("GC_ENABLE_INCREMENTAL=1"), TREES("libgc")), 2);
}
#endif

Test(gcviewer, reads_a_reporter) {
    cr_expect_gt(checked_events(NULL, TREES("marksweep")), 2);
}

#define SLICED (BUILD_DIR "/tests/compatibility/programs/sliced-reporter")

Test(gcviewer, reads_partial_collections_slices_and_new_causes) {
    cr_expect_eq(checked_events(NULL, LIST(SLICED)), 6);
    cr_expect_eq(checked_events(NULL, LIST(SLICED, "objects")), 6);
}

Test(gcviewer, reads_the_long_pauses_among_summed_ones) {
    cr_expect_geq(checked_events(LIST("GCTAP_MIN_PAUSE=4ms"), LIST(SLICED)), 1);
    checked_events(LIST("GCTAP_MIN_PAUSE=200s"), TREES("mcheap"));
    cr_expect_gt(log_count(log_open("gc.xml"), "//short-pauses"), 0);
}

/* An `af` for a call would fail the file, having no collection in it. */
Test(gcviewer, passes_over_wrapped_calls) {
    const char *const *wrap = LIST("GCTAP_WRAP=pool_trim:size(ptr)");
    cr_expect_eq(checked_events(wrap, LIST(EXAMPLE("pool-demo"))), 0);
    cr_expect_gt(log_count(log_open("gc.xml"), "//sys/call"), 0);
}
