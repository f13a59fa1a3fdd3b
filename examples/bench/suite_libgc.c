/* What the shim costs programs that use libgc. */
#include "suites.h"

#define INPUT(name) (SOURCE_DIR "/examples/programs/" name)

enum { PLAIN, BLOCKS, EXACT, PRINT_STATS, WAYS };

static const struct command programs[] = {
    {.words = {"guile", "--no-auto-compile", INPUT("churn.scm")}},
    {.words = {"ecl", "--norc", "--load", INPUT("churn.lisp")}},
    {{"GC_INITIAL_HEAP_SIZE=1M"},
     {"nix-instantiate", "--eval", "--store", "dummy://", INPUT("churn.nix")}},
    {.words = {"w3m", "-dump", "tables.html"}},
};

static void enter(struct contender *runs, struct command command) {
    runs[PLAIN].command = command;
    runs[EXACT].command = with_logging(command, LOG_FILE);
    runs[BLOCKS].command = command_with(runs[EXACT].command, "GCTAP_LIVE=blocks");
    runs[EXACT].reads_log = runs[BLOCKS].reads_log = true;
}

static void time_one_collection(struct plan *plan) {
    static const struct column columns[] = {{"logging", "Logging", 0},
                                            {"least_us", "Least us", 2},
                                            {"collection_us", "Median us", 2},
                                            {"added_us", "Added us", 2},
                                            {"added_ratio", "Added / GC_PRINT_STATS", 2},
                                            {0}};
    static const char *const names[WAYS] = {"None", "gctap, GCTAP_LIVE=blocks", "gctap",
                                            "GC_PRINT_STATS to a file"};
    /* Many brief runs, since the machine's speed changes less within a brief round. */
    struct command collecting = empty_pauses("libgc", plan->quick ? 100 : 2000);
    struct contender runs[WAYS] = {0};
    enter(runs, collecting);
    runs[PRINT_STATS].command =
        command_with(command_with(collecting, "GC_PRINT_STATS=1"), "GC_LOG_FILE=" LOG_FILE);
    for (size_t way = 0; way < WAYS; way++)
        runs[way].figure = "collection:";
    const struct samples *plain = &runs[PLAIN].reported, *yardstick = &runs[PRINT_STATS].reported;
    const struct goal goals[] = {{"libgc: time added to a collection: gctap / GC_PRINT_STATS", 0.50,
                                  median_ratio, &runs[EXACT].reported, yardstick, plain, plain},
                                 {0}};
    contest_run(plan, &(struct contest){"one libgc collection", runs, WAYS, goals, 32});

    struct samples yardstick_added = samples_less(yardstick, plain);
    table_begin("libgc-collection", "An empty libgc collection", columns);
    for (size_t way = 0; way < WAYS; way++) {
        const struct samples *times = &runs[way].reported;
        struct samples added = samples_less(times, plain);
        table_row(names[way],
                  (struct estimate[]){exactly(samples_least(times)), exactly(samples_median(times)),
                                      median_of(&added), median_ratio(&added, &yardstick_added)});
    }
}

void suite_libgc_collection(struct plan *plan) {
    if (plan_row(plan, "empty"))
        time_one_collection(plan);
}

/* The cost is too small to see in a ratio of two runs, so the shim's own clock is judged. */
static void time_program(struct plan *plan, struct command command) {
    const char *name = command.words[0];
    struct contender runs[WAYS] = {0};
    /* These programs keep files in the user's home. */
    enter(runs, command_with(command, text("HOME=%s", scratch_folder())));
    runs[BLOCKS].most_rounds = FEW_ROUNDS;
    const struct goal goals[] = {{text("libgc: %s, own time %%, with exact live bytes", name), 0.7,
                                  .ours = &runs[EXACT].own_percent},
                                 {0}};
    contest_run(plan, &(struct contest){name, runs, WAYS, .goals = goals});
    const struct samples *plain = &runs[PLAIN].wall_ms;
    table_row(name, (struct estimate[]){
                        TIME_FIGURES(plain), median_ratio(&runs[BLOCKS].wall_ms, plain),
                        median_ratio(&runs[EXACT].wall_ms, plain),
                        exactly(samples_median(&runs[BLOCKS].own_percent)), goal_estimate(goals)});
}

void suite_libgc_programs(struct plan *plan) {
    static const struct column columns[] = {{"program", "Program", 0},
                                            TIME_COLUMNS,
                                            {"blocks_ratio", NULL, 2},
                                            {"exact_ratio", "Logged / plain", 2},
                                            {"blocks_own_percent", "Own time %, blocks", 2},
                                            {"exact_own_percent", "Own time %, exact", 2},
                                            {0}};
    if (!plan->surveying)
        command_run(
            &(struct command){.words = {"sh", "-c", "sh \"$0\" >tables.html", INPUT("tables.sh")}});
    table_begin("libgc-programs", "Real libgc programs", columns);
    for (size_t i = 0; i < COUNT(programs); i++)
        if (plan_row(plan, programs[i].words[0]))
            time_program(plan, programs[i]);
}
