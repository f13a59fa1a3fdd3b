/* What the page says of each kind of log. */
#include "browser.h"
#include "invent.h"
#include "pages.h"
#include "random.h"

#include "common/memory.h"

#include <stdlib.h>

BROWSER_SUITE(html_content);

static void visit_log(const char *log, struct screen screen) {
    GCTAP_OK("report", "--html", "page.html", log);
    visit("page.html", screen);
}

static void run_script(const char *script) {
    struct outcome outcome = shell_foreign(script);
    cr_assert(outcome.status == 0, "%s", outcome.err);
}

static void add_incident(struct heap *heap, enum incident_kind kind, int64_t time_ms,
                         int64_t bytes) {
    struct incident incident = incident_unknown(kind);
    incident.time_ns = time_ms * NS_PER_MS;
    incident.bytes = bytes;
    APPEND(heap->incidents, heap->incident_count, incident);
}

Test(html_content, ranks_heaps_and_gives_no_false_all_clear) {
    struct log *log = log_new();
    for (size_t i = 1; i <= 8; i++) {
        struct heap *heap = add_steady_heap(log, i == 8 ? 1 : 10 * i);
        heap->collector = text("toy%zu", i);
        heap->until_ns = NS_PER_SECOND;
    }
    add_incident(log->heaps[7], INCIDENT_OUT_OF_MEMORY, 550, 64 << 20);
    write_page("page.html", log);
    visit("page.html", PHONE);
    EXPECT_TEXT_IN("#heaps",
                   "8 heaps, 1 with findings # Heap Paused 8 toy8 out-of-memory 1 request");
    EXPECT_SEEN("[...document.querySelectorAll('[data-heap]')].map(link => link.innerText)",
                "toy8,toy7,toy6,toy5,toy4,toy3");
    EXPECT_TEXT("h1", "toy8");
    EXPECT_TEXT_IN("#findings", "out-of-memory");
    EXPECT_TEXT_IN("#marks", "0.550 s out-of-memory A request for 64.0 MiB failed.");
    EXPECT_SEEN("visitor.labels('#pauses').includes('out-of-memory')", "true");
    click("#heaps .more");
    click("[data-heap='0']");
    EXPECT_TEXT("h1", "toy1");
    EXPECT_TEXT_IN("#findings",
                   "No findings in this heap 1 other heap in the table above has findings.");
    EXPECT_TEXT("#marks", "hidden");
}

Test(html_content, marks_gaps_damage_and_cuts) {
    struct invented heap = {.pause_us = 100};
    const char *damaged = edited(invent_pauses(heap, 70, 70), "</gc>", "</cg>");
    write_file("log", text("%s%s%s%s%.100s", invent_log(heap, 1, 19), invent_pauses(heap, 51, 69),
                           damaged, invent_pauses(heap, 71, 100), invent_pauses(heap, 101, 101)));
    visit_log("log", DESKTOP);
    EXPECT_TEXT_IN("#marks",
                   "0.190 s to 0.510 s gap Pauses are missing from the log here. "
                   "0.690 s to 0.710 s damaged A stanza is damaged here, and pauses are missing. "
                   "1.000 s cut The log ends in a stanza that is cut short or damaged.");
    EXPECT_IN(see("visitor.labels('#memory')"), "|gap|damaged|cut");
    EXPECT_IN(see("visitor.labels('#pauses')"), "|gap|damaged|cut");
    EXPECT_SEEN("visitor.inkedTenths('#memory', 'green')", "0156789");
    EXPECT_TEXT_IN("#findings", "2 stanzas are damaged");
    EXPECT_TEXT_IN("#findings", "A part of the run is not in these logs");
    drag("#pauses", 0.3, 0.4, 0);
    EXPECT_TEXT_IN("#view", ": no pause is logged; pauses are missing from the log");

    write_file("log", invent_log(heap, 11, 20));
    visit_log("log", DESKTOP);
    EXPECT_TEXT_IN("#marks", "gap The log begins here, and lacks the earlier pauses.");
    EXPECT_TEXT_IN("#marks", "cut The log stops before the end of the run");
    EXPECT_TEXT_IN("#findings", "The log stops before the end of the run");
}

Test(html_content, lines_go_on_between_full_collections_and_after_the_last_pause) {
    struct log *log = log_new();
    struct heap *heap = add_steady_heap(log, 80);
    for (size_t i = 1; i < 79; i++) {
        heap->pauses[i].collections[COLLECTION_FULL] = 0;
        pause_add_collection(&heap->pauses[i], COLLECTION_PARTIAL);
    }
    heap->until_ns = 100 * NS_PER_MS;
    add_incident(heap, INCIDENT_RESIZE, 95, 288 << 20);
    heap->incidents[0].old_bytes = 8 << 20;
    write_page("page.html", log);
    visit("page.html", DESKTOP);
    EXPECT_TEXT_IN("#figures", "Peak heap size 288 MiB");
    EXPECT_IN(see("visitor.labels('#memory')"), "|256 MiB");
    EXPECT_SEEN("visitor.inkedTenths('#memory', 'blue', 0, 0.2)", "9");
    drag("#memory", 0.4, 0.45, 0);
    EXPECT_SEEN("visitor.inkedTenths('#memory', 'green')", "0123456789");
}

Test(html_content, the_last_size_holds_to_the_end_where_resizes_are_logged) {
    struct log *log = log_new();
    struct heap *heap = add_steady_heap(log, 40);
    heap->until_ns = 100 * NS_PER_MS;
    add_incident(heap, INCIDENT_RESIZE, 55, 288 << 20);
    heap->incidents[0].old_bytes = 8 << 20;
    add_steady_heap(log, 35)->until_ns = 100 * NS_PER_MS;
    write_page("page.html", log);
    visit("page.html#heap=1", DESKTOP);
    EXPECT_SEEN("visitor.inkedTenths('#memory', 'blue', 0, 0.2)", "56789");
    visit("page.html#heap=2", DESKTOP);
    EXPECT_SEEN("visitor.inkedTenths('#memory', 'blue')", "0123");
}

Test(html_content, tables_have_the_colours_of_the_chart) {
    struct log *log = log_new();
    add_steady_heap(log, 20)->pauses[19].cause = CAUSE_EXPLICIT;
    write_page("page.html", log);
    visit("page.html", DESKTOP);
    const char *colours = "['#pauses .legend', '#longest', '#shares'].map(part => "
                          "[...new Set(select(part).innerHTML.match(/(?<=--)(blue|orange)/g))]"
                          ".sort().join('+'))";
    EXPECT_TEXT("#pauses .legend", "allocation explicit");
    EXPECT_SEEN(colours, "blue+orange,blue,blue+orange");
    click("#by-cause");
    EXPECT_TEXT("#pauses .legend", "full");
    EXPECT_SEEN(colours, "orange,orange,orange");
}

Test(html_content, resident_sizes_stand_where_they_were_read) {
    struct log *log = log_new();
    struct heap *heap = add_steady_heap(log, 10);
    for (size_t i = 0; i < 10; i++)
        heap->pauses[i].resident_bytes = 10 << 20;
    /* The sum was written with the last pause, and so has its reading. */
    struct sum sum = sum_unknown();
    sum.count = 2;
    sum.first_start_ns = 2 * NS_PER_MS;
    sum.end_ns = pause_end_ns(&heap->pauses[2]);
    heap->pauses[2].sum = &sum;
    heap->pauses[2].resident_bytes = heap->pauses[9].resident_bytes = 100 << 20;
    add_steady_heap(log, 10)->peak_resident_bytes = 300 << 20;
    write_page("page.html", log);
    visit("page.html#heap=1", DESKTOP);
    EXPECT_SEEN("visitor.inkedTenths('#memory', 'purple', 0, 0.2)", "9");
    EXPECT_NOT_IN(text_in("#memory .legend"), "peak");
    visit("page.html#heap=2", DESKTOP);
    EXPECT_TEXT_IN("#memory .legend", "peak resident");
    EXPECT_IN(see("visitor.labels('#memory')"), "|256 MiB");
}

Test(html_content, a_stretch_is_paused_no_longer_than_it_lasts) {
    struct log *log = log_new();
    struct heap *calls = add_steady_heap(log, 4);
    for (size_t i = 0; i < 4; i++) {
        calls->pauses[i].cause = CAUSE_CALL;
        calls->pauses[i].reason = i ? "pool_trim" : "pool_reset";
        calls->pauses[i].phase_count = 0;
    }
    calls->pauses[0].duration_ns = 3 * NS_PER_MS; /* it makes the next two calls */
    write_page("page.html", log);
    visit("page.html#from=1000000&to=3000000", DESKTOP);
    EXPECT_TEXT("#view", "0.00100 s to 0.00300 s: 3 pauses, paused for 2.00 ms");
    visit("page.html#from=0&to=2000000", DESKTOP);
    EXPECT_TEXT("#view", "0.00000 s to 0.00200 s: 2 pauses, paused for 1.55 ms");
    EXPECT_TEXT("#pauses .legend", "pool_reset pool_trim");
    hover("#pauses", 0.4);
    EXPECT_TEXT_IN("#tooltip", "function pool_reset");
}

Test(html_content, counts_summed_pauses_and_keeps_nanoseconds) {
    struct invented sum = {.id = 1,
                           .collector = "toy",
                           .start_us = 100,
                           .pause_ns = 600,
                           .kind = "slice",
                           .phases = "<phase name=\"start\" ns=\"30000\" />"};
    write_file("log", text("%s%s%s%s", invent_log(sum, 1, 0), invent_sum(sum, 100, 100),
                           invent_pause((struct invented){
                               .id = 1, .start_us = 15000, .kind = "full", .pause_ns = 1600}),
                           invent_stanza((struct invented){.id = 2}, "finished", "")));
    visit_log("log", DESKTOP);
    EXPECT_TEXT_IN("#view", ": 101 pauses, paused for 61.6 us");
    EXPECT_TEXT_IN("#shares", "slice 100 60 us 97.4% full 1 1.6 us 2.6%");
    EXPECT_TEXT_IN("#shares", "other 31.6 us 51.3% start 30 us 48.7%");
    EXPECT_TEXT_IN("#figures", "Median pause ~");
    EXPECT_TEXT_IN("#figures", "Slices of collections 100");
    EXPECT_TEXT_IN("#key", "~ marks an estimate, <= an upper bound");
    EXPECT_TEXT_IN("#findings", "100 short pauses went into the log only as sums");
    EXPECT_TEXT_IN("#longest", "660 ns slice, longest of 100");
    hover("#pauses", 0.2);
    EXPECT_TEXT_IN("#tooltip",
                   "100 short pauses, 0.000100 s to 0.010001 s kind slice of a collection");
    EXPECT_TEXT_IN("#tooltip", "added up 60 us longest 660 ns start 30 us");
    hover("#pauses", 0.75);
    EXPECT_TEXT_IN("#tooltip", "Pause 101 at 0.015000 s");
    hover("#distribution", 0.37);
    EXPECT_TEXT("#tooltip", "501 ns to 631 ns ~50 pauses, 49.5%");
    visit("page.html#from=0&to=5050000", DESKTOP);
    EXPECT_TEXT_IN("#view", ": ~50 pauses, paused for ~30 us");
}

Test(html_content, shows_a_real_run_and_the_code_that_triggered_it) {
    write_file("keep.py", "import gc\n"
                          "def tidy():\n"
                          "    gc.collect()\n"
                          "kept = [[i] for i in range(50000)]\n"
                          "for i in range(7):\n"
                          "    tidy()\n");
    run_script("GCTAP_STACKS=1 GCTAP_MIN_PAUSE=0 $GCTAP run --log gc.xml /usr/bin/python3 keep.py");
    visit_log("gc.xml", DESKTOP);
    json_t *heap = at(REPORT("gc.xml"), "heaps.0");
    EXPECT_TEXT_IN("#view", text(": %.0f pauses", number_at(heap, "pauses")));
    EXPECT_TEXT_IN("#figures",
                   text("Peak live objects ~%.0f", number_at(heap, "live_objects.peak")));
    EXPECT_TEXT("#memory .legend", "resident");
    EXPECT_TEXT_IN("#objects .legend", "live (estimate)");
    EXPECT_NOT_IN(see("visitor.inkedTenths('#objects', 'green') || 'none'"), "none");
    EXPECT_TEXT_IN("#findings", "no figures for bytes");
    EXPECT_TEXT_IN("#triggers", "tidy keep.py:3 < <module> keep.py:6 7 ");
    EXPECT_TEXT_IN("#triggers .flames", "tidy keep.py:3");
}

Test(html_content, a_log_without_a_clock_goes_by_the_order_of_its_pauses) {
    run_script("GC_PRINT_STATS=1 guile --no-auto-compile -c '(do ((i 0 (+ i 1))) ((= i 20)) (gc))' "
               "2>stats.txt");
    visit_log("stats.txt", DESKTOP);
    double pauses = number_at(REPORT("stats.txt"), "heaps.0.pauses");
    EXPECT_TEXT_IN("#view", text("#1 to #%.0f: %.0f pauses, paused for ", pauses, pauses));
    EXPECT_TEXT_IN("#findings", "The log does not say when a pause came");
    EXPECT_IN(see("visitor.labels('#memory')"), "|#10|");
    hover("#pauses", 10 / (pauses + 1));
    EXPECT_TEXT_IN("#tooltip", "Pause 10 kind full collection");
    EXPECT_NOT_IN(text_in("#tooltip"), "clock");
    EXPECT_TEXT("#when", "");
    EXPECT_TEXT("#marks", "hidden");
}

/* Four censuses, a second apart, in which `orders` gains 10 MiB each time and `cache` stays. */
static void add_censuses(struct heap *heap, enum table_kind kind) {
    static const char *const names[TABLE_KIND_COUNT][2] = {
        {"", ""}, {"Entry", "Order"}, {"cache", "orders"}};
    static const char *const stacks[] = {"alloc a.c:1\nfill_cache b.c:2\nmain c.c:3",
                                         "alloc a.c:1\nnew_order b.c:9\nmain c.c:3"};
    for (int64_t second = 1; second <= 4; second++) {
        struct table table = {kind, second * NS_PER_SECOND, 0, NULL, 0};
        for (int i = 0; i < 2; i++) {
            int64_t mib = i ? 10 * second : 10;
            struct table_row row = {.name = checked(strdup(names[kind][i])),
                                    .objects = 1000 * mib,
                                    .bytes = mib << 20,
                                    .error_bytes = UNKNOWN};
            row.stack = kind == TABLE_SITES ? checked(strdup(stacks[i])) : NULL;
            row.chain = kind == TABLE_HOLDERS && i ? checked(strdup("List\nOrder")) : NULL;
            row.holder = kind == TABLE_HOLDERS ? HOLDER_GLOBAL : HOLDER_ROOT;
            APPEND(table.rows, table.row_count, row);
        }
        table_merge_rows(&table);
        tables_take(&heap->tables, &heap->table_count, &table);
    }
}

Test(html_content, shows_the_site_type_and_holder_of_a_leak) {
    struct log *log = log_new();
    struct heap *heap = add_steady_heap(log, 4000);
    for (enum table_kind kind = 0; kind < TABLE_KIND_COUNT; kind++)
        add_censuses(heap, kind);
    write_page("page.html", log);
    visit("page.html", DESKTOP);
    EXPECT_TEXT_IN("#findings", "A census names a culprit");
    EXPECT_TEXT_IN("#leaks", "40000 objects of type Order; held by the global orders.");
    EXPECT_TEXT_IN(".sites", "At 4.000 s, with growth since 2.000 s.");
    EXPECT_TEXT_IN(".sites", "alloc a.c:1 < new_order b.c:9 40.0 MiB +20.0 MiB growing "
                             "alloc a.c:1 < fill_cache b.c:2 10.0 MiB none");
    EXPECT_TEXT_IN(".types", "Order 40000 40.0 MiB +20.0 MiB growing Entry 10000");
    EXPECT_TEXT_IN(".holders", "the global orders through List > Order 40000 40.0 MiB");
    EXPECT_SEEN("visitor.inkedTenths('.types', 'orange', 0, 0.16)", "9");
    EXPECT_SEEN("visitor.inkedTenths('.types', 'blue', 0.6, 0.75)", "23456789");

    const char *flames = "[...document.querySelectorAll('.flames button')].map("
                         "flame => `${flame.innerText} ${flame.style.width}`)";
    EXPECT_SEEN(flames, "all 100%,alloc a.c:1 100%,new_order b.c:9 80%,main c.c:3 80%,"
                        "fill_cache b.c:2 20%,main c.c:3 20%");
    click(".flames [title^=fill_cache]");
    EXPECT_SEEN(flames, "all 100%,alloc a.c:1 100%,fill_cache b.c:2 100%,main c.c:3 100%");
    EXPECT_TEXT_IN(".flame", "fill_cache b.c:2: ~10.0 MiB, 20.0%");
    click(".flame figcaption button");
    EXPECT_IN(see(flames), "all 100%,main c.c:3 100%,new_order b.c:9 80%,alloc a.c:1 80%");

    run_script(text("$GCTAP run --leaks --log gc.xml %s %s/examples/lisp/leak.lisp",
                    EXAMPLE("lisp"), SOURCE_DIR));
    visit_log("gc.xml", PHONE);
    EXPECT_TEXT_IN(".sites", "make_vector");
    EXPECT_TEXT_IN(".holders", "the variable orders through pair > vector");
    EXPECT_SEEN("document.documentElement.scrollWidth", "360");
}

Test(html_content, text_stays_text) {
    static const char markup[] = "</script><!--<script><img src=x>é\"@data";
    static struct phase phase = {markup, NS_PER_US};
    struct log *log = log_new();
    struct heap *heap = add_steady_heap(log, 1);
    heap->collector = heap->pauses[0].stack = heap->pauses[0].reason = markup;
    heap->pauses[0].phases = &phase;
    APPEND(heap->settings, heap->setting_count, ((struct setting){markup, markup}));
    add_incident(heap, INCIDENT_WARNING, 1, UNKNOWN);
    heap->incidents[0].details = markup;
    add_censuses(heap, TABLE_TYPES);
    struct table_row *row = &heap->tables[3].rows[1];
    free(row->name);
    row->name = checked(strdup(text("Z%s", markup)));
    add_steady_heap(log, 0);
    write_page("page.html", log);
    visit("page.html#heap=1&row=1", DESKTOP);
    for (const char *const *part =
             LIST("h1", "#heaps", "#chosen", "#shares", "#marks", "#triggers", "#leaks");
         *part; part++)
        EXPECT_TEXT_IN(*part, markup);
    click("#all summary");
    EXPECT_TEXT_IN("#all", markup);
    EXPECT_SEEN("document.images.length", "0");

    click("[data-heap='1']");
    drag("#pauses", 0.1, 0.9, 0);
    press("ArrowRight", 0);
    hover("#pauses", 0.5);
    EXPECT_TEXT_IN("#view", ": no pause is logged");
    EXPECT_TEXT("#tooltip", "hidden");
    EXPECT_TEXT("#chosen", "hidden");
}

Test(html_content, writes_quantities_as_the_command_does) {
    static const struct {
        enum unit unit;
        const char *function;
    } formats[] = {
        {UNIT_NS, "formatTime"}, {UNIT_BYTES, "formatSize"}, {UNIT_COUNT, "formatCount"}};
    struct log *log = log_new();
    add_steady_heap(log, 1);
    write_page("page.html", log);
    visit("page.html", DESKTOP);
    uint64_t seed = 16;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const char *values = "0", *expected = text("%s", format_quantity(formats[i].unit, 0).text);
        for (int round = 0; round < 300; round++) {
            /* Few significant bits, so that many fall exactly between two roundings. */
            double value =
                (double)((random_next(&seed) % (round % 2 ? 64 : 100000)) << (round % 30));
            values = text("%s,%.0f", values, value);
            expected = text("%s,%s", expected, format_quantity(formats[i].unit, value).text);
        }
        EXPECT_SEEN(text("[%s].map(%s)", values, formats[i].function), expected);
    }
}
