/* Costs in mcheap that should not grow with what the heap already holds. */
#include "suites.h"

#define NURSERY_PAUSE EXAMPLE_DIR "bench/nursery-pause"
#define LARGE_HOLES EXAMPLE_DIR "bench/large-holes"

/* Each limit stands for "no growth", with room for the caches that a larger heap leaves colder. */
static const struct comparison {
    const char *row, *name;
    double limit;
    struct side {
        const char *program, *kind;
        size_t count;
    } light, heavy;
} comparisons[] = {
    {"pins",
     "A nursery collection: a million old objects, plain or pinned",
     1.25,
     {NURSERY_PAUSE, "plain", 1000000},
     {NURSERY_PAUSE, "pinned", 1000000}},
    {"finalizers",
     "A nursery collection: a million old objects, plain or with finalizers",
     1.25,
     {NURSERY_PAUSE, "plain", 1000000},
     {NURSERY_PAUSE, "finalized", 1000000}},
    {"some-holes",
     "A large allocation: 80 holes or 800",
     1.5,
     {LARGE_HOLES, NULL, 80},
     {LARGE_HOLES, NULL, 800}},
    {"many-holes",
     "A large allocation: 80 holes or 8,000",
     1.5,
     {LARGE_HOLES, NULL, 80},
     {LARGE_HOLES, NULL, 8000}},
};

static struct command command_for(const struct plan *plan, struct side side) {
    const char *count = text("%zu", side.count / (plan->quick ? 80 : 1));
    return side.kind ? (struct command){.words = {side.program, side.kind, count}}
                     : (struct command){.words = {side.program, count}};
}

static void compare(struct plan *plan, const struct comparison *comparison) {
    struct contender runs[] = {{command_for(plan, comparison->light), .figure = "time:"},
                               {command_for(plan, comparison->heavy), .figure = "time:"}};
    const struct samples *light = &runs[0].reported, *heavy = &runs[1].reported;
    const struct goal goals[] = {{text("%s, second / first", comparison->name), comparison->limit,
                                  median_ratio, heavy, .theirs = light},
                                 {0}};
    contest_run(plan, &(struct contest){comparison->row, runs, COUNT(runs), goals, 16});
    table_row(comparison->name,
              (struct estimate[]){exactly(samples_least(light)), exactly(samples_median(light)),
                                  exactly(samples_least(heavy)), exactly(samples_median(heavy)),
                                  goal_estimate(goals)});
}

void suite_scaling(struct plan *plan) {
    static const struct column columns[] = {{"case", "Cases", 0},
                                            {"first_least_us", "First, least us", 1},
                                            {"first_median_us", "First, median us", 1},
                                            {"second_least_us", "Second, least us", 1},
                                            {"second_median_us", "Second, median us", 1},
                                            {"median_ratio", "Second / first", 2},
                                            {0}};
    table_begin("scaling", "What a crowded heap costs", columns);
    for (size_t i = 0; i < COUNT(comparisons); i++)
        if (plan_row(plan, comparisons[i].row))
            compare(plan, &comparisons[i]);
}
