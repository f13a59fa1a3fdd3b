/* Allocation, roots, pins, critical regions, weak references and finalizers, one at a time. */
#include "fixture.h"

#include <errno.h>
#include <setjmp.h>

HEAP_SUITE(objects);

static size_t live_bytes(void) {
    mc_collect(self);
    return used_bytes(mc_heap_usage(self));
}

Test(objects, have_the_documented_sizes) {
    OPEN(.verify = true);
    void *roots[5] = {0};
    cr_assert(mc_global_add(self, roots, 5));
    roots[0] = cell_new(1);
    roots[1] = mc_alloc_bytes(self, 0);
    roots[2] = mc_alloc_bytes(self, 13);
    roots[3] = mc_alloc_refs(self, 3);
    roots[4] = mc_alloc_bytes(self, MC_LARGE_BYTES - 16);
    cr_assert_eq(used_bytes(mc_heap_usage(self)), 24 + 16 + 32 + 40 + MC_LARGE_BYTES);
    cr_assert_eq(live_bytes(), 24 + 16 + 32 + 40 + MC_LARGE_BYTES);
    mc_area large = mc_heap_usage(self).large;
    cr_assert_eq(large.total - large.free, MC_LARGE_BYTES);
    cr_assert_eq(mc_length(roots[2]), 13);
    cr_assert_eq(mc_type_of(roots[0]), &cell_type);
    cr_assert(mc_global_remove(self, roots));
    cr_assert_not(mc_global_remove(self, roots));
    cr_assert_eq(live_bytes(), 0);
}

Test(objects, allocation_leaves_errno_alone) {
    OPEN(.max_bytes = 256 * KIB);
    errno = EDOM;
    make_garbage(4 * MIB);
    REQUIRE(mc_alloc_bytes(self, 100 * KIB) && errno == EDOM);
    cr_assert_gt(seen.count[MC_EVENT_COLLECTION_END], 10);
}

static jmp_buf escape;

static __attribute__((noinline)) void root_and_escape(void) {
    struct cell *cell = cell_new(1);
    MC_ROOT(self, cell);
    REQUIRE(live_bytes() == CELL_BYTES);
    longjmp(escape, 1);
}

Test(objects, closing_a_scope_mends_a_longjmp) {
    OPEN(.verify = true);
    mc_scope scope = mc_scope_open(self);
    if (!setjmp(escape))
        root_and_escape();
    mc_scope_close(self, scope);
    cr_assert_eq(live_bytes(), 0);
}

Test(objects, heaps_are_independent) {
    OPEN(.verify = true);
    mc_heap *other = mc_heap_create(NULL);
    mc_thread *there = mc_thread_attach(other);
    struct cell *foreign = mc_alloc(there, &cell_type), *cell = NULL;
    foreign->value = 7;
    cr_assert(mc_global_add(self, &cell, 1));
    make_garbage(KIB);
    cell = cell_new(1);
    mc_store(self, &cell->next, foreign);
    cr_assert_eq(live_bytes(), CELL_BYTES);
    cr_assert(cell->next == foreign && foreign->value == 7);
    mc_collect(there);
    cr_assert_eq(used_bytes(mc_heap_usage(there)), 0);
    cr_assert_eq(seen.count[MC_EVENT_COLLECTION_END], 1);
    mc_heap_destroy(other);
}

Test(objects, pins_count_and_keep_alive) {
    OPEN(.verify = true);
    make_garbage(KIB);
    struct cell *cell = cell_new(1), *pinned = cell;
    cr_assert(mc_pin(self, cell) && mc_pin(self, cell) && mc_unpin(self, cell));
    cr_assert_eq(live_bytes(), CELL_BYTES);
    cr_assert(mc_global_add(self, &cell, 1));
    mc_collect(self);
    cr_assert_eq(cell, pinned);
    cr_assert(mc_unpin(self, cell));
    cr_assert_not(mc_unpin(self, cell));
    mc_collect(self);
    cr_assert(cell < pinned && cell->value == 1);
}

/* The heap is full to its last cell only if the gap before every pin was used. */
Test(objects, gaps_between_pins_are_reused) {
    enum { PINS = 500, SPACING = 100 };
    static struct cell *pinned[PINS];
    for (mc_mode mode = MC_MODE_FULL; mode <= MC_MODE_GENERATIONAL; mode++) {
        OPEN(.min_bytes = 3 * MIB, .max_bytes = 3 * MIB, .mode = mode, .verify = true);
        for (size_t i = 0; i < PINS; i++) {
            make_garbage(SPACING * CELL_BYTES);
            REQUIRE(mc_pin(self, pinned[i] = cell_new(i)));
        }
        cr_assert_eq(live_bytes(), PINS * CELL_BYTES);
        struct cell *list = NULL;
        cr_assert(mc_global_add(self, &list, 1));
        list_grow(&list, 1);
        cr_assert_lt(list, pinned[0]);
        list_grow(&list, 3 * MIB / CELL_BYTES - PINS);
        list_check(list, 3 * MIB / CELL_BYTES - PINS);
        for (size_t i = 0; i < PINS; i++)
            REQUIRE(pinned[i]->value == i && mc_unpin(self, pinned[i]));
    }
}

/* Pins with little garbage between them become old, and so do the gaps that they leave. */
Test(objects, a_taken_object_needs_no_barrier_even_in_an_old_gap) {
    OPEN(.mode = MC_MODE_GENERATIONAL, .verify = true);
    struct cell *roots[3] = {0}, **old = &roots[0], **young = &roots[1], **taken = &roots[2];
    cr_assert(mc_global_add(self, roots, 3));
    make_garbage(KIB);
    cr_assert(mc_pin(self, cell_new(0)));
    list_grow(old, 1000);
    mc_collect(self);

    *young = mc_alloc_bytes(self, 8 * KIB); /* too big for the gap */
    (*young)->value = 7;
    cell_new(0);
    cr_assert(mc_buffer_fits(self, &cell_type));
    *taken = mc_buffer_take(self, &cell_type);
    **taken = (struct cell){*young, 1};
    cr_assert(*taken < *old && *old < *young);
    *young = NULL;

    mc_collect_nursery(self);
    mc_collection_event event = seen.last[MC_EVENT_COLLECTION_END].as.collection;
    cr_assert(event.nursery);
    cr_assert_eq(event.kept_young.bytes, MC_ARRAY_BYTES(8 * KIB));
    cr_assert_eq((*taken)->next->value, 7);
}

Test(objects, a_pin_at_the_top_leaves_room_for_a_large_object) {
    OPEN(.min_bytes = 4 * MIB, .max_bytes = 4 * MIB, .verify = true);
    make_garbage(4 * MIB - KIB);
    cr_assert(mc_pin(self, cell_new(1)));
    cr_assert(mc_alloc_bytes(self, 3 * MIB));
}

Test(objects, a_critical_region_grows_the_heap_and_moves_nothing) {
    OPEN(.min_bytes = MIB, .verify = true);
    make_garbage(KIB);
    struct cell *cell = cell_new(1), *before = cell;
    cr_assert(mc_global_add(self, &cell, 1));
    mc_critical_enter(self);
    mc_critical_enter(self);
    mc_critical_leave(self);
    make_garbage(MIB);
    cr_assert_str_eq(seen.trace, "ApGMmSsCcrga");
    cr_assert_eq(seen.last[MC_EVENT_PERCOLATE].as.percolate, MC_PERCOLATE_CRITICAL_REGION);
    mc_compact_event compact = seen.last[MC_EVENT_COMPACT_END].as.compact;
    cr_assert(compact.reason == MC_COMPACT_PREVENTED_BY_CRITICAL_REGION && !compact.moved.objects);
    cr_assert_eq(used_bytes(seen.usage[MC_EVENT_COLLECTION_END]), CELL_BYTES);
    cr_assert_gt(seen.heap_bytes, MIB);

    make_garbage(50 * MIB);
    cr_assert_leq(seen.heap_bytes, 2 * MIB, "a region that stays open must not grow without end");
    cr_assert_eq(cell, before);
    mc_critical_leave(self);
    mc_collect(self);
    cr_assert(cell < before && cell->value == 1);
}

static void revive(mc_thread *thread, void *object, void *root) {
    *(void **)root = object;
    mc_collect(thread);
}

Test(objects, weak_references_clear_before_finalizers_run_once) {
    OPEN(.verify = true);
    struct {
        struct cell *list;
        mc_weak *weak;
    } roots = {0};
    cr_assert(mc_global_add(self, &roots, 2));
    make_garbage(KIB);
    list_grow(&roots.list, 3);
    roots.weak = mc_weak_create(self, roots.list);
    cr_assert(mc_finalizer_add(self, roots.list, revive, &roots.list));
    mc_collect(self);
    cr_assert_eq(mc_weak_get(roots.weak), roots.list);
    cr_assert_eq(mc_finalizers_run(self), 0);

    roots.list = NULL;
    cr_assert_eq(live_bytes(), 3 * CELL_BYTES + MC_WEAK_BYTES);
    mc_collection_event event = seen.last[MC_EVENT_COLLECTION_END].as.collection;
    cr_assert(event.weak_cleared == 1 && event.finalizers_queued == 1);
    cr_assert_null(mc_weak_get(roots.weak));
    cr_assert_eq(mc_finalizers_run(self), 1);
    list_check(roots.list, 3);

    roots.list = NULL;
    cr_assert_eq(live_bytes(), MC_WEAK_BYTES);
    cr_assert_eq(mc_finalizers_run(self), 0);
}
