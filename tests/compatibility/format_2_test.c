/* tests/logs/format-2.xml is what the shim wrote when it first had that format. Never regenerate
 * it. */
#include "command.h"
#include "xml_log.h"

enum { SLICED, SUMMED_OBJECTS, MCHEAP, CYCLES, ABANDONED, CALLS, UNSTARTED, SUMMED_BYTES, HEAPS };

static json_t *heap_at(size_t index) {
    return at(REPORT(FIXTURE("format-2.xml")), text("heaps.%zu", index));
}

Test(format_2, opens_whole) {
    struct outcome outcome = GCTAP_OK("report", "--json", FIXTURE("format-2.xml"));
    cr_expect_str_empty(outcome.err);
    json_t *report = parse_json(outcome.out);
    EXPECT_NUMBER(report, "damaged", 0);
    cr_assert_eq(json_array_size(at(report, "heaps")), HEAPS);
    xmlDoc *log = log_open(FIXTURE("format-2.xml"));
    for (size_t i = 0; i < HEAPS; i++) {
        json_t *heap = at(report, text("heaps.%zu", i));
        const char *stanzas = text("/verbosegc/*[origin/@pid = %.0f]", number_at(heap, "pid"));
        double summed = log_number(log, "sum(%s/sum/@count)", stanzas);
        EXPECT_NUMBER(heap, "summed_pauses", summed);
        EXPECT_NUMBER(heap, "pauses", log_number(log, "count(%s/pause)", stanzas) + summed);
        double ns = log_number(log, "sum(%s/*[self::pause or self::sum]/@ns)", stanzas);
        EXPECT_NUMBER(heap, "pause_ms.total", ns / 1e6);
        EXPECT_NUMBER(heap, "gaps", 0);
    }
}

/* Three runs of programs/sliced_reporter.c. */
Test(format_2, gives_the_same_counts_for_whole_and_summed_pauses) {
    static const size_t runs[] = {SLICED, SUMMED_OBJECTS, SUMMED_BYTES};
    for (size_t i = 0; i < sizeof runs / sizeof *runs; i++) {
        json_t *heap = heap_at(runs[i]);
        EXPECT_NUMBER(heap, "collections.full", 3);
        EXPECT_NUMBER(heap, "collections.partial", 2);
        EXPECT_NUMBER(heap, "slices", 2);
        EXPECT_NUMBER(heap, "causes.runtime.pauses", 1);
        EXPECT_NUMBER(heap, "causes.finalizers.pauses", 1);
        EXPECT_NUMBER(heap, "concurrent_ms", 0.25);
        EXPECT_NUMBER(heap, "objects.allocated", 700);
        EXPECT_NUMBER(heap, "objects.promoted", 20);
        EXPECT_NUMBER(heap, "live_objects.peak", 600);
        EXPECT_NUMBER(heap, "live_objects.last", 500);
        cr_expect_geq(number_at(heap, "phase_ms.finalize"), 5);
        cr_expect_str_eq(string_at(heap, "leaks.types.0.name"), "Order");
        if (runs[i] == SUMMED_OBJECTS)
            EXPECT_NULL(heap, "live_bytes.peak");
        else
            EXPECT_NUMBER(heap, "live_bytes.peak", 600 * 1024);
    }
}

Test(format_2, keeps_its_incidents_and_calls) {
    EXPECT_NUMBER(heap_at(MCHEAP), "out_of_memory", 1);
    EXPECT_NUMBER(heap_at(CYCLES), "warnings", 29);
    EXPECT_NUMBER(heap_at(ABANDONED), "abandoned.total_ms", 0.090566);
    EXPECT_NUMBER(heap_at(CALLS), "calls.pool_trim.pauses", 5);
    EXPECT_NUMBER(heap_at(UNSTARTED), "out_of_memory", 1);
}
