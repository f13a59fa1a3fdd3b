/* The planted site, type and holder come first, and the estimates are unbiased. */
#include "hunted.h"

#include <unistd.h>

SCRATCH_SUITE(libgc_culprits);

enum { RUNS = 20, ORDERS = 200000, LEAK_BYTES = ORDERS * ORDER_BYTES };

/* The function is NULL where no site can be told. The others need only be in the names. */
struct culprit {
    const char *function, *type, *holder;
};

static const struct culprit orders = {"new_order", "256-byte objects", "orders"};

static json_t *expect_first(struct culprit culprit) {
    json_t *leaks = leaks_in("gc.xml");
    if (culprit.function)
        cr_expect(passes_through(at(leaks, "sites.0"), culprit.function), "%s is not in %s",
                  culprit.function, (char *)kept(json_dumps(at(leaks, "sites.0"), 0)));
    EXPECT_IN(string_at(leaks, "types.0.name"), culprit.type);
    EXPECT_IN(string_at(leaks, "holders.0.name"), culprit.holder);
    return leaks;
}

/* The deviation of one estimate is 10%, so that of the mean is 2.3%. Gives the last run's leaks. */
static json_t *hunt_with_each_seed(const char *const *command, struct culprit culprit) {
    if (access(command[0], X_OK) != 0)
        cr_skip_test("its compiler is missing");
    double sum = 0;
    json_t *leaks = NULL;
    for (int seed = 1; seed <= RUNS; seed++) {
        run_ok(HUNTED_WITH(text("GCTAP_LEAKS_SEED=%d", seed)), command);
        leaks = expect_first(culprit);
        cr_expect_float_eq(number_at(leaks, "holders.0.live_bytes"), LEAK_BYTES, 0.1 * LEAK_BYTES);
        cr_expect_float_eq(number_at(leaks, "sites.0.error_bytes"), 5.2 * MB, 1.5 * MB);
        sum += number_at(leaks, "sites.0.live_bytes");
    }
    cr_expect_float_eq(sum / RUNS, LEAK_BYTES, 0.1 * LEAK_BYTES, "the mean is %.0f", sum / RUNS);
    return leaks;
}

Test(libgc_culprits, a_leak_in_c_comes_first_in_every_run) {
    json_t *leaks = hunt_with_each_seed(PLANTED("global", "200000"), orders);
    EXPECT_IN(string_at(leaks, "sites.0.frames.0"), "new_order planted.c:");
    cr_expect(passes_through(at(leaks, "types.0"), "new_order"));
    EXPECT_NOT_IN(read_file("gc.xml"), "the contents");
}

Test(libgc_culprits, a_leak_in_cxx_comes_first_in_every_run) {
    json_t *leaks = hunt_with_each_seed(
        LIST(LEAKER("classes"), "200000"),
        (struct culprit){"shop::new_order", "shop::Order<int>", "shop::orders"});
    EXPECT_NUMBER(leaks, "types.0.objects", ORDERS);
    cr_expect_leq(log_count(log_open("gc.xml"), LAST("types") "/row[place]"), 3);
}

/* The class has no name, but is counted apart from the cache's, and known by its constructor. */
Test(libgc_culprits, a_leak_in_crystal_comes_first_in_every_run) {
    json_t *leaks = hunt_with_each_seed(
        LIST(LEAKER("shop-crystal"), "200000"),
        (struct culprit){"new_order", "256-byte objects (class ", "Shop::orders"});
    cr_expect_float_eq(number_at(leaks, "types.0.objects"), ORDERS, 500);
    cr_expect(passes_through(at(leaks, "types.0"), "new_order"));
}

/* Once it is compiled, the characters of the names are in the compiled file. */
Test(libgc_culprits, a_leak_in_guile_comes_first_in_every_run) {
    const char *script = SOURCE_DIR "/examples/leaks/shop.scm";
    for (int seed = 1; seed <= RUNS; seed++) {
        run_ok(HUNTED_WITH(text("GCTAP_LEAKS_SEED=%d", seed), "XDG_CACHE_HOME=cache"),
               LIST("guile", seed == 1 ? "--no-auto-compile" : "--auto-compile", script, "200000"));
        json_t *leaks = expect_first((struct culprit){NULL, "<order>", "orders"});
        EXPECT_NUMBER(leaks, "types.0.objects", ORDERS);
    }
    const char *holder = LAST("holders") "/row[@kind='variable'][@name='orders']";
    cr_expect_str_eq(log_text(log_open("gc.xml"), "concat(%s/link[1]/@name, ' ', %s/link[2]/@name)",
                              holder, holder),
                     "pair <order>");
}

/* Each estimate has a deviation of 13%. */
Test(libgc_culprits, every_way_to_allocate_is_counted_once_on_any_thread) {
    enum { BYTES = 30 * MB };
    const char *const sites[] = {"new_order", "new_medium", "new_large", "new_off_page",
                                 "new_uncollectable"};
    double sums[sizeof sites / sizeof *sites] = {0};
    for (int seed = 1; seed <= SEEDS; seed++) {
        run_ok(HUNTED_WITH(text("GCTAP_LEAKS_SEED=%d", seed)),
               PLANTED("every-way", text("%d", BYTES)));
        json_t *leaks = leaks_in("gc.xml");
        for (size_t i = 0; i < sizeof sites / sizeof *sites; i++)
            sums[i] += bytes_from(leaks, sites[i]);
    }
    for (size_t i = 0; i < sizeof sites / sizeof *sites; i++)
        cr_expect_float_eq(sums[i] / SEEDS, BYTES, 0.35 * BYTES, "%s has %.0f", sites[i],
                           sums[i] / SEEDS);
}

Test(libgc_culprits, an_object_that_was_freed_or_outgrown_is_not_blamed_for_its_successor) {
    log_of(HUNTED, PLANTED("freeing", "20000"));
    json_t *leaks = leaks_in("gc.xml");
    cr_expect_eq(bytes_from(leaks, "new_freed") + bytes_from(leaks, "new_outgrown"), 0);
    cr_expect_float_eq(bytes_from(leaks, "new_medium"), 41 * MB, 15 * MB);
    cr_expect_float_eq(bytes_from(leaks, "new_resized"), 41 * MB, 15 * MB);
}

static void expect_the_same_in_incremental_mode(const char *limit) {
    double sum = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        run_ok(HUNTED_WITH(text("GCTAP_LEAKS_SEED=%d", seed), "GC_ENABLE_INCREMENTAL=1",
                           "GC_MARKERS=1", limit),
               PLANTED("global", "200000"));
        cr_expect_gt(log_count(log_open("gc.xml"), "//pause[@collections='partial']"), 0);
        json_t *leaks = expect_first(orders);
        EXPECT_ORDERS_HELD(leaks, ORDERS);
        sum += bytes_from(leaks, "new_order");
    }
    cr_expect_float_eq(sum / SEEDS, LEAK_BYTES, 13 * MB);
}

Test(libgc_culprits, incremental_mode_finds_the_same) {
    expect_the_same_in_incremental_mode("GC_PAUSE_TIME_TARGET=999999");
}

Test(libgc_culprits, incremental_mode_with_a_time_limit_finds_the_same) {
    expect_the_same_in_incremental_mode("GC_PAUSE_TIME_TARGET=1");
}

Test(libgc_culprits, a_libgc_in_the_executable_gives_types_and_holders_and_says_so) {
    struct outcome outcome = run_ok(HUNTED, LIST(LEAKER("planted-static"), "global", "100000"));
    EXPECT_IN(outcome.err, "no sites");
    json_t *leaks = expect_first((struct culprit){NULL, orders.type, orders.holder});
    EXPECT_ORDERS_HELD(leaks, 100000);
    cr_expect_eq(log_count(log_open("gc.xml"), "//table[@name='sites']"), 0);
}
