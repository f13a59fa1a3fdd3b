/* Large objects that come and go. */
#include "fixture.h"
#include "random.h"

#include <sys/mman.h>
#include <unistd.h>

HEAP_SUITE(holes);

enum { MOST_OBJECTS = 4096 };
static char *objects[MOST_OBJECTS];

static size_t free_bytes(size_t max_bytes) {
    size_t taken = 0, page = (size_t)sysconf(_SC_PAGESIZE);
    for (size_t i = 0; i < MOST_OBJECTS; i++)
        taken += objects[i] ? (mc_length(objects[i]) / page + 1) * page : 0;
    return max_bytes - taken;
}

static int by_address(const void *left, const void *right) {
    uintptr_t a = *(const uintptr_t *)left, b = *(const uintptr_t *)right;
    return (a > b) - (a < b);
}

/* Keeps just enough objects that no hole between them is `bytes` wide. */
static void leave_holes_under(size_t bytes) {
    qsort(objects, MOST_OBJECTS, sizeof *objects, by_address);
    const char *kept_end = NULL;
    for (size_t i = 0; i + 1 < MOST_OBJECTS; i++) {
        if (kept_end && (size_t)(objects[i + 1] - kept_end) < bytes)
            objects[i] = NULL;
        else if (objects[i])
            kept_end = objects[i] + mc_length(objects[i]);
    }
}

/* The worst that a program can do: each round fills the heap, and leaves only holes that are too
 * narrow for the next. */
Test(holes, whatever_fits_the_budget_is_served) {
    for (size_t factor = 2; factor <= 8; factor *= 2) {
        const size_t max_bytes = 256 * MIB;
        OPEN(.max_bytes = max_bytes);
        memset(objects, 0, sizeof objects);
        cr_assert(mc_global_add(self, objects, MOST_OBJECTS));
        for (size_t bytes = 2 * MC_LARGE_BYTES; bytes < max_bytes; bytes *= factor) {
            for (size_t i = 0, count = free_bytes(max_bytes) / bytes; i < count; i++)
                REQUIRE(!objects[i] && (objects[i] = mc_alloc_bytes(self, bytes - KIB)));
            leave_holes_under(bytes * factor);
            qsort(objects, MOST_OBJECTS, sizeof *objects, by_address);
        }
    }
}

Test(holes, objects_of_any_size_come_zeroed_and_never_overlap) {
    enum { LIVE = 100 };
    uint64_t random = 1;
    OPEN(.max_bytes = LIVE * 520 * KIB, .verify = true);
    cr_assert(mc_global_add(self, objects, LIVE));
    for (int step = 0; step < 3000; step++) {
        size_t index = random_below(&random, LIVE);
        for (size_t at = 0; objects[index] && at < mc_length(objects[index]); at += 32 * KIB)
            REQUIRE(objects[index][at] == (char)(index + 1));
        objects[index] = NULL;
        size_t bytes = MC_LARGE_BYTES + random_below(&random, 448 * KIB);
        REQUIRE((objects[index] = mc_alloc_bytes(self, bytes)));
        for (size_t at = 0; at < bytes; at += 32 * KIB) {
            REQUIRE(objects[index][at] == 0);
            objects[index][at] = (char)(index + 1);
        }
    }
}

Test(holes, the_one_hole_that_fits_is_found_among_many) {
    OPEN(.min_bytes = 512 * MIB);
    cr_assert(mc_global_add(self, objects, MOST_OBJECTS));
    for (size_t i = 0; i < MOST_OBJECTS; i++)
        REQUIRE((objects[i] = mc_alloc_bytes(self, i == 3000 ? MIB : MC_LARGE_BYTES)));
    const char *wide = objects[3000];
    for (size_t i = 0; i < MOST_OBJECTS; i += 2)
        objects[i] = NULL;
    mc_collect(self);
    cr_assert_eq(mc_alloc_bytes(self, MIB), wide);
}

/* Pins can leave far more gaps than the heap's size. The farthest are made unreadable here. */
Test(holes, a_large_request_reads_no_gap_beyond_the_heaps_size) {
    enum { PINS = 1024 };
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    void *pins[PINS];
    OPEN(.min_bytes = 4 * MIB, .mode = MC_MODE_FULL);
    cr_assert(mc_global_add(self, objects, PINS));
    for (size_t i = 0; i < PINS; i++) {
        REQUIRE((objects[i] = mc_alloc_bytes(self, 48 * KIB)));
        REQUIRE((pins[i] = mc_alloc_bytes(self, 8 * KIB)) && mc_pin(self, pins[i]));
    }
    cr_assert(mc_global_remove(self, objects));
    mc_collect(self);
    cr_assert_lt(seen.heap_bytes, 20 * MIB);

    char *far = (char *)((uintptr_t)pins[PINS - 8] / page * page);
    size_t bytes = (size_t)((char *)pins[PINS - 1] - far);
    cr_assert_eq(mprotect(far, bytes, PROT_NONE), 0);
    REQUIRE(mc_alloc_bytes(self, 2 * MIB));
    cr_assert_eq(mprotect(far, bytes, PROT_READ | PROT_WRITE), 0);
}
