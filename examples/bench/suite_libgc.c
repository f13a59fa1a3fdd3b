/* What the shim costs programs that use libgc. */
#include "suites.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define INPUT(name) (SOURCE_DIR "/examples/programs/" name)

enum { PLAIN, BLOCKS, EXACT, SUMMED, PRINT_STATS, WAYS };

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
                                            "gctap, GCTAP_MIN_PAUSE=1ms",
                                            "GC_PRINT_STATS to a file"};
    /* Many brief runs, since the machine's speed changes less within a brief round. */
    struct command collecting = empty_pauses("libgc", plan->quick ? 100 : 2000);
    struct contender runs[WAYS] = {0};
    enter(runs, collecting);
    runs[SUMMED].command = command_with(runs[EXACT].command, "GCTAP_MIN_PAUSE=1ms");
    runs[PRINT_STATS].command =
        command_with(command_with(collecting, "GC_PRINT_STATS=1"), "GC_LOG_FILE=" LOG_FILE);
    for (size_t way = 0; way < WAYS; way++)
        runs[way].figure = "collection:";
    const struct samples *plain = &runs[PLAIN].reported, *yardstick = &runs[PRINT_STATS].reported;
    const struct goal goals[] = {
        {"libgc: time added to a collection: gctap / GC_PRINT_STATS", 0.50, median_ratio,
         &runs[EXACT].reported, yardstick, plain, plain},
        {"libgc: time added to a summed collection: gctap / GC_PRINT_STATS", 0.15, median_ratio,
         &runs[SUMMED].reported, yardstick, plain, plain},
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

/* All of the shim's own time in a libgc program is spent under libgc's lock. A walk would make this
 * ratio 10; the allowance is for colder caches. */
static void time_lock(struct plan *plan) {
    static const struct column columns[] = {
        {"objects", "Live objects", 0}, {"own_ms", "Own time in 12 collections, ms", 2}, {0}};
    struct contender runs[2] = {0};
    for (size_t i = 0, count = plan->quick ? 2000 : 1000000; i < COUNT(runs); i++, count *= 10) {
        struct command keeping = {.words = {EXAMPLE_DIR "bench/libgc-keeper", text("%zu", count)}};
        runs[i] = (struct contender){with_logging(keeping, LOG_FILE), .reads_log = true};
    }
    const struct goal goals[] = {{"libgc: time under its lock: ten times the objects / once", 1.25,
                                  least_ratio, &runs[1].gctap_ms, .theirs = &runs[0].gctap_ms},
                                 {0}};
    contest_run(plan, &(struct contest){"libgc's lock", runs, COUNT(runs), .goals = goals});
    table_begin("libgc-lock", "The time for which the shim holds libgc's lock", columns);
    for (size_t i = 0; i < COUNT(runs); i++)
        table_row(runs[i].command.words[1],
                  (struct estimate[]){exactly(samples_least(&runs[i].gctap_ms))});
}

static void time_search(struct plan *plan) {
    struct command logging =
        with_logging((struct command){.words = {EXAMPLE_DIR "bench/many-symbols"}}, LOG_FILE);
    struct contender runs[] = {{.command = command_with(logging, "GCTAP_SOURCES=mcheap")},
                               {.command = command_with(logging, "GCTAP_SOURCES=libgc")}};
    const struct goal goals[] = {{"libgc: ms added to the start of a program with 100,000 symbols",
                                  1, .ours = &runs[1].wall_ms, .baseline = &runs[0].wall_ms},
                                 {0}};
    contest_run(plan, &(struct contest){"the search for libgc", runs, COUNT(runs), goals, 64});
}

void suite_libgc_collection(struct plan *plan) {
    if (plan_row(plan, "empty"))
        time_one_collection(plan);
    if (plan_row(plan, "lock"))
        time_lock(plan);
    if (plan_row(plan, "search"))
        time_search(plan);
}

/* What the log's next collection left, or -1. That is the first reading in its `gc` element. */
static double next_live_bytes(FILE *log) {
    bool in_collection = false;
    for (char line[1024]; fgets(line, sizeof line, log);) {
        in_collection |= strstr(line, "<gc ") != NULL;
        const char *free = strstr(line, "freebytes=\""), *total = strstr(line, "totalbytes=\"");
        if (in_collection && free && total)
            return strtod(strchr(total, '"') + 1, NULL) - strtod(strchr(free, '"') + 1, NULL);
    }
    return -1;
}

/* The greatest difference in one run between the log's live bytes and the walk's, in percent. */
static double worst_live_error(struct command command) {
    command = command_with(command, "GCTAP_LOG=" LOG_FILE);
    command = command_with(command, PRELOAD_SHIM ":" EXAMPLE_DIR "bench/libwitness.so");
    command_run(&command);
    FILE *log = fopen(LOG_FILE, "re"), *walks = fopen("walks", "re");
    if (!log || !walks)
        errx(EXIT_FAILURE, "%s left no log or no walks", command.words[0]);
    double worst = NAN;
    for (char line[32]; fgets(line, sizeof line, walks);) {
        double walked = strtod(line, NULL);
        worst = fmax(worst, 100 * fabs(next_live_bytes(log) - walked) / fmax(walked, 1));
    }
    fclose(log);
    fclose(walks);
    unlink(LOG_FILE);
    unlink("walks");
    return worst;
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
    target(text("libgc: %s, live bytes against the walk, worst %%", name),
           exactly(worst_live_error(runs[PLAIN].command)), 0.1);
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
