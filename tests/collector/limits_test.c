/* Huge structures, exhaustion, growth, and memory that goes back to the system. */
#include "files.h"
#include "fixture.h"
#include "paths.h"

#include <errno.h>
#include <sys/resource.h>
#include <unistd.h>

enum { HUGE_COUNT = 50 * 1000 * 1000 };

static const mc_type link_type = {"link", 8, 0, 1};

HEAP_SUITE(limits);

static size_t peak_resident_bytes(void) {
    return strtoul(strstr(read_file("/proc/self/status"), "VmHWM:") + 6, NULL, 10) * KIB;
}

/* The side tables take a twentieth. A stack entry for each object would take a third or more. */
static void collect_within_bounds(size_t live) {
    mc_collect(self);
    cr_assert_eq(used_bytes(mc_heap_usage(self)), live);
    cr_assert_lt(peak_resident_bytes(), live + live / 16 + 64 * MIB);
}

Test(limits, a_list_of_50_million) {
    OPEN(.min_bytes = 1024 * MIB);
    void **list = NULL;
    cr_assert(mc_global_add(self, &list, 1));
    cell_new(0); /* garbage, so that every link moves */
    for (size_t i = 0; i < HUGE_COUNT; i++) {
        void **link = mc_alloc(self, &link_type);
        mc_store(self, link, list);
        list = link;
    }
    collect_within_bounds((size_t)HUGE_COUNT * 16);
    size_t length = 0;
    for (void **link = list; link; link = *link)
        length++;
    cr_assert_eq(length, HUGE_COUNT);
}

Test(limits, an_array_of_50_million) {
    static const mc_type number_type = {"number", 8, 0, 0};
    OPEN(.min_bytes = 1280 * MIB);
    size_t **array = (size_t **)mc_alloc_refs(self, HUGE_COUNT);
    cr_assert(array && mc_global_add(self, &array, 1));
    cell_new(0);
    for (size_t i = 0; i < HUGE_COUNT; i++) {
        size_t *number = mc_alloc(self, &number_type);
        *number = i;
        mc_store(self, &array[i], number);
    }
    mc_collect_nursery(self);
    collect_within_bounds((size_t)HUGE_COUNT * 24 + 16);
    for (size_t i = 0; i < HUGE_COUNT; i++)
        REQUIRE(*array[i] == i);
    cr_assert_eq(seen.overflows, 0);
}

/* Each tooth is further from its node than the next node is, so all wait on the mark stack. */
Test(limits, a_comb_overflows_the_mark_stack_and_survives) {
    enum { TEETH = 500000 };
    static const mc_type comb_type = {"comb", 16, 0, 3};
    OPEN(.min_bytes = 64 * MIB, .verify = true);
    struct cell *teeth = NULL;
    void **comb = NULL;
    cr_assert(mc_global_add(self, &teeth, 1) && mc_global_add(self, &comb, 1));
    cell_new(0);
    list_grow(&teeth, TEETH);
    while (teeth) {
        void **node = mc_alloc(self, &comb_type);
        struct cell *tooth = teeth;
        teeth = tooth->next;
        mc_store(self, &tooth->next, NULL);
        mc_store(self, &node[0], comb);
        mc_store(self, &node[1], tooth);
        comb = node;
    }
    mc_collect(self);
    cr_assert_gt(seen.overflows, 0);
    cr_assert_eq(used_bytes(mc_heap_usage(self)), 2 * CELL_BYTES * TEETH);
    for (size_t value = 1; value <= TEETH; value++, comb = comb[0])
        REQUIRE(((struct cell *)comb[1])->value == value);
}

static size_t fill(struct cell **list) {
    size_t length = 0;
    while (list_push(list, length + 1))
        length++;
    return length;
}

Test(limits, exhaustion_returns_null_and_the_heap_recovers) {
    for (mc_mode mode = MC_MODE_FULL; mode <= MC_MODE_GENERATIONAL; mode++) {
        OPEN(.min_bytes = 64 * KIB, .max_bytes = 2 * MIB, .mode = mode, .verify = true);
        struct cell *list = NULL;
        cr_assert(mc_global_add(self, &list, 1));
        size_t length = fill(&list);
        REQUIRE(errno == ENOMEM);
        cr_assert_eq(length, 2 * MIB / CELL_BYTES);
        cr_assert(ends_with(seen.trace, "ao"), "%s", seen.trace);
        cr_assert_eq(seen.last[MC_EVENT_OUT_OF_MEMORY].as.out_of_memory_bytes, CELL_BYTES);
        cr_assert_null(mc_alloc_bytes(self, MC_LARGE_BYTES));
        cr_assert_null(mc_weak_create(self, list));
        list_check(list, length);
        list = NULL;
        cr_assert(mc_alloc_bytes(self, MIB + MIB / 2));
        cr_assert_eq(fill(&list), length);
    }
}

Test(limits, absurd_sizes_are_refused_without_collecting) {
    OPEN(.verify = true);
    const size_t lengths[] = {SIZE_MAX, SIZE_MAX - 15, SIZE_MAX / 2, SIZE_MAX / 8 + 2, MIB << 30};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        errno = 0;
        REQUIRE(!mc_alloc_refs(self, lengths[i]) && errno == ENOMEM);
        cr_assert_eq(seen.last[MC_EVENT_OUT_OF_MEMORY].as.out_of_memory_bytes,
                     lengths[i] > SIZE_MAX / 8 ? SIZE_MAX : MC_ARRAY_BYTES(8 * lengths[i]));
        cr_assert_null(mc_alloc_bytes(self, lengths[i]));
    }
    cr_assert_eq(seen.count[MC_EVENT_COLLECTION_END], 0);
    cr_assert(cell_new(1));
}

/* With all the spare addresses that one such heap gets, under 500 would fit. */
Test(limits, a_process_can_have_a_thousand_roomy_heaps, .disabled = SANITIZED) {
    enum { HEAPS = 1000 };
    static mc_heap *heaps[HEAPS];
    const mc_config config = {.size = sizeof config, .max_bytes = 16 * KIB * MIB};
    for (size_t i = 0; i < HEAPS; i++)
        REQUIRE((heaps[i] = mc_heap_create(&config)));
    for (size_t i = 0; i < HEAPS; i++)
        mc_heap_destroy(heaps[i]);
}

static void grow_then_shrink(bool pin_the_top) {
    OPEN(.verify = false);
    struct cell *list = NULL;
    cr_assert(mc_global_add(self, &list, 1));
    size_t before = resident_bytes();
    list_grow(&list, 96 * MIB / CELL_BYTES);
    cr_assert_geq(resident_bytes(), before + 95 * MIB);
    cr_assert_leq(seen.heap_bytes, 2 * 96 * MIB);
    if (pin_the_top)
        cr_assert(mc_pin(self, cell_new(1)));
    list = NULL;
    mc_collect(self);
    cr_assert_eq(seen.heap_bytes, 4 * MIB);
    cr_assert_eq(seen.last[MC_EVENT_RESIZE].as.resize.reason, MC_CONTRACT_EXCESS_FREE_SPACE);
    make_garbage(40 * MIB);
    cr_assert_lt(resident_bytes(), before + 12 * MIB);
}

Test(limits, shrinking_gives_memory_back) {
    grow_then_shrink(false);
}

Test(limits, shrinking_gives_back_what_lies_below_a_pin) {
    grow_then_shrink(true);
}

Test(limits, the_heap_shrinks_unasked) {
    for (mc_mode mode = MC_MODE_FULL; mode <= MC_MODE_GENERATIONAL; mode++) {
        OPEN(.min_bytes = 64 * KIB, .mode = mode);
        struct cell *list = NULL;
        cr_assert(mc_global_add(self, &list, 1));
        list_grow(&list, MIB / CELL_BYTES);
        list = NULL;
        make_garbage(400 * MIB);
        cr_assert_eq(seen.heap_bytes, 64 * KIB);
    }
}

Test(limits, a_dip_straight_after_growth_does_not_shrink_the_heap) {
    OPEN(.min_bytes = MIB, .mode = MC_MODE_FULL);
    struct cell *list = NULL;
    MC_ROOT(self, list);
    while (seen.heap_bytes < 8 * MIB)
        REQUIRE(list_push(&list, 1));
    list = NULL;
    size_t grown = seen.heap_bytes, growing_collection = seen.count[MC_EVENT_COLLECTION_END];
    while (seen.count[MC_EVENT_COLLECTION_END] < growing_collection + 1)
        cell_new(0);
    cr_assert_eq(seen.heap_bytes, grown);
    while (seen.count[MC_EVENT_COLLECTION_END] < growing_collection + 2)
        cell_new(0);
    cr_assert_lt(seen.heap_bytes, grown);
}

Test(limits, dead_large_objects_are_given_back) {
    OPEN(.verify = true);
    void *blocks[9] = {0};
    cr_assert(mc_global_add(self, blocks, 9));
    size_t before = resident_bytes();
    for (size_t i = 0; i < 9; i++)
        memset(blocks[i] = mc_alloc_bytes(self, 8 * MIB), 1, 8 * MIB);
    cr_assert_geq(resident_bytes(), before + 71 * MIB);
    void *survivor = blocks[4];
    memset(blocks, 0, sizeof blocks);
    blocks[4] = survivor;
    mc_collect(self);
    cr_assert_eq(blocks[4], survivor);
    cr_assert_lt(resident_bytes(), before + 16 * MIB);
}

Test(limits, small_and_large_objects_share_the_maximum) {
    OPEN(.min_bytes = 64 * MIB, .max_bytes = 64 * MIB);
    size_t before = resident_bytes();
    for (int round = 0; round < 3; round++) {
        make_garbage(100 * MIB);
        cr_assert_lt(resident_bytes(), before + 80 * MIB);
        for (int i = 0; i < 100; i++) {
            memset(mc_alloc_bytes(self, MIB), 1, MIB);
            REQUIRE(resident_bytes() < before + 80 * MIB);
        }
    }
}

/* AddressSanitizer cannot work under an address-space limit. */
Test(limits, an_address_space_limit_lowers_the_maximum, .disabled = SANITIZED) {
    size_t limit = strtoul(read_file("/proc/self/statm"), NULL, 10) * (size_t)getpagesize();
    limit += 400 * MIB;
    cr_assert_eq(setrlimit(RLIMIT_AS, &(struct rlimit){limit, limit}), 0);
    OPEN(.verify = false);
    size_t max = seen.last[MC_EVENT_INITIALIZED].as.initialized.max_bytes;
    cr_assert(max >= 64 * MIB && max < 400 * MIB, "%zu", max);
    struct cell *list = NULL;
    cr_assert(mc_global_add(self, &list, 1));
    cr_assert_eq(fill(&list), max / CELL_BYTES);
    list = NULL;
    const char *most = mc_alloc_bytes(self, max - MIB);
    cr_assert(most);
    for (size_t i = 0; i < max - MIB; i += 1000)
        REQUIRE(most[i] == 0);
    cr_assert_eq(fill(&list), max / CELL_BYTES);
}

Test(limits, memory_that_the_system_refuses_is_exhaustion, .disabled = SANITIZED) {
    OPEN(.max_bytes = 1024 * MIB);
    struct cell *list = NULL;
    cr_assert(mc_global_add(self, &list, 1));
    size_t data = strtoul(strstr(read_file("/proc/self/status"), "VmData:") + 7, NULL, 10) * KIB;
    struct rlimit limit = {data + 32 * MIB, RLIM_INFINITY};
    REQUIRE(setrlimit(RLIMIT_DATA, &limit) == 0);
    size_t length = fill(&list);
    REQUIRE(!mc_alloc_bytes(self, 16 * MIB));
    limit.rlim_cur = RLIM_INFINITY;
    REQUIRE(setrlimit(RLIMIT_DATA, &limit) == 0);
    cr_assert_leq(length * CELL_BYTES, 32 * MIB);
    list_grow(&list, 2 * length);
    list_check(list, 2 * length);
}

Test(limits, a_peak_is_given_back_though_only_young_garbage_follows) {
    OPEN(.mode = MC_MODE_GENERATIONAL);
    struct cell *list = NULL;
    mc_scope scope = mc_scope_open(self);
    MC_ROOT(self, list);
    list_grow(&list, 16 * MIB / CELL_BYTES);
    mc_collect(self);
    size_t peak = total_bytes(mc_heap_usage(self));
    mc_scope_close(self, scope);
    make_garbage(16 * peak);
    cr_expect_leq(total_bytes(mc_heap_usage(self)), peak / 4);
}
