/* The page under a mouse, fingers and keys, and its address. */
#include "browser.h"
#include "pages.h"

#include <stdlib.h>

BROWSER_SUITE(html_input);

/* 100 pauses, of which the 31st is partial and the 71st is long. */
static void write_varied_page(void) {
    struct log *log = log_new();
    struct heap *heap = add_steady_heap(log, 100);
    heap->pauses[30].collections[COLLECTION_FULL] = 0;
    pause_add_collection(&heap->pauses[30], COLLECTION_PARTIAL);
    heap->pauses[30].stack = "grow list.c:7\nmain";
    heap->pauses[70].duration_ns = 400 * NS_PER_US;
    write_page("page.html", log);
}

/* To within a pixel or two of a phone's chart. */
static void expect_view_ms(double from, double to) {
    const char *view = text_in("#view");
    char *rest;
    cr_expect_float_eq(1000 * strtod(view, &rest), from, 1, "%s is not from %g ms", view, from);
    cr_expect_float_eq(1000 * strtod(rest + strlen(" s to"), NULL), to, 1, "%s is not to %g ms",
                       view, to);
}

Test(html_input, the_mouse_points_zooms_and_moves) {
    write_varied_page();
    visit("page.html", DESKTOP);
    EXPECT_SEEN("visitor.theme()", "light");
    hover("#memory", 0.305);
    EXPECT_TEXT("#tooltip", "Pause 31 at 0.030450 s kind partial collection cause allocation "
                            "clock 2031-03-04 09:00:00.030 UTC length 100 us mark 60 us "
                            "used 4.00 MiB → 1.00 MiB heap 8.00 MiB after grow list.c:7 main");
    hover("#pauses", 0.315);
    EXPECT_TEXT_IN("#tooltip", "Pause 32 at 0.031450 s kind full collection");
    EXPECT_SEEN("visitor.inkedTenths('#pauses', 'blue')", "3");
    EXPECT_SEEN("visitor.inkedTenths('#pauses', 'orange')", "0123456789");
    hover("#distribution", 0.05);
    EXPECT_TEXT("#tooltip", "100 us to 126 us 99 pauses, 99.0%");
    drag("#pauses", 0.705, 0.705, 0);
    EXPECT_TEXT_IN("#chosen", "Pause 71 at");
    click("#close");
    EXPECT_TEXT("#chosen", "hidden");
    EXPECT_TEXT("#tooltip", "hidden");

    drag("#pauses", 0.4, 0.2, 0);
    EXPECT_TEXT("#view", "0.0200 s to 0.0400 s: 20 pauses, paused for 2.00 ms");
    EXPECT_TEXT_IN("#shares", "full 19 1.90 ms 95.0% partial 1 100 us 5.0%");
    EXPECT_TEXT_IN("#shares", "mark 1.20 ms 60.0% other 800 us 40.0%");
    drag("#memory", 0.75, 0.25, SHIFT);
    expect_view_ms(30, 50);
    turn_wheel("#pauses", 0.25, 100, CONTROL);
    expect_view_ms(25, 65);
    turn_wheel("#pauses", 0.25, 1, 0);
    expect_view_ms(25, 65);
    click("#later");
    expect_view_ms(35, 75);
    click("#reset");
    EXPECT_TEXT("#view", "0.000 s to 0.100 s: 100 pauses, paused for 10.3 ms");
}

Test(html_input, fingers_tap_pinch_and_pan) {
    write_varied_page();
    visit("page.html", PHONE);
    EXPECT_SEEN("visitor.theme()", "dark");
    TOUCH("#memory", {0.68, 0.68}); /* beside the long pause, and nearer to short ones */
    EXPECT_TEXT_IN("#chosen", "Pause 71 at 0.070450 s kind full collection");
    EXPECT_SEEN("visitor.isOnScreen('#chosen')", "true");
    click("#close");

    TOUCH("#pauses", {0.2, 0.1}, {0.4, 0.9}); /* 20 and 40 ms stay under the fingers */
    expect_view_ms(17.5, 42.5);
    TOUCH("#pauses", {0.9, 0.1});
    expect_view_ms(37.5, 62.5);
    TOUCH("#memory", {0.1, 0.3}, {0.9, 0.7});
    expect_view_ms(25, 75);
    TOUCH("#pauses", {0.1, 0.9});
    expect_view_ms(0, 50);
    EXPECT_TEXT("#chosen", "hidden");
    EXPECT_SEEN("[visualViewport.scale, document.documentElement.scrollWidth]", "1,360");
}

static void tab_to(const char *selector) {
    const char *arrived = text("document.activeElement.matches('%s')", selector);
    for (int presses = 0; strcmp(see(arrived), "true") != 0; presses++) {
        cr_assert(presses < 20, "Tab does not lead to %s", selector);
        press("Tab", 0);
    }
}

Test(html_input, keys_reach_every_pause) {
    write_varied_page();
    visit("page.html", DESKTOP);
    tab_to("#memory canvas");
    press("ArrowRight", 0);
    press("ArrowRight", 0);
    EXPECT_TEXT_IN("#chosen", "Pause 2 at 0.001450 s");
    press("Escape", 0);
    EXPECT_TEXT("#chosen", "hidden");
    press("+", 0);
    expect_view_ms(25, 75);
    press("ArrowLeft", SHIFT);
    expect_view_ms(12.5, 62.5);
    press("ArrowLeft", 0);
    EXPECT_TEXT_IN("#chosen", "Pause 63 at");
    press("ArrowRight", 0); /* the view follows */
    expect_view_ms(38.5, 88.5);
    press("0", 0);
    EXPECT_TEXT_IN("#longest", "At Length Kind Cause Used 0.070450 s 400 us full allocation "
                               "4.00 MiB → 1.00 MiB 0.000450 s 100 us");
    tab_to("#longest button");
    press("Enter", 0);
    EXPECT_TEXT_IN("#chosen", "Pause 71 at");
    press("+", 0); /* about the chosen pause */
    expect_view_ms(35.2, 85.2);
}

Test(html_input, the_address_keeps_the_view) {
    struct log *log = log_new();
    add_steady_heap(log, 50)->collector = "first";
    add_steady_heap(log, 100)->collector = "second";
    write_page("page.html", log);
    write_file("elsewhere.html", "<!DOCTYPE html><title>elsewhere</title>");
    const char *controls =
        "[select('h1').innerText, select('#heaps [aria-current=true]').innerText,"
        "select('#logarithmic').ariaPressed, visitor.read('#view'),"
        "visitor.read('#chosen h2'), visitor.labels('#pauses').includes('1 ms')]";
    const char *chosen = "first,first,true,0.0100 s to 0.0200 s: 10 pauses, paused for 1.00 ms,"
                         "Pause 15 at 0.014450 s,true";
    visit("page.html", DESKTOP);
    EXPECT_TEXT("h1", "second");
    click("[data-heap='0']");
    drag("#pauses", 0.2, 0.4, 0);
    click("#logarithmic");
    drag("#pauses", 0.45, 0.45, 0);
    EXPECT_SEEN(controls, chosen);
    reload();
    EXPECT_SEEN(controls, chosen);
    const char *fragment = see("location.hash");
    visit("elsewhere.html", DESKTOP);
    go_back("document.title.includes('gctap')");
    EXPECT_SEEN(controls, chosen);
    go_back("location.hash === ''");
    EXPECT_SEEN(controls, "second,second,false,0.000 s to 0.100 s: 100 pauses, paused for 10.0 ms,"
                          "hidden,false");
    visit(text("page.html%s", fragment), DESKTOP);
    EXPECT_SEEN(controls, chosen);
    visit("page.html#heap=9&from=1e99&to=-3&row=2.5&log=x", DESKTOP);
    EXPECT_TEXT("#view", "0.000 s to 0.100 s: 100 pauses, paused for 10.0 ms");
}

Test(html_input, works_in_a_frame_that_has_no_address) {
    struct log *log = log_new();
    add_steady_heap(log, 50)->collector = "first";
    add_steady_heap(log, 100);
    write_page("page.html", log);
    write_file("frame.html", text("<!DOCTYPE html><textarea>%s</textarea><iframe></iframe><script>"
                                  "document.querySelector('iframe').srcdoc ="
                                  "document.querySelector('textarea').value;</script>",
                                  read_file("page.html")));
    visit("frame.html", DESKTOP);
    see("['[data-heap=\"0\"]', '#zoom-in'].map(button => frames[0].select(button).click())");
    EXPECT_SEEN("frames[0].visitor.drawn().then(() => frames[0].visitor.read('#view'))",
                "0.0125 s to 0.0375 s: 26 pauses, paused for 2.50 ms");
}

Test(html_input, axes_are_readable_at_every_zoom_on_a_phone) {
    struct log *log = log_new();
    add_steady_heap(log, 100);
    add_steady_heap(log, 100)->until_ns = 999 * NS_PER_SECOND;
    add_steady_heap(log, 100)->until_ns = NS_PER_SECOND * 86400 * 30;
    write_page("page.html", log);
    for (int heap = 1; heap <= 3; heap++) {
        struct screen screen = PHONE;
        screen.width = heap == 1 ? 390 : 360;
        visit(text("page.html#heap=%d", heap), screen);
        EXPECT_SEEN("(async () => { const faults = [];"
                    "  while (select('#zoom-in').ariaDisabled !== 'true') {"
                    "    faults.push(visitor.unreadableCharts());"
                    "    requests.move(0.3, 0.71); await visitor.drawn();"
                    "  } return [faults.length > 10, ...faults.filter(Boolean)]; })()",
                    "true");
        EXPECT_SEEN("visitor.unreadableCharts()", "");
        EXPECT_SEEN("document.documentElement.scrollWidth", text("%d", screen.width));
    }
}

Test(html_input, no_spike_hides_among_many_pauses) {
    struct log *log = log_new();
    struct heap *heap = add_steady_heap(log, 200000);
    heap->pauses[150123].duration_ns = 500 * NS_PER_US;
    heap->pauses[50123].heap_after = INT64_C(6) << 30;
    heap->pauses[110000].collections[COLLECTION_FULL] = 0;
    pause_add_collection(&heap->pauses[110000], COLLECTION_PARTIAL);
    heap->pauses[110000].duration_ns = 50 * NS_PER_US;
    write_page("page.html", log);
    visit("page.html", DESKTOP);
    EXPECT_SEEN("visitor.inkedTenths('#pauses', 'orange', 0, 0.3)", "7");
    EXPECT_SEEN("visitor.inkedTenths('#pauses', 'blue')", "5");
    EXPECT_SEEN("visitor.inkedTenths('#memory', 'blue', 0, 0.3)", "2");
    EXPECT_SEEN("visitor.inkedTenths('#distribution', 'blue')", "358");
    hover("#pauses", 0.751);
    EXPECT_TEXT_IN("#tooltip", "Pause 150124 at 150.123 s");
    /* What the browser has to lay out does not grow with the log. */
    EXPECT_SEEN("document.querySelectorAll('*').length < 1000", "true");
}
