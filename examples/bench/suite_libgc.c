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

static void time_one_collection(const struct plan *plan) {
    static const struct column columns[] = {
        {"logging", "Logging", 0}, {"collection_us", "us", 2}, {"added_us", "Added us", 2}, {0}};
    static const char *const names[WAYS] = {"None", "gctap, GCTAP_LIVE=blocks", "gctap",
                                            "GC_PRINT_STATS to a file"};
    struct command collecting = empty_pauses("libgc", plan->quick ? 100 : 5000);
    struct contender runs[WAYS] = {0};
    enter(runs, collecting);
    runs[PRINT_STATS].command =
        command_with(command_with(collecting, "GC_PRINT_STATS=1"), "GC_LOG_FILE=" LOG_FILE);
    for (size_t way = 0; way < WAYS; way++)
        runs[way].figure = "collection:";
    contest_run("one libgc collection", runs, WAYS, 5 * plan->runs);

    double added_us[WAYS];
    table_begin("libgc-collection", "An empty libgc collection", columns);
    for (size_t way = 0; way < WAYS; way++) {
        added_us[way] = samples_difference(&runs[way].reported, &runs[PLAIN].reported);
        table_row(names[way], (double[]){samples_median(&runs[way].reported), added_us[way]});
    }
    table_end();
    /* Where noise leaves the yardstick at or below zero, there is no ratio to give. */
    target("libgc: time added to a collection: gctap / GC_PRINT_STATS",
           added_us[PRINT_STATS] > 0 ? added_us[EXACT] / added_us[PRINT_STATS] : NAN, 0.60);
}

/* Both times are from one run, so this figure stands where noise drowns the ratios. */
static double own_percent(const struct contender *logged) {
    return 100 * samples_ratio(&logged->gctap_ms, &logged->wall_ms);
}

static void time_program(const struct plan *plan, struct command command) {
    const char *name = command.words[0];
    struct contender runs[WAYS] = {0};
    /* These programs keep files in the user's home. */
    enter(runs, command_with(command, text("HOME=%s", scratch_folder())));
    contest_run(name, runs, WAYS, plan->quick ? 1 : 2 * plan->runs);
    double blocks = samples_ratio(&runs[BLOCKS].wall_ms, &runs[PLAIN].wall_ms);
    double exact = samples_ratio(&runs[EXACT].wall_ms, &runs[PLAIN].wall_ms);
    table_row(name, (double[]){samples_median(&runs[PLAIN].wall_ms),
                               100 * samples_spread(&runs[PLAIN].wall_ms), blocks, exact,
                               own_percent(&runs[BLOCKS]), own_percent(&runs[EXACT])});
    target(text("libgc: %s, time: GCTAP_LIVE=blocks / plain", name), blocks, 1.02);
    target(text("libgc: %s, time: exact / plain", name), exact, 1.10);
}

void suite_libgc(const struct plan *plan) {
    static const struct column columns[] = {{"program", "Program", 0},
                                            {"median_ms", "Median ms", 0},
                                            {"spread_percent", "Spread %", 0},
                                            {"blocks_ratio", "Blocks / plain", 3},
                                            {"exact_ratio", "Exact / plain", 3},
                                            {"blocks_own_percent", "Own time %, blocks", 1},
                                            {"exact_own_percent", "Own time %, exact", 1},
                                            {0}};
    time_one_collection(plan);
    command_run(
        &(struct command){.words = {"sh", "-c", "sh \"$0\" >tables.html", INPUT("tables.sh")}});
    table_begin("libgc-programs", "Real libgc programs", columns);
    for (size_t i = 0; i < COUNT(programs); i++)
        time_program(plan, programs[i]);
    table_end();
}
