#include "random.h"
#include "records/sums.h"

#include <criterion/criterion.h>

static struct sums sums = {.below_ns = INT64_MAX};

static bool add(const char *reason, uint64_t ns) {
    struct pause pause;
    pause_start(&pause, trigger_of(CAUSE_CALL, reason), 0);
    pause.end_ns = ns;
    cr_assert(sums_would_take(&sums, &pause));
    return sums_add(&sums, &pause);
}

Test(sums, each_duration_falls_in_a_bin_that_is_at_most_a_quarter_wide) {
    uint64_t state = 1;
    for (int i = 0; i < 5000; i++) {
        uint64_t ns = random_next(&state) >> (1 + random_below(&state, 63));
        sums.count = 0;
        cr_assert(add(NULL, ns));
        size_t bin = 0;
        while (sums.items->bins[bin] == 0)
            bin++;
        uint64_t from = sums_bin_start_ns(bin), below = sums_bin_start_ns(bin + 1);
        cr_assert(from <= ns && ns < below && below - from <= from / 4 + 1, "%lu", ns);
    }
}

Test(sums, a_pause_for_which_there_is_no_sum_is_refused_and_not_mixed_in) {
    static const char reasons[SUMS_MAX + 1];
    for (size_t i = 0; i < SUMS_MAX; i++)
        cr_assert(add(reasons + i, 5));
    cr_expect_not(add(reasons + SUMS_MAX, 5));
    cr_expect(add(reasons, 7));
    cr_expect_eq(sums.items->total_ns, 12);
}
