/* Which collections a heap chooses, and how it grows, when many young objects survive. */
#include "fixture.h"
#include "paths.h"

HEAP_SUITE(survival);

static size_t collections(void) {
    return seen.count[MC_EVENT_COLLECTION_END];
}

/* Replaces the objects of a ring in turn, so each outlives `slots` allocations and no more. */
static void churn_ring(size_t slots, size_t object_bytes, size_t laps) {
    mc_scope scope = mc_scope_open(self);
    void **ring = mc_alloc_refs(self, slots);
    MC_ROOT(self, ring);
    for (size_t i = 0; i < laps * slots; i++) {
        void *object = mc_alloc_bytes(self, object_bytes);
        REQUIRE(object);
        mc_store(self, &ring[i % slots], object);
    }
    mc_scope_close(self, scope);
}

Test(survival, nursery_collections_stop_while_they_free_little_and_then_return) {
    OPEN(.min_bytes = 4 * MIB, .mode = MC_MODE_GENERATIONAL, .verify = true);
    churn_ring(6000, 500, 40);
    cr_assert_gt(collections(), 15);
    cr_assert_leq(seen.nursery_collections, 4);
    cr_assert_eq(seen.last[MC_EVENT_PERCOLATE].as.percolate, MC_PERCOLATE_HIGH_SURVIVAL);

    size_t full = collections() - seen.nursery_collections;
    make_garbage(24 * MIB);
    cr_assert_leq(collections() - seen.nursery_collections, full + 2);
    cr_assert_eq(seen.last[MC_EVENT_COLLECTION_END].as.collection.nursery, true);
}

Test(survival, a_pin_above_a_gap_wider_than_the_heap_does_not_hide_the_survivors) {
    OPEN(.min_bytes = 16 * MIB, .mode = MC_MODE_GENERATIONAL);
    struct cell *list = NULL;
    MC_ROOT(self, list);
    list_grow(&list, 40 * MIB / CELL_BYTES);
    cr_assert(mc_pin(self, cell_new(1)));
    list = NULL;
    mc_collect(self);
    size_t before = collections(), nursery_before = seen.nursery_collections;
    churn_ring(18000, 500, 60);
    cr_assert_gt(collections() - before, 40);
    cr_assert_leq(seen.nursery_collections - nursery_before, 6);
}

Test(survival, a_nursery_collection_that_is_asked_for_is_not_skipped) {
    OPEN(.min_bytes = 4 * MIB, .mode = MC_MODE_GENERATIONAL);
    churn_ring(6000, 500, 40);
    size_t before = seen.nursery_collections;
    mc_collect_nursery(self);
    cr_assert_eq(seen.nursery_collections, before + 1);
}

Test(survival, a_large_old_generation_is_spared_for_a_few_survivors) {
    OPEN(.min_bytes = 32 * MIB, .max_bytes = 32 * MIB, .mode = MC_MODE_GENERATIONAL);
    struct cell *list = NULL;
    MC_ROOT(self, list);
    list_grow(&list, 16 * MIB / CELL_BYTES);
    mc_collect(self);
    size_t before = collections();
    churn_ring(4000, 500, 200);
    cr_assert_gt(collections() - before, 20);
    cr_assert_eq(seen.nursery_collections, collections() - before);
}

/* A collection's work goes by the number of survivors far more than by their size. */
Test(survival, many_small_survivors_earn_more_room_than_few_large_ones) {
    OPEN(.min_bytes = MIB, .mode = MC_MODE_GENERATIONAL);
    churn_ring(4 * MIB / 32, 16, 20);
    cr_assert_gt(seen.heap_bytes, 16 * MIB);

    OPEN(.min_bytes = MIB, .mode = MC_MODE_GENERATIONAL);
    churn_ring(4 * MIB / 1024, 1008, 20);
    cr_assert_lt(seen.heap_bytes, 9 * MIB);
}

Test(survival, large_objects_take_their_memory_from_gaps_below_a_pin, .disabled = SANITIZED) {
    OPEN(.min_bytes = 64 * MIB, .max_bytes = 64 * MIB, .mode = MC_MODE_FULL);
    size_t before = resident_bytes();
    make_garbage(60 * MIB);
    cr_assert(mc_pin(self, cell_new(1)));
    mc_collect(self);
    for (int i = 0; i < 50; i++)
        memset(mc_alloc_bytes(self, MIB), 1, MIB);
    cr_assert_lt(resident_bytes(), before + 76 * MIB);
}
