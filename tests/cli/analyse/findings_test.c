/* Findings on a real program that has the fault, and on a similar one that does not. Those that a
 * setting cures are in advice_test.c. */
#include "command.h"
#include "invent.h"

SCRATCH_SUITE(findings);

/* A behaviour is its name, then any settings. */
static json_t *diagnose(const char *host, const char *const *behaviour) {
    record("log", behaviour + 1, LIST(host, behaviour[0]));
    return REPORT("log");
}

static void expect_only_in(const char *host, const char *id, const char *advice,
                           const char *const *faulty, const char *const *healthy) {
    json_t *report = diagnose(host, faulty);
    cr_assert(strstr(finding_ids(report), id), "%s", GCTAP_OK("report", "log").out);
    for (size_t i = 0; i < json_array_size(at(report, "heaps.0.findings")); i++)
        if (strcmp(string_at(report, text("heaps.0.findings.%zu.id", i)), id) == 0)
            EXPECT_IN(string_at(report, text("heaps.0.findings.%zu.message", i)), advice);
    cr_expect_str_empty(finding_ids(diagnose(host, healthy)), "%s", GCTAP_OK("report", "log").out);
}

#define MCHEAP BEHAVIOURS("mcheap")

Test(findings, live_set_growing) {
    expect_only_in(MCHEAP, "live-set-growing", "leak", LIST("leak"), LIST("warm-up"));
    expect_only_in(MCHEAP, "live-set-growing", "leak", LIST("leak", "MCHEAP_MODE=full"),
                   LIST("warm-up", "MCHEAP_MODE=full"));
}

/* Invented, because the share of so short a run would depend on the machine's load. */
static const char *findings_at_limit(int64_t live) {
    struct invented heap = {.pause_us = 3000, .live = live};
    write_file("log", edited(invent_log(heap, 1, 12), "name=\"gcPolicy\" value=\"full\"",
                             "name=\"maxHeapSize\" value=\"0x800000\""));
    /* One full collection, then nursery ones. */
    shell("sed -i '/totalid=\"1\"/!s/type=\"global\"/type=\"scavenger\"/' log");
    return finding_ids(REPORT("log"));
}

Test(findings, a_full_heap_is_too_small_after_few_pauses) {
    cr_expect_str_eq(findings_at_limit(7 << 20), "heap-too-small ");
    cr_expect_str_empty(findings_at_limit(2 << 20));
}

Test(findings, a_leak_shows_between_rare_full_collections) {
    expect_only_in(MCHEAP, "live-set-growing", "survived", LIST("slow-leak", "MCHEAP_MIN=8M"),
                   LIST("slow-warm-up", "MCHEAP_MIN=8M"));
    expect_only_in(MCHEAP, "live-set-growing", "leak", LIST("slow-leak"), LIST("slow-warm-up"));
    EXPECT_IN(GCTAP_OK("report", "log").out, "pauses before the end; at most 4.");
    cr_expect_str_empty(finding_ids(diagnose(MCHEAP, LIST("promoted-garbage"))));
}

Test(findings, a_leak_that_ends_at_the_limit_is_still_named) {
    const char *ids = finding_ids(diagnose(MCHEAP, LIST("leak", "MCHEAP_MAX=16M")));
    EXPECT_IN(ids, "out-of-memory live-set-growing");
    ids = finding_ids(diagnose(MCHEAP, LIST("fast-leak", "MCHEAP_MAX=16M")));
    EXPECT_IN(ids, "out-of-memory live-set-growing");
}

Test(findings, growth_outside_heap) {
    if (SANITIZED)
        cr_skip_test("AddressSanitizer keeps freed memory resident");
    expect_only_in(MCHEAP, "growth-outside-heap", "heaptrack", LIST("malloc-leak"),
                   LIST("malloc-and-free"));
}

Test(findings, explicit_collections) {
    expect_only_in(MCHEAP, "explicit-collections", "mc_collect", LIST("collect-often"),
                   LIST("collect-rarely"));
}

Test(findings, compaction_prevented) {
    expect_only_in(MCHEAP, "compaction-prevented", "mc_pin", LIST("long-critical-region"),
                   LIST("short-critical-regions"));
}

static void expect_healthy(const char *const *command) {
    record("log", NULL, command);
    cr_expect_eq(GCTAP("report", "--fail-if", "findings>0", "log").status, 0, "%s",
                 GCTAP_OK("report", "log").out);
}

static void expect_healthy_examples(const char *collector) {
    expect_healthy(LIST(text("%sbinary-trees-%s", EXAMPLE(""), collector), "16"));
    for (const char *const *name = LIST("gcbench", "cache", "fragmenter"); *name; name++)
        expect_healthy(LIST(text("%s%s-%s", EXAMPLE(""), *name, collector)));
}

Test(findings, the_examples_are_healthy) {
    if (SANITIZED)
        cr_skip_test("AddressSanitizer grows outside the heap");
    expect_healthy_examples("mcheap");
#ifdef WITH_LIBGC
    expect_healthy_examples("libgc");
#endif
}

#ifdef WITH_LIBGC
#define LIBGC BEHAVIOURS("libgc")
#define ROOMY "GC_INITIAL_HEAP_SIZE=8M"

Test(findings, libgc_live_set_growing) {
    expect_only_in(LIBGC, "live-set-growing", "GC_MALLOC_ATOMIC", LIST("leak"),
                   LIST("warm-up", ROOMY));
    cr_expect_null(strstr(finding_ids(diagnose(LIBGC, LIST("leak", "GCTAP_LIVE=blocks"))),
                          "live-set-growing"));
}

Test(findings, libgc_old_marks_are_no_leak) {
    json_t *report = diagnose(LIBGC, LIST("replace-slowly", "GC_ENABLE_INCREMENTAL=1"));
    if (number_at(report, "heaps.0.collections.partial") == 0)
        cr_skip_test("this libgc has no incremental mode here");
    EXPECT_NOT_IN(finding_ids(report), "live-set-growing");
    cr_expect_lt(number_at(report, "heaps.0.live_bytes.peak"), 16.5 * (1 << 20));
}

Test(findings, libgc_memory_not_returned) {
    expect_only_in(LIBGC, "memory-not-returned", "GC_UNMAP_THRESHOLD=1",
                   LIST("spike", "GC_UNMAP_THRESHOLD=0"), LIST("spike", "GC_UNMAP_THRESHOLD=1"));
}

Test(findings, libgc_sparse_survivors_of_an_unseen_peak) {
    expect_only_in(LIBGC, "fragmented-heap", "cannot move", LIST("sparse"),
                   LIST("sparse", "GC_INITIAL_HEAP_SIZE=48M"));
}

Test(findings, the_collection_at_libgcs_start_measures_nothing) {
    json_t *report = diagnose(LIBGC, LIST("small", "GC_INITIAL_HEAP_SIZE=256M"));
    EXPECT_NUMBER(report, "heaps.0.pauses", 1);
    EXPECT_NULL(report, "heaps.0.allocation.bytes");
    EXPECT_NULL(report, "heaps.0.allocation.bytes_per_second");
    EXPECT_NULL(report, "heaps.0.live_bytes.peak");
}

Test(findings, libgc_explicit_collections) {
    expect_only_in(LIBGC, "explicit-collections", "GC_gcollect", LIST("collect-often"),
                   LIST("collect-rarely", ROOMY));
}

Test(findings, libgc_large_block_warning) {
    const char *every = "GC_LARGE_ALLOC_WARN_INTERVAL=1";
    expect_only_in(LIBGC, "large-block-warning",
                   "(stack: allocate_large behaviours.c:", LIST("large-blocks", every),
                   LIST("large-blocks-off-page", every));
}
#endif

/* Five minutes, which is too long for any rise to be put down to building. */
static const char *findings_for(int (*live_mib)(int id)) {
    const char *log = invent_log((struct invented){0}, 1, 0);
    for (int id = 1; id <= 60; id++)
        log = text("%s%s", log,
                   invent_pause((struct invented){.id = id,
                                                  .start_us = id * INT64_C(5000000),
                                                  .pause_us = 10,
                                                  .live = (int64_t)live_mib(id) << 20,
                                                  .size = 1 << 30}));
    write_file("log", log);
    return finding_ids(REPORT("log"));
}

static int noisy_leak(int id) {
    return 100 + 2 * id + id * 7 % 11;
}

static int sawtooth(int id) {
    return 100 + id % 21 * 5;
}

static int one_step(int id) {
    return id < 45 ? 100 : 200;
}

static int long_warm_up(int id) {
    return 100 + 4 * (id < 42 ? id : 42);
}

static int filling_cache(int id) {
    int missing = 900;
    while (id-- > 0)
        missing = missing * 93 / 100;
    return 900 - missing;
}

Test(findings, only_steady_growth_is_a_leak) {
    cr_expect_str_eq(findings_for(noisy_leak), "live-set-growing ");
    cr_expect_str_empty(findings_for(sawtooth));
    cr_expect_str_empty(findings_for(one_step));
    cr_expect_str_empty(findings_for(long_warm_up));
    cr_expect_str_empty(findings_for(filling_cache));
}

/* Of 200 pauses, those of `kind` leave `left_kib`, and every `period`th is a full collection. */
static const char *findings_among(const char *kind, int period, int (*left_kib)(int id),
                                  int (*live_kib)(int id)) {
    const char *log = invent_log((struct invented){.collector = "toy"}, 1, 0);
    for (int id = 1; id <= 200; id++) {
        bool full = id % period == 0;
        struct invented pause = {
            .id = id, .kind = full ? "full" : kind, .pause_us = 10, .size = 1 << 30};
        pause.live = (int64_t)(full ? live_kib : left_kib)(id) << 10;
        log = text("%s%s", log, invent_pause(pause));
    }
    write_file("log", log);
    return finding_ids(REPORT("log"));
}

static int constant(int id) {
    (void)id;
    return 32768;
}

static int rising(int id) {
    return 32768 + 100 * id;
}

static int rising_late(int id) {
    return id <= 101 ? constant(id) : rising(id - 101);
}

Test(findings, partial_collections_and_slices_are_no_leak_by_themselves) {
    for (const char *const *kind = LIST("partial", "slice"); *kind; kind++) {
        cr_expect_str_empty(findings_among(*kind, 1000, rising, constant));
        cr_expect_str_empty(findings_among(*kind, 150, rising, constant));
        /* The one full collection frees nothing, but the garbage comes after it. */
        cr_expect_str_empty(findings_among(*kind, 101, rising_late, constant));
        cr_expect_str_eq(findings_among(*kind, 10, rising, rising), "live-set-growing ");
    }
    cr_expect_str_eq(findings_among("partial", 150, rising, rising), "live-set-growing ");
}

/* 200 pauses, which take a third of the run. */
static const char *findings_when_busy(const char *kind, int64_t allocated) {
    struct invented pause = {.kind = kind, .pause_us = 3300, .allocated = allocated};
    write_file("log", invent_log(pause, 1, 200));
    return finding_ids(REPORT("log"));
}

Test(findings, many_slices_do_not_make_a_heap_too_small) {
    cr_expect_str_eq(findings_when_busy("full", 1 << 20), "heap-too-small ");
    cr_expect_str_eq(findings_when_busy("partial", 1 << 19), "heap-too-small ");
    cr_expect_str_empty(findings_when_busy("partial", (1 << 20) - 64));
    cr_expect_str_empty(findings_when_busy("slice", 1 << 15));
}
