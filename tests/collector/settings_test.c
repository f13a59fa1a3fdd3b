/* The MCHEAP_ variables, on a program that asks for a heap of 1 to 8 MiB. */
#include "files.h"
#include "fixture.h"
#include "process.h"

#include <errno.h>
#include <signal.h>

#define MISTAKES BUILD_DIR "/tests/collector/programs/mistakes"
#define OWN_SETTINGS "1048576 8388608 generational 0 0\n"

HEAP_SUITE(settings);

static void expect(const char *const *environment, const char *settings, const char *complaint) {
    struct outcome outcome = run_ok(environment, LIST(MISTAKES, "settings"));
    cr_assert_str_eq(outcome.out, settings, "%s gave %s", environment[0], outcome.out);
    cr_assert_eq(count_of(outcome.err, "\n"), complaint != NULL, "%s", outcome.err);
    cr_assert(!complaint || strstr(outcome.err, complaint), "%s", outcome.err);
}

Test(settings, override_the_program) {
    expect(LIST("MCHEAP_MIN=", "MCHEAP_STRESS=0", "MCHEAP_VERIFY=0"), OWN_SETTINGS, NULL);
    expect(LIST("MCHEAP_MIN=128k", "MCHEAP_MAX=1G", "MCHEAP_MODE=full", "MCHEAP_STRESS=12",
                "MCHEAP_VERIFY=1"),
           "131072 1073741824 full 12 1\n", NULL);
    expect(LIST("MCHEAP_MIN=65535", "MCHEAP_MAX=2m"), "65536 2097152 generational 0 0\n", NULL);
}

Test(settings, one_bound_pushes_the_programs_other_bound) {
    expect(LIST("MCHEAP_MIN=16M"), "16777216 16777216 generational 0 0\n", NULL);
    expect(LIST("MCHEAP_MAX=64K"), "65536 65536 generational 0 0\n", NULL);
    expect(LIST("MCHEAP_MIN=16M", "MCHEAP_MAX=2M"), "1048576 2097152 generational 0 0\n",
           "MCHEAP_MIN: expected a size no greater than MCHEAP_MAX");
}

Test(settings, a_bad_value_costs_one_line) {
    const char *const *sizes = LIST("0", "-1", "M", "1.5G", "12MB", "4T", "1\nM", "0x100",
                                    "18446744073709551616", "17179869184G");
    for (; *sizes; sizes++)
        expect(LIST(text("MCHEAP_MAX=%s", *sizes)), OWN_SETTINGS, "MCHEAP_MAX: expected a size");
    expect(LIST("MCHEAP_MIN=lots"), OWN_SETTINGS, "MCHEAP_MIN: expected a size");
    expect(LIST("MCHEAP_MODE=fast"), OWN_SETTINGS, "MCHEAP_MODE: expected full or generational");
    expect(LIST("MCHEAP_STRESS=1K"), OWN_SETTINGS, "MCHEAP_STRESS: expected a number");
    expect(LIST("MCHEAP_VERIFY=yes"), OWN_SETTINGS, "MCHEAP_VERIFY: expected 0 or 1");
}

Test(settings, sizes_at_the_extremes_run) {
    run_ok(LIST("MCHEAP_MIN=18446744073709551615"), LIST(MISTAKES, "none"));
    run_ok(LIST("MCHEAP_MAX=1"), LIST(MISTAKES, "none"));
}

Test(settings, a_config_may_be_older_or_newer_but_not_senseless) {
    heap_open((mc_config){offsetof(mc_config, max_bytes), MIB, .verify = true});
    mc_initialized_event settings = seen.last[MC_EVENT_INITIALIZED].as.initialized;
    cr_assert(settings.min_bytes == MIB && !settings.verify);
    const struct {
        mc_config known;
        char unknown[64];
    } newer = {{.size = sizeof newer}, "later"};
    heap_close();
    cr_assert(heap = mc_heap_create(&newer.known));

    const mc_config senseless[] = {{0},
                                   {sizeof(mc_config), .min_bytes = 2 * MIB, .max_bytes = MIB},
                                   {sizeof(mc_config), .mode = 3}};
    for (size_t i = 0; i < 3; i++)
        REQUIRE(!mc_heap_create(&senseless[i]) && errno == EINVAL);
}

Test(settings, stress_collects_at_every_nth_allocation) {
    OPEN(.stress_interval = 10);
    make_garbage(1005 * CELL_BYTES);
    cr_assert_eq(seen.count[MC_EVENT_ALLOCATION_FAILURE_END], 100);
    cr_assert_eq(seen.last[MC_EVENT_COMPACT_END].as.compact.reason, MC_COMPACT_STRESS);
}

Test(settings, stress_makes_a_forgotten_root_fail_at_once) {
    const char *const *stress = LIST("MCHEAP_STRESS=1", "ASAN_OPTIONS=handle_segv=0");
    for (const char *const *name = LIST("forget-root", "stale-copy", "forget-large"); *name;
         name++) {
        run_ok(NULL, LIST(MISTAKES, *name));
        cr_assert_eq(run(stress, LIST(MISTAKES, *name)).status, 128 + SIGSEGV, "%s", *name);
    }
    cr_assert_str_eq(run(stress, LIST(MISTAKES, "forget-beside-pin")).out,
                     "read d8d8d8d8d8d8d8d8\n");
    cr_assert_str_eq(run_ok(stress, LIST(MISTAKES, "none")).out, "read 7\n");
}

static void expect_abort(const char *mistake, const char *message) {
    struct outcome outcome = run(LIST("MCHEAP_VERIFY=1"), LIST(MISTAKES, mistake));
    cr_assert_eq(outcome.status, 128 + SIGABRT, "%s", mistake);
    cr_assert(strstr(outcome.err, message), "%s", outcome.err);
}

Test(settings, verify_names_the_mistake) {
    expect_abort("miss-barrier", "missed write barrier: offset 8 of old 'box'");
    expect_abort("store-stale", "which is not an object: a forgotten root?");
    expect_abort("overrun", "a write past the end of the 'bytes'");
    expect_abort("hide-in-nan", "a reference that the collector cannot see: declare its tag");
    expect_abort("pin-inside", "is not an object's plain address");
    expect_abort("trace-outside", "the trace function of 'traced' gave");
    expect_abort("trace-twice", "is a slot twice over");
    cr_assert_str_empty(run_ok(LIST("MCHEAP_VERIFY=1"), LIST(MISTAKES, "none")).err);
}

static void expect_warning(const char *mistake, const char *place, const char *advice) {
    const char *warning = run_ok(LIST("MCHEAP_VERIFY=1"), LIST(MISTAKES, mistake)).err;
    cr_assert(count_of(warning, "\n") == 1 && strstr(warning, place) && strstr(warning, advice) &&
                  strstr(warning, "looks like a reference to 'box'"),
              "%s: %s", mistake, warning);
}

Test(settings, verify_warns_once_of_what_may_be_a_hidden_reference) {
    expect_warning("hide-under-low-tag", "offset 8 of 'box'", "declare its tag");
    expect_warning("hide-in-data", "offset 0 of 'box'", "add it to the type's refs");
    expect_warning("trace-too-little", "offset 8 of 'traced'", "the trace function must give it");
    cr_assert_str_empty(run_ok(LIST("MCHEAP_VERIFY=1"), LIST(MISTAKES, "pinned-in-data")).err);
}
