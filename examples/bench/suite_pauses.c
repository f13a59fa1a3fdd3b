/* One full collection of a large tree, as the program itself times it. */
#include "suites.h"

struct tree {
    const char *allocator;
    int mib;
};

/* Judges the first tree's pause over the second's. */
static void compare(struct plan *plan, const char *order, const struct tree trees[2],
                    const char *ratio, double limit) {
    static const struct column columns[] = {{"tree", "Collector and tree", 0},
                                            {"live_mib", "Live MiB", 0},
                                            {"least_ms", "Least ms", 1},
                                            {"pause_ms", "Median ms", 1},
                                            {"spread_percent", NULL, 0},
                                            {"rounds", "Rounds", 0},
                                            {"median_ratio", "Over the next row", 2},
                                            {0}};
    struct contender runs[2] = {0};
    int mib[2];
    for (int i = 0; i < 2; i++) {
        mib[i] = trees[i].mib / (plan->quick ? 32 : 1);
        runs[i].command =
            (struct command){.words = {text(EXAMPLE_DIR "full-pause-%s", trees[i].allocator), order,
                                       text("%d", mib[i])}};
        runs[i].task = mib[i] != mib[0];
        runs[i].figure = "pause:";
    }
    const char *title = text("full pause, %s tree", order);
    const struct goal goals[] = {{text("%s: %s", title, ratio), limit, median_ratio,
                                  &runs[0].reported, .theirs = &runs[1].reported},
                                 {0}};
    contest_run(plan, &(struct contest){title, runs, COUNT(runs), .goals = goals});
    table_begin("full-pause", "A full pause", columns);
    for (size_t i = 0; i < 2; i++)
        table_row(text("%s, %s", trees[i].allocator, order),
                  (struct estimate[]){exactly(mib[i]), TIME_FIGURES(&runs[i].reported),
                                      i ? NO_FIGURE : goal_estimate(goals)});
}

void suite_pause_random(struct plan *plan) {
    static const struct tree trees[] = {{"mcheap", 256}, {"libgc", 256}};
    if (plan_row(plan, "random"))
        compare(plan, "random", trees, "mcheap / libgc", 0.60);
}

void suite_pause_growth(struct plan *plan) {
    static const struct tree trees[] = {{"mcheap", 320}, {"mcheap", 32}};
    static const char *const orders[] = {"ordered", "mirrored"};
    for (size_t i = 0; i < COUNT(orders); i++)
        if (plan_row(plan, orders[i]))
            compare(plan, orders[i], trees, "ten times the size / once", 12);
}
