/* The page, in a real browser. visitor.js has the steps that these tests take. */
#include "command.h"
#include "invent.h"

#include "common/memory.h"
#include "html/html.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define LIGHT "--blink-settings=preferredColorScheme=1"
#define DARK "--blink-settings=preferredColorScheme=0"
#define EXPECT_SEEN(seen, line) EXPECT_IN(seen, "\n" line "\n")

TestSuite(html, .init = launching_enter, .fini = scratch_leave);

static const char *visit(const char *theme, const char *steps) {
    if (shell("command -v chromium").status != 0)
        cr_skip_test("chromium is not on PATH");
    FILE *page = fopen("page.html", "a");
    cr_assert(page);
    fprintf(page, "<script>%s visit(() => {%s});</script>",
            read_file(SOURCE_DIR "/tests/cli/html/visitor.js"), steps);
    fclose(page);
    const char *here = kept(getcwd(NULL, 0));
    struct outcome outcome =
        run_ok(LIST(text("HOME=%s", here)),
               LIST("chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                    "--disable-background-networking", "--disable-component-update",
                    "--disable-sync", "--user-data-dir=profile", "--window-size=1200,1000",
                    "--enable-logging=stderr", theme, "--dump-dom",
                    text("file://%s/page.html", here), geteuid() == 0 ? "--no-sandbox" : NULL));
    const char *complaint = strstr(outcome.err, ":CONSOLE");
    cr_assert(!complaint, "%.500s", complaint);
    EXPECT_SEEN(outcome.out, "requests=0");
    return outcome.out;
}

/* A pause of 100 us in every millisecond, 60 of them marking, with 1 MiB live in 8. */
static struct heap *add_steady_heap(struct log *log, size_t pause_count) {
    static struct phase marking = {PHASE_MARK, 60 * NS_PER_US};
    struct heap *heap = heap_new();
    APPEND(log->heaps, log->heap_count, heap);
    heap->collector = "toy";
    heap->until_ns = (int64_t)pause_count * NS_PER_MS;
    for (size_t i = 0; i < pause_count; i++) {
        struct pause pause = pause_unknown();
        pause.start_ns = (int64_t)i * NS_PER_MS + 450 * NS_PER_US;
        pause.duration_ns = 100 * NS_PER_US;
        pause.phases = &marking;
        pause.phase_count = 1;
        pause.cause = CAUSE_ALLOCATION;
        pause_add_collection(&pause, COLLECTION_FULL);
        pause.used_after = 1 << 20;
        pause.heap_after = 8 << 20;
        APPEND(heap->pauses, heap->pause_count, pause);
    }
    return heap;
}

static void write_page(struct log *log) {
    struct summary *summaries = kept(zeroed(log->heap_count, sizeof *summaries));
    for (size_t i = 0; i < log->heap_count; i++)
        summaries[i] = summarise(log->heaps[i]);
    cr_assert(html_write("page.html", summaries, log->heap_count));
    for (size_t i = 0; i < log->heap_count; i++)
        summary_free(&summaries[i]);
    log_free(log);
}

Test(html, shows_a_real_run_in_the_dark) {
    struct outcome outcome = shell_foreign("$GCTAP run --log gc.xml guile --no-auto-compile -c "
                                           "'(do ((i 0 (+ i 1))) ((= i 200)) (gc))' && "
                                           "$GCTAP report --html page.html gc.xml");
    cr_assert(outcome.status == 0, "%s", outcome.err);
    const char *log = read_file("gc.xml");
    const char *seen = visit(DARK, "seeTheme();"
                                   "['h1', '#view', '#findings', '#memory', '#phases']"
                                   ".forEach(seeText);"
                                   "see('bars', inkedTenths('#distribution', 0, 1) != '');");
    EXPECT_SEEN(seen, "theme=dark\nfaint=none");
    EXPECT_IN(seen, "h1=guile");
    EXPECT_IN(seen, text(": %zu pauses", count_of(log, "<sys ") + count_of(log, "<af ")));
    EXPECT_IN(seen, "#findings=explicit-collections");
    EXPECT_IN(seen, "resident heap live");
    EXPECT_IN(seen, " sweep ");
    EXPECT_SEEN(seen, "bars=true");
}

Test(html, answers_the_pointer_and_the_keys) {
    struct log *log = log_new();
    add_steady_heap(log, 100)->pauses[30].used_after = UNKNOWN;
    write_page(log);
    const char *seen =
        visit(LIGHT, "seeTheme(); seeText('#findings'); seeText('#phases');"
                     "point('pointermove', '#memory', 0.305); seeText('#tooltip');"
                     "point('pointermove', '#pauses', 0.315); seeText('#tooltip');"
                     "point('pointerleave', '#pauses', 0); seeText('#tooltip');"
                     "point('pointermove', '#distribution', 0.05); seeText('#tooltip');"
                     "drag(0.4, 0.2); seeText('#view'); press('+'); seeText('#view');"
                     "press('ArrowRight'); press('ArrowRight'); seeText('#view');"
                     "point('wheel', '#pauses', 0, {deltaY: 100}); seeText('#view');"
                     "point('wheel', '#pauses', 0, {deltaY: 100, ctrlKey: true}); seeText('#view');"
                     "select('#reset').click(); select('#logarithmic').click(); seeText('#view');");
    EXPECT_IN(seen, "theme=light\nfaint=none\n#findings=No findings. No lasting growth: ");
    EXPECT_IN(seen, "mark 6 ms 60.0% other 4 ms 40.0%");
    EXPECT_SEEN(seen, "#tooltip=Pause 31 at 0.03045 s cause allocation pause 100 µs mark 60 µs "
                      "heap 8 MiB\n"
                      "#tooltip=Pause 32 at 0.03145 s cause allocation pause 100 µs mark 60 µs "
                      "heap 8 MiB live 1 MiB\n"
                      "#tooltip=hidden\n"
                      "#tooltip=100 µs to 126 µs pauses 100 share 100%");
    EXPECT_SEEN(seen, "#view=0.0200 s to 0.0400 s: 20 pauses, 2 ms in all, longest 100 µs\n"
                      "#view=0.0250 s to 0.0350 s: 10 pauses, 1 ms in all, longest 100 µs\n"
                      "#view=0.0300 s to 0.0400 s: 10 pauses, 1 ms in all, longest 100 µs\n"
                      "#view=0.0300 s to 0.0400 s: 10 pauses, 1 ms in all, longest 100 µs\n"
                      "#view=0.0300 s to 0.0500 s: 20 pauses, 2 ms in all, longest 100 µs\n"
                      "#view=0.000 s to 0.100 s: 100 pauses, 10 ms in all, longest 100 µs");
}

Test(html, hides_no_spike_among_a_million_pauses) {
    struct log *log = log_new();
    struct heap *heap = add_steady_heap(log, 1000000);
    heap->pauses[750123].duration_ns = 500 * NS_PER_US;
    heap->pauses[250123].heap_after = INT64_C(6) << 30;
    write_page(log);
    const char *seen = visit(LIGHT, "see('pauses', inkedTenths('#pauses', 0, 0.3));"
                                    "see('memory', inkedTenths('#memory', 0, 0.3));"
                                    "see('lengths', inkedTenths('#distribution', 0.8, 0.9));"
                                    "point('pointermove', '#pauses', 0.751); seeText('#tooltip');"
                                    "drag(0, 0.5); seeText('#view');");
    EXPECT_SEEN(seen, "pauses=7\nmemory=2\nlengths=0,6");
    EXPECT_IN(seen, "Pause 750,124 at 750.1 s cause allocation pause 500 µs");
    EXPECT_IN(seen, "#view=0 s to 500 s: ");
    EXPECT_IN(seen, " pauses, 50 s in all, longest 100 µs");
}

Test(html, counts_summed_pauses_and_keeps_nanoseconds) {
    struct invented sum = {.id = 1,
                           .collector = "toy",
                           .start_us = 100,
                           .pause_ns = 600,
                           .phases = "<phase name=\"start\" ns=\"30000\" />"};
    write_file("log", text("%s%s%s%s", invent_log(sum, 1, 0), invent_sum(sum, 100, 100),
                           invent_pause((struct invented){
                               .id = 1, .start_us = 15000, .kind = "full", .pause_ns = 1600}),
                           invent_stanza((struct invented){.id = 2}, "finished", "")));
    GCTAP_OK("report", "--html", "page.html", "log");
    const char *seen =
        visit(LIGHT, "['#view', '#phases', '#figures'].forEach(seeText);"
                     "point('pointermove', '#pauses', 0.5); seeText('#tooltip');"
                     "point('pointermove', '#pauses', 0.75); seeText('#tooltip');"
                     "point('pointermove', '#distribution', 0.37); seeText('#tooltip');");
    EXPECT_IN(seen, ": 101 pauses, 61.6 µs in all, longest 1.6 µs\n");
    EXPECT_IN(seen, "start 30 µs 48.7% other 31.6 µs");
    EXPECT_IN(seen, "Median pause ~");
    EXPECT_IN(seen, " s cause allocation pause 60 µs longest 660 ns start 30 µs");
    EXPECT_IN(seen, "#tooltip=100 short pauses up to 0.010");
    EXPECT_IN(seen, "#tooltip=Pause 101 at 0.015");
    EXPECT_SEEN(seen, "#tooltip=501 ns to 631 ns pauses 50 share 49.5%");
}

Test(html, text_stays_text_and_every_heap_can_be_chosen) {
    struct log *log = log_new();
    add_steady_heap(log, 1)->collector = "</script><!--<script><img src=x>é\"@data";
    add_steady_heap(log, 0);
    write_page(log);
    const char *seen = visit(LIGHT, "seeText('h1'); see('images', document.images.length);"
                                    "select('#heaps').selectedIndex = 1;"
                                    "select('#heaps').dispatchEvent(new Event('change'));"
                                    "point('pointermove', '#pauses', 0.5); drag(0.1, 0.9);"
                                    "['h1', '#view', '#tooltip'].forEach(seeText);");
    EXPECT_SEEN(seen, "h1=&lt;/script&gt;&lt;!--&lt;script&gt;&lt;img src=x&gt;é\"@data\n"
                      "images=0\nh1=toy");
    EXPECT_IN(seen, ": 0 pauses\n#tooltip=hidden");
}

Test(html, never_replaces_a_log_and_reports_a_failed_write) {
    shell_foreign("$GCTAP run --log gc.xml $PUPPET heap toy pauses 1; gzip -k gc.xml");
    const char *log = read_file("gc.xml");
    EXPECT_IN(shell_foreign("$GCTAP report --html gc.xml gc.xml.gz").err, "gc.xml is a log");
    EXPECT_IN(shell_foreign("$GCTAP report --html gc.xml.gz gc.xml").err, "gc.xml.gz is a log");
    cr_assert_str_eq(read_file("gc.xml"), log);
    cr_assert(shell_foreign("$GCTAP report --html /dev/full gc.xml").status == 2);
    cr_assert(shell_foreign("$GCTAP report --html no/page.html gc.xml").status == 2);
    cr_assert(shell_foreign("set -e; $GCTAP report --html page.html gc.xml;"
                            "$GCTAP report --html page.html gc.xml;"
                            "$GCTAP report --html - gc.xml | cmp - page.html")
                  .status == 0);
}
