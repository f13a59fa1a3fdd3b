/* When libgc's own sums are believed, with made-up words in place of its data. */
#include "sources/libgc/live.h"

#include <criterion/criterion.h>

enum { SUMS = 21, DECOY = 7, OCCUPIED = 1 << 30 };

static uintptr_t words[LIVE_WORDS];
static uint64_t truly_live, walks;

static void walk(void (*visit)(void *object, size_t bytes, void *data), void *data) {
    walks++;
    visit(NULL, truly_live, data);
}

static struct live_counter counter = {.walk = walk, .words = words};

static void put_sum(size_t pair, uint64_t bytes) {
    words[pair] = bytes / 3;
    words[pair + 1] = bytes - bytes / 3;
}

/* Whether the count is right, when libgc's sums are `sum`. */
static bool counts(uint64_t live, uint64_t sum) {
    truly_live = live;
    put_sum(SUMS, sum);
    return live_count(&counter, OCCUPIED) == live;
}

Test(libgc_live, the_sums_take_over_and_are_checked_ever_less_often) {
    for (uint64_t live = 100000; live < 105000; live++)
        cr_assert(counts(live, live));
    cr_expect(walks >= 8 && walks <= 10, "%lu", (unsigned long)walks);
}

Test(libgc_live, sums_that_are_never_right_are_never_used) {
    for (uint64_t live = 100000; live < 100100; live++)
        cr_assert(counts(live, live + live / 500));
}

Test(libgc_live, one_match_is_not_enough) {
    cr_assert(counts(100000, 100000));
    cr_expect(counts(200000, 100000));
}

Test(libgc_live, sums_that_go_wrong_are_dropped_at_the_next_check) {
    cr_assert(counts(100000, 100000) && counts(200000, 200000));
    for (int i = 0; walks == 2; i++) {
        cr_assert_lt(i, 100);
        counts(300000, 250000);
    }
    for (int i = 0; i < 100; i++)
        cr_assert(counts(300000, 250000));
}

Test(libgc_live, impossible_sums_are_dropped_at_once) {
    for (int i = 0; i < 2; i++) {
        cr_assert(counts(100000, 100000) && counts(200000, 200000));
        cr_expect(counts(300000, i ? OCCUPIED + 1 : 0));
    }
}

Test(libgc_live, words_that_match_for_a_while_cost_no_walk_and_mislead_nobody) {
    for (uint64_t live = 100000; live < 100010; live++) {
        put_sum(DECOY, live);
        cr_assert(counts(live, live));
    }
    cr_expect_eq(walks, 2);
    for (uint64_t live = 50000; live < 50010; live++)
        cr_assert(counts(live, live));
    cr_expect_eq(walks, 3);
}
