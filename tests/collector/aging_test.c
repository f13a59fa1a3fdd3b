/* Pinned objects grow old, and what is old costs a nursery collection nothing. */
#include "fixture.h"

#include <ctype.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>

HEAP_SUITE(aging);

static size_t kept_young_by_nursery_collection(void) {
    mc_collect_nursery(self);
    mc_collection_event event = seen.last[MC_EVENT_COLLECTION_END].as.collection;
    cr_assert(event.nursery);
    return event.kept_young.objects;
}

Test(aging, pins_are_old_by_their_fourth_collection_however_far_apart) {
    for (size_t gap = 100; gap < 2 * MIB; gap *= 10) {
        OPEN(.min_bytes = 16 * MIB, .mode = MC_MODE_GENERATIONAL, .verify = true);
        for (size_t i = 0; i < 4 * MIB / gap; i++) {
            make_garbage(gap);
            REQUIRE(mc_pin(self, cell_new(i)));
        }
        for (int i = 0; i < 3; i++)
            cr_assert(kept_young_by_nursery_collection() > 0 || i > 0);
        cr_assert_eq(kept_young_by_nursery_collection(), 0, "with gaps of %zu", gap);
        mc_collect(self);
        cr_assert_eq(kept_young_by_nursery_collection(), 0, "with gaps of %zu", gap);
    }
}

Test(aging, an_old_pin_above_the_nursery_costs_neither_the_nursery_nor_memory) {
    OPEN(.min_bytes = 32 * MIB, .mode = MC_MODE_GENERATIONAL);
    size_t before = resident_bytes();
    make_garbage(31 * MIB);
    cr_assert(mc_pin(self, cell_new(1)));
    make_garbage(300 * MIB);
    cr_assert_eq(seen.nursery_collections, seen.count[MC_EVENT_COLLECTION_END]);
    cr_assert_lt(resident_bytes(), before + 48 * MIB);
    cr_assert_gt(seen.usage[MC_EVENT_COLLECTION_END].nursery.free, 31 * MIB);
}

/* Each pin makes the nursery move on, until it reaches the end of the heap's addresses. */
Test(aging, pins_that_stay_never_use_up_the_addresses) {
    OPEN(.min_bytes = 2 * MIB, .max_bytes = 2 * MIB, .mode = MC_MODE_GENERATIONAL);
    for (size_t i = 0; i < 30; i++) {
        make_garbage(MIB + MIB / 2);
        REQUIRE(mc_pin(self, cell_new(i)) && mc_alloc_bytes(self, 60 * KIB));
        for (int round = 0; round < 4; round++)
            mc_collect_nursery(self);
    }
    cr_assert_eq(seen.count[MC_EVENT_OUT_OF_MEMORY], 0);
}

/* Pages of files are left out: other processes touch those of shared libraries too. */
static size_t referenced_bytes(void) {
    FILE *mappings = fopen("/proc/self/smaps", "re");
    cr_assert(mappings);
    size_t bytes = 0;
    bool is_file = false;
    for (char line[512]; fgets(line, sizeof line, mappings);) {
        if (!isupper((unsigned char)line[0])) /* the addresses that begin a mapping */
            is_file = strchr(line, '/') != NULL;
        else if (!is_file && strstr(line, "Referenced:"))
            bytes += strtoul(line + strlen("Referenced:"), NULL, 10) * KIB;
    }
    fclose(mappings);
    return bytes;
}

/* The kernel tells which pages were read or written, which is as good as a count of the work. */
static size_t bytes_touched_by(void (*collect)(mc_thread *)) {
    int file = open("/proc/self/clear_refs", O_WRONLY | O_CLOEXEC);
    if (file < 0 || write(file, "1", 1) != 1)
        cr_skip_test("this kernel does not tell which pages are touched");
    close(file);
    collect(self);
    return referenced_bytes();
}

static void never_runs(mc_thread *thread, void *object, void *context) {
    cr_assert_fail("%p %p %p", (void *)thread, object, context);
}

/* Each kind of record takes over 7 MiB. */
Test(aging, a_nursery_collection_reads_nothing_about_old_objects) {
    enum { COUNT = 320000 };
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    OPEN(.min_bytes = 96 * MIB, .mode = MC_MODE_GENERATIONAL);
    void **weaks = mc_alloc_refs(self, 2 * COUNT);
    cr_assert(weaks && mc_global_add(self, &weaks, 1));
    for (size_t i = 0; i < COUNT; i++) {
        struct cell *cell = cell_new(i);
        REQUIRE(mc_pin(self, cell) && mc_identity_hash(self, cell));
        REQUIRE(mc_finalizer_add(self, cell, never_runs, NULL));
        mc_store(self, &weaks[2 * i], mc_weak_create(self, cell));
        mc_store(self, &weaks[2 * i + 1], mc_ephemeron_create(self, cell, cell));
        REQUIRE(mc_finalizer_add(self, cell_new(0), never_runs, NULL)); /* this one is queued */
        if (i % 64 == 0)
            make_garbage(KIB);
    }
    mc_collect(self);
    size_t idle = bytes_touched_by(mc_safepoint), nursery = bytes_touched_by(mc_collect_nursery);
    cr_assert(seen.last[MC_EVENT_COLLECTION_END].as.collection.nursery);
    cr_assert_lt(nursery, idle + 3 * MIB, "%zu bytes, and %zu with no collection", nursery, idle);
    cr_assert_gt(bytes_touched_by(mc_collect), idle + 50 * MIB);
}
