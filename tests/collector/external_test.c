/* Memory outside the heap. The handles only claim theirs, so the tests take none. */
#include "fixture.h"

HEAP_SUITE(external);

static size_t owned_bytes, peak_bytes;

static void release(mc_thread *thread, void *object, void *unused) {
    (void)unused;
    mc_external_remove(thread, ((struct cell *)object)->value);
    owned_bytes -= ((struct cell *)object)->value;
}

static struct cell *handle_new(size_t bytes) {
    mc_finalizers_run(self);
    struct cell *handle = cell_new(bytes);
    REQUIRE(mc_finalizer_add(self, handle, release, NULL));
    mc_external_add(self, bytes);
    owned_bytes += bytes;
    peak_bytes = owned_bytes > peak_bytes ? owned_bytes : peak_bytes;
    return handle;
}

static size_t collections(void) {
    return seen.count[MC_EVENT_COLLECTION_END];
}

Test(external, dead_handles_own_about_as_much_as_the_heap) {
    for (mc_mode mode = MC_MODE_FULL; mode <= MC_MODE_GENERATIONAL; mode++) {
        OPEN(.mode = mode);
        owned_bytes = peak_bytes = 0;
        for (int i = 0; i < 2000; i++)
            handle_new(256 * KIB);
        cr_assert_leq(peak_bytes, 5 * MIB);
        cr_assert_leq(collections(), 500 / 3);
        cr_assert_eq(seen.heap_bytes, 4 * MIB);
        cr_assert_geq(seen.last[MC_EVENT_ALLOCATION_FAILURE_START].external_bytes, 3 * MIB);
    }
}

Test(external, handles_that_die_old_bring_on_a_full_collection) {
    enum { LIVE = 64 };
    OPEN(.mode = MC_MODE_GENERATIONAL);
    struct cell *recent[LIVE] = {0};
    cr_assert(mc_global_add(self, recent, LIVE));
    for (size_t i = 0; i < 4000; i++)
        recent[i % LIVE] = handle_new(256 * KIB);
    cr_assert_leq(peak_bytes, 3 * LIVE * 256 * KIB);
    cr_assert_eq(seen.last[MC_EVENT_PERCOLATE].as.percolate, MC_PERCOLATE_EXTERNAL_MEMORY);
}

Test(external, much_that_lives_needs_few_full_collections_and_no_room) {
    OPEN(.mode = MC_MODE_GENERATIONAL, .max_bytes = 4 * MIB);
    static struct cell *all[1000];
    cr_assert(mc_global_add(self, all, 1000));
    for (size_t i = 0; i < 1000; i++)
        all[i] = handle_new(MIB);
    cr_assert_leq(collections() - seen.nursery_collections, 10);
}

Test(external, it_adds_to_allocation_and_is_no_safepoint) {
    OPEN(.verify = true);
    mc_external_add(self, 3 * MIB);
    make_garbage(MIB / 2);
    cr_assert_eq(collections(), 0);
    make_garbage(MIB);
    cr_assert_eq(collections(), 1);
    mc_external_add(self, SIZE_MAX);
    mc_external_add(self, SIZE_MAX);
    cr_assert_eq(collections(), 1);
    cell_new(0);
    cr_assert_eq(collections(), 2);
}

Test(external, what_is_freed_again_counts_for_nothing) {
    OPEN(.verify = true);
    mc_external_remove(self, MIB);
    for (int i = 0; i < 1000; i++) {
        mc_external_add(self, MIB);
        cell_new(0);
        mc_external_remove(self, MIB);
    }
    cr_assert_eq(collections(), 0);
    make_garbage(5 * MIB);
    cr_assert_eq(seen.last[MC_EVENT_ALLOCATION_FAILURE_START].external_bytes, 0);
}
