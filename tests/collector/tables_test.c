/* What a language's hash tables need: ephemerons and identity hashes. */
#include "fixture.h"

HEAP_SUITE(tables);

static size_t cleared_by_collection(void) {
    mc_collect(self);
    return seen.last[MC_EVENT_COLLECTION_END].as.collection.weak_cleared;
}

Test(tables, a_value_that_refers_to_its_key_keeps_neither) {
    for (size_t key_bytes = 8; key_bytes <= MC_LARGE_BYTES; key_bytes *= MC_LARGE_BYTES / 8) {
        OPEN(.verify = true);
        struct {
            mc_ephemeron *holder, *first, *second;
            void *anchor;
        } roots = {0};
        cr_assert(mc_global_add(self, &roots, 4));
        make_garbage(KIB);
        void *key = mc_alloc_bytes(self, key_bytes);
        const mc_type *type = mc_type_of(key);
        struct cell *value = cell_new(7);
        mc_store(self, &value->next, key);
        roots.first = mc_ephemeron_create(self, key, value);
        roots.second = mc_ephemeron_create(self, key, key);
        /* Both find their key unmarked, since only a later ephemeron reaches it. */
        roots.anchor = cell_new(1);
        roots.holder =
            mc_ephemeron_create(self, roots.anchor, mc_ephemeron_create(self, roots.anchor, key));

        cr_assert_eq(cleared_by_collection(), 0);
        value = mc_ephemeron_value(roots.first);
        key = mc_ephemeron_key(roots.first);
        cr_assert(value->value == 7 && value->next == key && mc_type_of(key) == type);
        cr_assert_eq(mc_ephemeron_value(roots.second), key);

        roots.anchor = NULL;
        cr_assert_eq(cleared_by_collection(), 3);
        cr_assert_eq(used_bytes(mc_heap_usage(self)), 3 * MC_EPHEMERON_BYTES);
        mc_ephemeron_set_value(self, roots.first, cell_new(1));
        cr_assert(!mc_ephemeron_key(roots.first) && !mc_ephemeron_value(roots.first));
    }
}

Test(tables, an_immediate_key_never_dies_and_a_young_one_dies_young) {
    OPEN(.mode = MC_MODE_GENERATIONAL, .verify = true);
    mc_ephemeron *roots[2] = {0};
    cr_assert(mc_global_add(self, roots, 2));
    roots[0] = mc_ephemeron_create(self, (void *)5, cell_new(7));
    roots[1] = mc_ephemeron_create(self, cell_new(1), NULL);
    mc_collect_nursery(self);
    cr_assert_null(mc_ephemeron_key(roots[1]));
    cr_assert_eq(cleared_by_collection(), 0);
    cr_assert_eq(((struct cell *)mc_ephemeron_value(roots[0]))->value, 7);
}

static void expect_entry(mc_thread *thread, void *key, void *root) {
    const mc_ephemeron *entry = *(mc_ephemeron **)root;
    cr_assert(thread == self && mc_ephemeron_key(entry) == key);
    cr_assert_eq(((struct cell *)mc_ephemeron_value(entry))->value, 7);
}

Test(tables, a_finalizer_still_finds_the_entry_of_its_object) {
    OPEN(.verify = true);
    mc_ephemeron *entry = NULL;
    cr_assert(mc_global_add(self, &entry, 1));
    entry = mc_ephemeron_create(self, cell_new(1), cell_new(7));
    cr_assert(mc_finalizer_add(self, mc_ephemeron_key(entry), expect_entry, &entry));
    cr_assert_eq(cleared_by_collection(), 0);
    cr_assert_eq(mc_finalizers_run(self), 1);
    cr_assert_eq(cleared_by_collection(), 1);
}

/* Each value is the key of the next entry, and the entries lie scattered. Passes over them all
 * until nothing changes would take some 10^11 steps. */
Test(tables, a_long_chain_is_kept_and_cleared_whole) {
    enum { LENGTH = 500000, STRIDE = 104729 };
    OPEN(.min_bytes = 64 * MIB);
    struct cell *first = cell_new(0), *key = first;
    void **entries = mc_alloc_refs(self, LENGTH);
    cr_assert(mc_global_add(self, &first, 1) && mc_global_add(self, &entries, 1));
    for (size_t i = 0; i < LENGTH; i++) {
        struct cell *value = cell_new(i + 1);
        mc_store(self, &entries[i * STRIDE % LENGTH], mc_ephemeron_create(self, key, value));
        key = value;
    }
    cr_assert_eq(cleared_by_collection(), 0);
    for (size_t i = 0; i < LENGTH; i++)
        REQUIRE(((struct cell *)mc_ephemeron_value(entries[i * STRIDE % LENGTH]))->value == i + 1);
    first = NULL;
    cr_assert_eq(cleared_by_collection(), LENGTH);
}

Test(tables, hashes_survive_moves_and_spread_evenly) {
    enum { COUNT = 25600, BUCKETS = 64 };
    OPEN(.min_bytes = 256 * KIB);
    struct cell *list = NULL;
    size_t low[BUCKETS] = {0}, high[BUCKETS] = {0};
    cr_assert(mc_global_add(self, &list, 1));
    for (size_t i = 0; i < COUNT; i++) {
        REQUIRE(mc_identity_hash(self, cell_new(0)) && list_push(&list, 0));
        list->value = mc_identity_hash(self, list);
        low[list->value % BUCKETS]++;
        high[list->value / (UINT64_MAX / BUCKETS + 1)]++;
    }
    cr_assert_gt(seen.nursery_collections, 0);
    mc_collect(self);
    cr_assert_eq(used_bytes(mc_heap_usage(self)), COUNT * CELL_BYTES);
    for (const struct cell *cell = list; cell; cell = cell->next)
        REQUIRE(mc_identity_hash(self, cell) == cell->value);
    for (size_t i = 0; i < BUCKETS; i++)
        REQUIRE(low[i] > 300 && low[i] < 500 && high[i] > 300 && high[i] < 500);
}

Test(tables, a_new_object_at_a_dead_ones_address_has_a_new_hash) {
    for (size_t bytes = 8; bytes <= MC_LARGE_BYTES; bytes *= MC_LARGE_BYTES / 8) {
        OPEN(.verify = true);
        const void *dead = mc_alloc_bytes(self, bytes);
        uint64_t hash = mc_identity_hash(self, dead);
        (bytes == 8 ? mc_collect_nursery : mc_collect)(self);
        cr_assert_eq(mc_alloc_bytes(self, bytes), dead);
        cr_assert_neq(mc_identity_hash(self, dead), hash);
    }
}
