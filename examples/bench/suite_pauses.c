/* One full collection of a large tree, as the program itself times it. */
#include "suites.h"

enum { RANDOM_MCHEAP, RANDOM_LIBGC, ORDERED, ORDERED_TENFOLD, MIRRORED, MIRRORED_TENFOLD, CASES };

static const struct {
    const char *allocator, *order;
    int mib, quick_mib, task;
} cases[CASES] = {
    [RANDOM_MCHEAP] = {"mcheap", "random", 256, 4, 0},
    [RANDOM_LIBGC] = {"libgc", "random", 256, 4, 0},
    [ORDERED] = {"mcheap", "ordered", 32, 1, 1},
    [ORDERED_TENFOLD] = {"mcheap", "ordered", 320, 10, 2},
    [MIRRORED] = {"mcheap", "mirrored", 32, 1, 3},
    [MIRRORED_TENFOLD] = {"mcheap", "mirrored", 320, 10, 4},
};

void suite_pauses(const struct plan *plan) {
    static const struct column columns[] = {{"tree", "Collector and tree", 0},
                                            {"live_mib", "Live MiB", 0},
                                            {"pause_ms", "Pause ms", 1},
                                            {"spread_percent", "Spread %", 0},
                                            {0}};
    struct contender runs[CASES] = {0};
    int mib[CASES];
    for (size_t i = 0; i < CASES; i++) {
        mib[i] = plan->quick ? cases[i].quick_mib : cases[i].mib;
        runs[i].command =
            (struct command){.words = {text(EXAMPLE_DIR "full-pause-%s", cases[i].allocator),
                                       cases[i].order, text("%d", mib[i])}};
        runs[i].task = cases[i].task;
        runs[i].figure = "pause:";
    }
    contest_run("full-pause", runs, CASES, plan->runs);

    table_begin("full-pause", "A full pause", columns);
    for (size_t i = 0; i < CASES; i++)
        table_row(text("%s, %s", cases[i].allocator, cases[i].order),
                  (double[]){mib[i], samples_median(&runs[i].reported),
                             100 * samples_spread(&runs[i].reported)});
    table_end();

    target("full pause, random tree: mcheap / libgc",
           samples_ratio(&runs[RANDOM_MCHEAP].reported, &runs[RANDOM_LIBGC].reported), 0.60);
    target("full pause, ordered tree: ten times the size / once",
           samples_ratio(&runs[ORDERED_TENFOLD].reported, &runs[ORDERED].reported), 12);
    target("full pause, mirrored tree: ten times the size / once",
           samples_ratio(&runs[MIRRORED_TENFOLD].reported, &runs[MIRRORED].reported), 12);
}
