/* A whole leak hunt, on the example's shop. */
#include "command.h"
#include "preload.h"

#include <signal.h>
#include <unistd.h>

TestSuite(hunt, .init = launching_enter, .fini = scratch_leave);

/* A summary's sentences are wrapped, and the shim's seed makes its samples and tables repeat. */
static const char *seeded_summary_of(int seed, const char *mode, const char *arguments) {
    return shell(text("GCTAP_LEAKS_SEED=%d MCHEAP_MODE=%s $GCTAP run %s 2>&1 | tr -s ' \\n' ' '",
                      seed, mode, arguments))
        .out;
}

static const char *summary_of(const char *arguments) {
    return seeded_summary_of(1, "full", arguments);
}

/* Its last table but one comes when most of the leak is there already. */
Test(hunt, the_readmes_hunt_names_all_three_whatever_the_samples) {
    for (int seed = 1; seed <= 8; seed++) {
        const char *summary =
            seeded_summary_of(seed, "generational", text("--leaks -- %s", EXAMPLE("shop-mcheap")));
        EXPECT_IN(summary, ", growing, allocated by `new_order` (shop.c:");
        EXPECT_IN(summary, "; 2000000 objects of type `Order`; held by the global `orders`.");
    }
}

Test(hunt, run_ends_by_naming_the_leak) {
    const char *summary =
        summary_of(text("--leaks --log log -- %s 2000000", EXAMPLE("shop-mcheap")));
    EXPECT_IN(summary, ", growing, allocated by `new_order` (shop.c:");
    cr_expect(ends_with(summary, " objects of type `Order`; held by the global `orders`. "), "%s",
              summary);
    EXPECT_IN(GCTAP_OK("export", "--to", "folded-live", "log").out, ";new_order shop.c:");

    summary_of(text("--log plain -- %s 1000", EXAMPLE("shop-mcheap")));
    EXPECT_IN(GCTAP_OK("export", "--to", "folded-live", "plain").err, "--leaks");
}

#ifdef WITH_LIBGC
Test(hunt, the_manuals_hunt_on_libgc) {
    const char *summary = summary_of(text("--leaks -- %s 1000000", EXAMPLE("shop-libgc")));
    EXPECT_IN(summary, ", growing, allocated by `new_order` (shop.c:");
    cr_expect(ends_with(summary, "; held by the global `orders`. "), "%s", summary);
}
#endif

Test(hunt, a_program_that_is_mended_is_not_blamed) {
    const char *summary = summary_of(text("--leaks -- %s 1500000 ship", EXAMPLE("shop-mcheap")));
    EXPECT_IN(summary, "what is live:");
    EXPECT_NOT_IN(summary, "held by");
}

Test(hunt, a_collector_without_a_census_says_so) {
    EXPECT_IN(summary_of(
                  text("--leaks -- env GCTAP_WRAP='pool_trim:size(ptr)' %s", EXAMPLE("pool-demo"))),
              "--leaks recorded nothing");
}

Test(hunt, a_short_run_says_that_it_is_too_short) {
    EXPECT_IN(summary_of(text("--leaks -- %s 10", EXAMPLE("shop-mcheap"))), "Too little to tell");
}

/* Until it is full, the cache grows as fast as the leak. */
static bool is_long_past_start_up(void) {
    json_t *leaks = at(REPORT("gc.xml"), "heaps.0.leaks");
    return json_is_true(at(leaks, "found")) && json_array_size(at(leaks, "types")) > 0 &&
           number_at(leaks, "types.0.objects") > 1500000;
}

Test(hunt, a_service_is_diagnosed_as_it_runs_and_once_it_is_killed) {
    struct process service = process_start(LOGGED_WITH("GCTAP_LEAKS=1", "GCTAP_LEAKS_SEED=1"),
                                           LIST(EXAMPLE("shop-mcheap"), "0"));
    await_text("gc.xml", "<table");
    for (int polls = 0; polls < 1200 && !is_long_past_start_up(); polls++)
        usleep(100000);
    kill(service.pid, SIGKILL);
    cr_assert_eq(process_wait(service).status, 128 + SIGKILL);
    json_t *leaks = at(REPORT("gc.xml"), "heaps.0.leaks");
    cr_expect(json_is_true(at(leaks, "found")));
    EXPECT_IN(string_at(leaks, "sites.0.frames.0"), "new_order shop.c:");
    cr_expect_str_eq(string_at(leaks, "types.0.name"), "Order");
    cr_expect_str_eq(string_at(leaks, "holders.0.name"), "orders");
}
