/* Which site, type and holder are blamed, and when none is. */
#include "invent_tables.h"

#include <math.h>
#include <stdlib.h>

SCRATCH_SUITE(leaks);

/* By chance, the cache's estimate rises by more than the leak does. */
static const char *shop_sites(int second) {
    return text("%s%s", site(second == 8 ? 430 * MB : 400 * MB, frame("cache", 9)),
                site(second * 6 * MB, text("%s%s", frame("new_order", 31), frame("main", 60))));
}

static const char *shop_holders(int second) {
    return text("%s<row kind=\"global\" name=\"orders\" bytes=\"%.0f\"><link name=\"List\" />"
                "<link name=\"Order\" /></row>\n",
                counted("kind=\"stack\"", 400 * MB), second * 6 * MB);
}

static const char *shop(void) {
    return text("%s%s%s", tables("sites", 8, shop_sites), tables("types", 8, shop_types),
                tables("holders", 8, shop_holders));
}

Test(leaks, the_leak_comes_before_a_large_noisy_cache) {
    json_t *leaks = leaks_in(shop());
    cr_expect_str_eq(string_at(leaks, "verdict"),
                     "46 MiB ± 5, growing, allocated by `new_order` (shop.py:31); 1000000 "
                     "objects of type `Order`; held by the global `orders`.");
    cr_expect_str_eq(string_at(leaks, "sites.0.frames.1"), "main shop.py:60");
    EXPECT_NUMBER(leaks, "sites.0.live_bytes", 48 * MB);
    EXPECT_NUMBER(leaks, "sites.0.growth_bytes", 24 * MB);
    EXPECT_NUMBER(leaks, "sites.1.growth_bytes", 30 * MB);
    cr_expect(json_is_false(at(leaks, "sites.1.growing")));
    cr_expect_str_eq(string_at(leaks, "holders.0.chain.1"), "Order");
    EXPECT_IN(GCTAP_OK("report", "log").out,
              "new_order shop.py:31, 46 MiB ± 5, up by 23 MiB ± 6\n");
}

/* By chance, the cache's few samples treble, and the leak gets none in the last two seconds. */
static const char *unlucky_sites(int second) {
    return text("%s%s", site(second == 8 ? 9 * MB : 3 * MB, frame("cache", 9)),
                site(fmin(second, 6) * 8 * MB, frame("new_order", 31)));
}

Test(leaks, a_site_that_seems_to_grow_a_little_gives_way_to_one_that_has_grown_far_more) {
    json_t *leaks = leaks_in(tables("sites", 8, unlucky_sites));
    cr_expect_str_eq(string_at(leaks, "sites.0.frames.0"), "new_order shop.py:31");
    cr_expect(json_is_true(at(leaks, "sites.1.growing")));
    EXPECT_NOT_IN(string_at(leaks, "verdict"), "cache");
}

static const char *faint_sites(int second) {
    return site((20 + 2 * second) * MB, frame("new_order", 31));
}

static const char *steady_types(int second) {
    (void)second;
    return counted("name=\"Order\"", 30 * MB);
}

Test(leaks, samples_that_may_show_growth_clear_no_program_but_a_count_does) {
    const char *sites = tables("sites", 8, faint_sites);
    EXPECT_IN(
        string_at(leaks_in(text("%s%s", sites, table("types", 8, steady_types(8)))), "verdict"),
        "Too little to tell");
    EXPECT_IN(string_at(leaks_in(text("%s%s", sites, tables("types", 8, steady_types))), "verdict"),
              "No leak found");
}

static const char *stalled_types(int second) {
    return text("%s%s", counted("name=\"Buffer\"", second * MB / 4),
                counted("name=\"Order\"", fmin(second, 6) * 8 * MB));
}

Test(leaks, a_growing_type_gives_way_to_one_that_has_grown_ten_times_as_much) {
    json_t *leaks = leaks_in(tables("types", 8, stalled_types));
    cr_expect_str_eq(string_at(leaks, "types.0.name"), "Order");
    cr_expect(json_is_true(at(leaks, "types.1.growing")));
}

static const char *recursive_sites(int second) {
    const char *rows = site(90 * MB, text("%s%s", frame("xmalloc", 1), frame("cache", 9)));
    for (int line = 1; line <= 24; line++)
        rows = text("%s%s", rows,
                    site(second * MB / 2, text("%s%s%s", frame("xmalloc", 1), frame("parse", 2),
                                               frame("descend", line))));
    return rows;
}

Test(leaks, a_leak_that_is_spread_over_stacks_is_added_up) {
    json_t *leaks = leaks_in(tables("sites", 8, recursive_sites));
    cr_expect(json_is_false(at(leaks, "sites.0.growing")));
    cr_expect_str_eq(
        string_at(leaks, "verdict"),
        "92 MiB ± 7, growing, allocated by `xmalloc` (shop.py:1) for `parse` (shop.py:2).");
}

static const char *wrapped_sites(int second) {
    const char *frames = "";
    for (const char *const *each =
             LIST("GC::malloc", "__crystal_malloc64", "Pointer(Order)#realloc", "Array(Order)#push",
                  "sell", "Array(Sale)#each");
         *each; each++)
        frames = text("%s%s", frames, frame(*each, 1));
    return site(second * 6 * MB, frames);
}

Test(leaks, the_collectors_glue_and_a_containers_insides_are_passed_over) {
    write_file("log", text("%s%s", invent_log((struct invented){.collector = "libgc"}, 1, 1),
                           tables("sites", 8, wrapped_sites)));
    json_t *leaks = at(REPORT("log"), "heaps.0.leaks");
    cr_expect_eq(json_array_size(at(leaks, "sites.0.frames")), 3);
    EXPECT_IN(string_at(leaks, "verdict"),
              "by `Array(Order)#push` (shop.py:1) for `sell` (shop.py:1).");
}

static const char *late_cache(int second) {
    return counted("name=\"Price\"", fmin(second, 6) * 10 * MB);
}

static const char *tide(int second) {
    return counted("name=\"Tree\"", (second % 3 * 20 + 1) * MB);
}

static const char *exchange(int second) {
    return text("%s%s", counted("name=\"Done\"", second * MB),
                counted("name=\"Due\"", (9 - second) * MB));
}

static const char *within_error(int second) {
    return site((100 + second * 3) * MB, frame("cache", 9));
}

Test(leaks, what_is_no_leak_is_not_blamed) {
    for (const char *const *each =
             LIST(tables("types", 8, late_cache), tables("types", 8, tide),
                  tables("types", 8, exchange), tables("sites", 8, within_error));
         *each; each++) {
        json_t *leaks = leaks_in(*each);
        cr_expect(json_is_false(at(leaks, "found")), "%s", *each);
        EXPECT_IN(string_at(leaks, "verdict"), "No leak found: from 4.00 s to 8.00 s");
    }
}

/* Tables at `first` and 30 s, between which a pause a second finds `live` bytes. */
static bool is_found_with(int first, int64_t (*live)(int64_t second)) {
    const char *stanzas = "";
    for (int second = first; second <= 30; second++) {
        struct invented pause = {.id = second,
                                 .start_us = second * INT64_C(1000000),
                                 .live = live(second),
                                 .size = 1 << 30};
        stanzas = text("%s%s", stanzas, invent_pause(pause));
        if (second == first || second == 30)
            stanzas = text("%s%s", stanzas,
                           table("types", second, counted("name=\"A\"", (double)pause.live)));
    }
    return json_is_true(at(leaks_in(stanzas), "found"));
}

static int64_t filling(int64_t second) {
    return (second < 10 ? second : 10) * 10000000;
}

static int64_t leaking_with_a_peak(int64_t second) {
    return (second == 17 ? 90 : second) * 10000000;
}

Test(leaks, the_pauses_show_what_happened_between_two_tables) {
    for (int first = 1; first <= 5; first += 4) {
        cr_expect_not(is_found_with(first, filling));
        cr_expect(is_found_with(first, leaking_with_a_peak));
    }
}

static const char *uncounted_pause(struct invented pause) {
    return edited(invent_pause(pause), "<allocated bytes=\"4194304\" />", "");
}

/* With no size before it either, nothing shows allocation, and the log goes by the clock. */
static const char *unmetered_pause(struct invented pause) {
    return edited(uncounted_pause(pause),
                  "<tenured freebytes=\"0\" totalbytes=\"1073741824\" percent=\"0\" />", "");
}

Test(leaks, a_leak_does_not_level_off_by_being_paused) {
    const struct invented pauses[] = {
        {.id = 1, .start_us = 4000000, .live = 40000000, .size = 1 << 30},
        {.id = 2, .start_us = 20000000, .pause_us = 6000000, .live = 200000000, .size = 1 << 30},
        {.id = 3, .start_us = 26100000, .pause_us = 3900000, .live = 201000000, .size = 1 << 30},
    };
    json_t *leaks = leaks_in(text("%s%s%s%s%s", unmetered_pause(pauses[0]),
                                  table("types", 5, counted("name=\"A\"", 40 * MB)),
                                  unmetered_pause(pauses[1]), unmetered_pause(pauses[2]),
                                  table("types", 30, counted("name=\"A\"", 201 * MB))));
    cr_expect(json_is_true(at(leaks, "found")));
}

/* A full collection for each mark, with tables where that is 'T'. */
struct story {
    const char *marks;
    double (*cache_bytes)(int step), (*order_bytes)(int step);
    int (*second)(int step);       /* or NULL for one step a second */
    double (*allocated)(int step); /* or NULL for 100 MB a step */
};

static json_t *leaks_of_story(struct story story) {
    const char *log = invent_log((struct invented){0}, 1, 0);
    for (int step = 1; story.marks[step - 1]; step++) {
        double cache = story.cache_bytes(step), orders = story.order_bytes(step);
        int second = story.second ? story.second(step) : step;
        struct invented pause = {.id = step,
                                 .start_us = second * INT64_C(1000000),
                                 .live = (int64_t)(cache + orders),
                                 .allocated =
                                     (int64_t)(story.allocated ? story.allocated(step) : 100 * MB),
                                 .size = 1 << 30};
        log = text("%s%s", log, invent_pause(pause));
        if (story.marks[step - 1] != 'T')
            continue;
        const char *sites =
            text("%s%s", site(cache, frame("cache", 9)), site(orders, frame("new_order", 31)));
        const char *types =
            text("%s%s", counted("name=\"Price\"", cache), counted("name=\"Order\"", orders));
        const char *holders = text("%s%s", counted("kind=\"global\" name=\"prices\"", cache),
                                   counted("kind=\"global\" name=\"orders\"", orders));
        log = text("%s%s%s%s", log, table("sites", second, sites), table("types", second, types),
                   table("holders", second, holders));
    }
    write_file("log", log);
    return at(REPORT("log"), "heaps.0.leaks");
}

static void expect_orders_blamed(struct story story) {
    const char *verdict = string_at(leaks_of_story(story), "verdict");
    EXPECT_IN(verdict, "allocated by `new_order`");
    EXPECT_IN(verdict, "of type `Order`; held by the global `orders`.");
}

static double steady(int step) {
    (void)step;
    return 10 * MB;
}

static double leaking(int step) {
    return step * 5 * MB;
}

Test(leaks, an_earlier_baseline_serves_where_the_nearest_to_halfway_is_late) {
    struct story story = {"..T.............T..T", .cache_bytes = steady, leaking};
    expect_orders_blamed(story);
    EXPECT_NUMBER(leaks_of_story(story), "types.0.growth_bytes", leaking(20) - leaking(3));
}

static int slowing_down(int step) {
    return step * step;
}

Test(leaks, halfway_goes_by_allocation_however_the_program_slows_down) {
    struct story story = {"TTTTTTTTTT", steady, leaking, .second = slowing_down};
    EXPECT_NUMBER(leaks_of_story(story), "types.0.growth_bytes", leaking(10) - leaking(5));
}

Test(leaks, sizes_show_allocation_where_the_collector_does_not_count_it) {
    const char *log = invent_log((struct invented){0}, 1, 0);
    for (int step = 1; step <= 10; step++) {
        struct invented pause = {.id = step,
                                 .start_us = slowing_down(step) * INT64_C(1000000),
                                 .live = (int64_t)leaking(step),
                                 .size = 1 << 30};
        log = text("%s%s%s", log, uncounted_pause(pause),
                   table("types", slowing_down(step), counted("name=\"A\"", leaking(step))));
    }
    write_file("log", log);
    EXPECT_NUMBER(REPORT("log"), "heaps.0.leaks.types.0.growth_bytes", leaking(10) - leaking(5));
}

static double loading(int step) {
    return fmin(step, 6) * 50 * MB;
}

static double allocated_in_loading(int step) {
    return step <= 6 ? 50 * MB : 1000;
}

static int idle_once_loaded(int step) {
    return step <= 6 ? step : (step - 6) * 100;
}

Test(leaks, a_program_that_loads_and_goes_quiet_is_judged_by_the_clock) {
    struct story story = {"TTTTTTTTTT", loading, steady, idle_once_loaded, allocated_in_loading};
    EXPECT_IN(string_at(leaks_of_story(story), "verdict"), "No leak found");
}

/* Since the second step it has grown by more than the leak. */
static double filling_until_37_percent(int step) {
    return fmin(step, 3.7) * 50 * MB;
}

Test(leaks, a_cache_that_filled_after_the_baseline_is_not_blamed_for_a_smaller_leak) {
    for (const char *const *marks = LIST("TT.......T", "TT......TT", "TT....T..T"); *marks; marks++)
        expect_orders_blamed(
            (struct story){*marks, .cache_bytes = filling_until_37_percent, leaking});
}

static double leaking_slowly(int step) {
    return step * MB / 2;
}

Test(leaks, a_leak_that_a_filled_cache_dwarfs_is_not_cleared) {
    struct story story = {"TT.......T", .cache_bytes = filling_until_37_percent, leaking_slowly};
    EXPECT_IN(string_at(leaks_of_story(story), "verdict"), "a type still grows");
}

/* As in GCBench, whose last trees are its largest. */
static double larger_at_the_end(int step) {
    static const double megabytes[] = {6, 5, 6.1, 5, 7.9, 9.9};
    return (step <= 14 ? 5 : megabytes[step - 15]) * MB;
}

Test(leaks, a_last_phase_that_needs_more_is_neither_blamed_nor_cleared) {
    for (const char *const *marks = LIST(".........T......T..T", ".........T..T...T.T."); *marks;
         marks++) {
        json_t *leaks =
            leaks_of_story((struct story){*marks, .cache_bytes = steady, larger_at_the_end});
        cr_expect(json_is_false(at(leaks, "found")), "%s", *marks);
        EXPECT_IN(string_at(leaks, "verdict"), "rose only towards the end");
    }
}

Test(leaks, tables_that_stop_early_in_the_run_clear_no_program) {
    struct story story = {"TT..................", .cache_bytes = steady, steady};
    EXPECT_IN(string_at(leaks_of_story(story), "verdict"), "the run was too short");
    story.marks = "TT.......T.........T";
    EXPECT_IN(string_at(leaks_of_story(story), "verdict"), "No leak found");
}

Test(leaks, a_program_that_only_starts_is_not_cleared) {
    const char *stanzas = "";
    for (int ms = 40; ms <= 50; ms += 10) {
        struct invented when = {.start_us = ms * INT64_C(1000), .extra = steady_types(0)};
        stanzas = text("%s%s", stanzas, invent_stanza(when, "table", "name=\"types\""));
    }
    EXPECT_IN(string_at(leaks_in(stanzas), "verdict"), "the run was too short");
}

Test(leaks, start_up_is_no_baseline) {
    json_t *leaks =
        leaks_in(text("%s%s", table("types", 1, ""), table("types", 60, shop_types(1))));
    EXPECT_IN(string_at(leaks, "verdict"), "Too little to tell");
    EXPECT_NULL(leaks_in(""), "verdict");
}

static const char *only_objects(int second) {
    return text("<row name=\"dict\" objects=\"900000\" /><row name=\"Order\" objects=\"%d\" />\n",
                second * 5000);
}

Test(leaks, objects_serve_where_there_are_no_bytes) {
    cr_expect_str_eq(string_at(leaks_in(tables("types", 8, only_objects)), "verdict"),
                     "Growing: 40000 objects of type `Order`.");
}

static const char *growth_finding(const char *collector, const char *stanzas) {
    const char *log = invent_log((struct invented){.collector = collector}, 1, 0);
    for (int id = 1; id <= 40; id++)
        log = text("%s%s", log,
                   invent_pause((struct invented){.id = id,
                                                  .start_us = id * INT64_C(1000000),
                                                  .live = id * INT64_C(4000000),
                                                  .allocated = 1 << 26,
                                                  .size = 1 << 30}));
    write_file("log", text("%s%s", log, stanzas));
    json_t *finding = at(REPORT("log"), "heaps.0.findings.0");
    cr_expect_str_eq(string_at(finding, "id"), "live-set-growing");
    return string_at(finding, "message");
}

Test(leaks, the_finding_names_the_culprit_or_says_how_to) {
    const char *named = growth_finding("libgc", shop());
    EXPECT_IN(named, "`new_order` (shop.py:31)");
    EXPECT_NOT_IN(named, "--leaks");
    EXPECT_IN(growth_finding("libgc", ""), "gctap run --leaks");
    EXPECT_IN(growth_finding("python", ""), "gctap run --leaks");
    EXPECT_NOT_IN(growth_finding("other", ""), "gctap run --leaks");
}
