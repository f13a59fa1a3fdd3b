/* Advice that names a setting is taken at its word: the program must then run, and the finding go.
 */
#include "command.h"
#include "invent.h"

#include "common/units.h"

#include <cgroup.h>
#include <regex.h>

SCRATCH_SUITE(advice);

/* A run: what a shell does first, such as ulimit or export, and the program with its argument. */
struct trial {
    const char *setup, *program, *argument;
};

static int attempt(struct trial trial, const char *settings) {
    return shell_foreign(text("%s; export %s; $GCTAP run --log log -- %s %s", trial.setup,
                              *settings ? settings : "GCTAP", trial.program, trial.argument))
        .status;
}

static const char *advice_on(const char *id) {
    json_t *findings = at(REPORT("log"), "heaps.0.findings");
    for (size_t i = 0; i < json_array_size(findings); i++)
        if (strcmp(string_at(json_array_get(findings, i), "id"), id) == 0)
            return string_at(json_array_get(findings, i), "advice");
    cr_assert_fail("no %s in:\n%s", id, GCTAP_OK("report", "log").out);
    return NULL;
}

/* Every NAME=VALUE in the advice, each followed by a space. */
static const char *settings_in(const char *advice) {
    regex_t setting;
    cr_assert_eq(regcomp(&setting, "[A-Z_]+=[0-9A-Za-z]+", REG_EXTENDED), 0);
    const char *all = "";
    for (regmatch_t match; regexec(&setting, advice, 1, &match, 0) == 0; advice += match.rm_eo)
        all = text("%s%.*s ", all, (int)(match.rm_eo - match.rm_so), advice + match.rm_so);
    regfree(&setting);
    return all;
}

static void expect_cured(struct trial trial, const char *id, const char *settings) {
    cr_assert_eq(attempt(trial, settings), 0, "it fails with %s", settings);
    const char *ids = finding_ids(REPORT("log"));
    cr_expect(!strstr(ids, id) && !strstr(ids, "out-of-memory"), "with %s:\n%s", settings,
              GCTAP_OK("report", "log").out);
}

/* Returns the settings that were advised. */
static const char *follow_advice(struct trial trial, const char *id) {
    attempt(trial, "");
    const char *settings = settings_in(advice_on(id));
    cr_assert_str_not_empty(settings, "no setting in: %s", advice_on(id));
    expect_cured(trial, id, settings);
    return settings;
}

#define FOLLOW(id, ...) follow_advice((struct trial){__VA_ARGS__}, id)
#define MCHEAP BEHAVIOURS("mcheap")

static void skip_if_sanitized(void) {
    if (SANITIZED)
        cr_skip_test("AddressSanitizer adds to the roots and to the memory in use");
}

Test(advice, mcheap_at_its_maximum) {
    cr_expect_str_eq(
        FOLLOW("heap-too-small", "export MCHEAP_MODE=full MCHEAP_MAX=8M", MCHEAP, "steady"),
        "MCHEAP_MAX=64M MCHEAP_MIN=32M ");
}

Test(advice, mcheap_out_of_memory) {
    FOLLOW("out-of-memory", "export MCHEAP_MAX=4M", MCHEAP, "steady");
}

Test(advice, mcheap_with_a_large_minimum) {
    FOLLOW("memory-not-returned", "export MCHEAP_MIN=96M", MCHEAP, "spike");
}

Test(advice, mcheap_under_a_limit_on_address_space) {
    skip_if_sanitized();
    struct trial trial = {"export MCHEAP_MODE=full MCHEAP_MAX=8M", "bash",
                          text("-c 'ulimit -v 80000; exec %s steady'", MCHEAP)};
    attempt(trial, "");
    EXPECT_IN(advice_on("heap-too-small"), "No more fits within ulimit -v");
    expect_cured(trial, "heap-too-small", settings_in(advice_on("heap-too-small")));
}

static const char *verdict(void) {
    return string_at(REPORT("log"), "heaps.0.trend.verdict");
}

/* The same for what is said to settle whether there is a leak. */
static void expect_settled(struct trial trial, const char *expected) {
    cr_assert_eq(attempt(trial, ""), 0);
    cr_assert_str_neq(verdict(), expected);
    const char *message = string_at(REPORT("log"), "heaps.0.trend.message");
    cr_assert_eq(attempt(trial, settings_in(message)), 0);
    cr_expect_str_eq(verdict(), expected, "after: %s", message);
}

Test(advice, full_collections_settle_a_generational_heap) {
    expect_settled((struct trial){"true", MCHEAP, "promoted-garbage"}, "level");
}

Test(advice, single_pauses_settle_a_run_that_was_summed) {
    expect_settled((struct trial){"export GCTAP_MIN_PAUSE=100s", CLI_PROGRAM("pretender"),
                                  "shaped $(seq 1000 10 1400)"},
                   "growing");
}

/* A log of J9 at its maximum, on a machine with that much memory. */
static const char *advice_to_j9(double physical_bytes) {
    const char *system =
        text("<attribute name=\"maxHeapSize\" value=\"0x10000000\" />\n<system>\n"
             "<attribute name=\"physicalMemory\" value=\"%.0f\" />\n</system>\n</initialized>",
             physical_bytes);
    const char *log = edited(invent_current(9, 1, 1), "</initialized>", system);
    log = edited(log, "free=\"6000\" total=\"9000\"", "free=\"0\" total=\"268435456\"");
    write_file("log", edited(log, "<af-end />", "<af-end success=\"false\" />"));
    return advice_on("out-of-memory");
}

Test(advice, j9_keeps_within_the_machine) {
    EXPECT_IN(advice_to_j9(8 * GIB), "-Xmx768M.");
    EXPECT_IN(advice_to_j9(512 * MIB), "-Xmx384M. No more fits within the machine's memory");
    EXPECT_NOT_IN(advice_to_j9(300 * MIB), "-Xmx");
}

#ifdef WITH_LIBGC
#define LIBGC BEHAVIOURS("libgc")

Test(advice, libgc_with_a_small_heap) {
    skip_if_sanitized();
    cr_expect_str_eq(FOLLOW("heap-too-small", "true", LIBGC, "small"), "GC_INITIAL_HEAP_SIZE=32M ");
}

Test(advice, libgc_keeps_below_its_maximum) {
    skip_if_sanitized();
    cr_expect_str_eq(FOLLOW("heap-too-small", "export GC_MAXIMUM_HEAP_SIZE=16M", LIBGC, "small"),
                     "GC_INITIAL_HEAP_SIZE=12M ");
}

Test(advice, libgc_at_its_maximum) {
    EXPECT_IN(FOLLOW("heap-too-small", "export GC_MAXIMUM_HEAP_SIZE=9M", LIBGC, "steady"),
              "GC_MAXIMUM_HEAP_SIZE=");
}

Test(advice, libgc_out_of_memory) {
    FOLLOW("out-of-memory", "export GC_MAXIMUM_HEAP_SIZE=4M", LIBGC, "steady");
}

Test(advice, libgc_that_never_unmaps) {
    FOLLOW("memory-not-returned", "export GC_UNMAP_THRESHOLD=0", LIBGC, "spike");
}

Test(advice, libgc_that_cannot_start) {
    FOLLOW("out-of-memory", "export GC_INITIAL_HEAP_SIZE=32M GC_MAXIMUM_HEAP_SIZE=16M", LIBGC,
           "small");
    skip_if_sanitized();
    FOLLOW("out-of-memory", "ulimit -v 200000; export GC_INITIAL_HEAP_SIZE=4G", LIBGC, "small");
}

Test(advice, libgc_that_is_told_not_to_collect) {
    struct trial trial = {"export GC_DONT_GC=0", CLI_PROGRAM("mishaps-libgc"), "only-garbage"};
    attempt(trial, "");
    EXPECT_IN(advice_on("collection-disabled"), "Unset GC_DONT_GC");
    trial.setup = "true";
    expect_cured(trial, "collection-disabled", "");
}

Test(advice, exact_counts_settle_an_upper_bound) {
    expect_settled((struct trial){"export GCTAP_LIVE=blocks", LIBGC, "leak"}, "growing");
}

/* libgc's usual advice, 32 MiB, is more than either limit leaves. Only the program is limited. */
Test(advice, libgc_under_ulimit) {
    skip_if_sanitized();
    for (const char *const *limit = LIST("-v 30000", "-d 20000"); *limit; limit++) {
        struct trial trial = {"true", "bash", text("-c 'ulimit %s; exec %s small'", *limit, LIBGC)};
        cr_expect_neq(attempt(trial, "GC_INITIAL_HEAP_SIZE=32M"), 0);
        attempt(trial, "");
        const char *advice = advice_on("heap-too-small");
        EXPECT_IN(advice, text("within ulimit %.2s", *limit));
        expect_cured(trial, "heap-too-small", settings_in(advice));
    }
}

/* The shim reads the real files, so the limit of mock ones is put into its log afterwards. */
static const char *advice_in_cgroup(const char *membership, const char *type, const char *file,
                                    double bytes) {
    shell("rm -rf proc cg; mkdir -p proc/self cg/job");
    write_file("proc/self/cgroup", text("%s:/job\n", membership));
    write_file("proc/self/mountinfo", text("30 20 0:26 / /cg rw - %s\n", type));
    write_file(text("cg/job/%s", file), text("%.0f\n", bytes));
    record("log", NULL, LIST(LIBGC, "small"));
    shell("sed -i /cgroupMemoryLimit/d log");
    write_file("log",
               edited(read_file("log"), "</system>",
                      text("<attribute name=\"cgroupMemoryLimit\" value=\"%llu\" />\n</system>",
                           (unsigned long long)mc_cgroup_memory_limit("."))));
    return advice_on("heap-too-small");
}

static void expect_within_cgroup(const char *membership, const char *type, const char *file) {
    skip_if_sanitized();
    const char *advice = advice_in_cgroup(membership, type, file, 20 * MIB);
    EXPECT_IN(advice, "within the cgroup's limit (20.0 MiB)");
    expect_cured((struct trial){"true", LIBGC, "small"}, "heap-too-small", settings_in(advice));
    cr_expect_lt(number_at(REPORT("log"), "heaps.0.resident_bytes.peak"), 20 * MIB);

    advice = advice_in_cgroup(membership, type, file, 5 * MIB);
    EXPECT_IN(advice, "No larger heap fits");
    cr_expect_str_empty(settings_in(advice));
}

Test(advice, libgc_in_a_cgroup_of_version_1) {
    expect_within_cgroup("4:memory", "cgroup cgroup rw,memory", "memory.limit_in_bytes");
}

Test(advice, libgc_in_a_cgroup_of_version_2) {
    expect_within_cgroup("0:", "cgroup2 cgroup2 rw", "memory.max");
}
#endif
