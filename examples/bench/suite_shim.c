/* What the shim costs an mcheap program: logging, preloaded but off, and in memory. */
#include "suites.h"

#include <err.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void timed_row(const char *name, const struct samples *times, double us_each,
                      struct estimate ratio) {
    table_row(name, (struct estimate[]){exactly(us_each * samples_least(times)),
                                        exactly(us_each * samples_median(times)), ratio});
}

static size_t bytes_per_stanza(size_t count) {
    struct command logging = with_logging(empty_pauses("mcheap", count), LOG_FILE);
    struct stat log;
    command_run(&logging);
    if (stat(LOG_FILE, &log) != 0 || log_summarise(LOG_FILE).pauses != (long long)count)
        errx(EXIT_FAILURE, "the shim did not log every collection");
    unlink(LOG_FILE);
    return (size_t)log.st_size / count;
}

static void time_one_collection(struct plan *plan) {
    size_t count = plan->quick ? 1000 : 30000, bytes = bytes_per_stanza(count);
    struct command collecting = empty_pauses("mcheap", count);
    struct command writing = {.words = {EXAMPLE_DIR "bench/bare-write", LOG_FILE,
                                        text("%zu", bytes), text("%zu", count)}};
    struct contender runs[] = {{collecting, .figure = "collection:"},
                               {with_logging(collecting, LOG_FILE), .figure = "collection:"},
                               {writing, .task = 1, .figure = "write:"}};
    const struct goal goals[] = {{"shim: time added to a collection / a bare write", 3,
                                  median_ratio, &runs[1].reported, &runs[2].reported,
                                  .baseline = &runs[0].reported},
                                 {0}};
    contest_run(plan, &(struct contest){"one logged collection", runs, COUNT(runs), goals, 16});
    timed_row("An empty collection", &runs[0].reported, 1, NO_FIGURE);
    timed_row("The same, logged", &runs[1].reported, 1, NO_FIGURE);
    timed_row("A bare write of as many bytes; what logging adds, over it", &runs[2].reported, 1,
              goal_estimate(goals));
}

static void time_start_up(struct plan *plan) {
    struct command nothing = {.words = {"/bin/true"}};
    struct contender runs[] = {{.command = nothing},
                               {.command = command_with(nothing, PRELOAD_SHIM)}};
    const struct goal goals[] = {{"shim off: /bin/true, time: preloaded / plain", 1.25,
                                  median_ratio, &runs[1].wall_ms, .theirs = &runs[0].wall_ms},
                                 {0}};
    contest_run(plan, &(struct contest){"/bin/true", runs, COUNT(runs), goals, MOST_SAMPLES});
    timed_row("/bin/true", &runs[0].wall_ms, 1e3, NO_FIGURE);
    timed_row("The same, preloaded but off; over plain", &runs[1].wall_ms, 1e3,
              goal_estimate(goals));
}

static struct command binary_trees(int depth) {
    return (struct command){.words = {EXAMPLE_DIR "binary-trees-mcheap", text("%d", depth)}};
}

static double binary_trees_nodes(int depth) {
    double nodes = exp2(depth + 2) - 1 + exp2(depth + 1) - 1;
    for (int d = 4; d <= depth; d += 2)
        nodes += exp2(depth - d + 4) * (exp2(d + 1) - 1);
    return nodes;
}

static void count_whole_program(struct plan *plan) {
    int depth = plan->quick ? 12 : 18;
    const char *title = text("binary-trees %d", depth);
    struct command runs[] = {binary_trees(depth), with_logging(binary_trees(depth), LOG_FILE)};
    double counts[COUNT(runs)];
    for (size_t i = 0; i < COUNT(runs); i++) {
        progress("cachegrind", i, COUNT(runs));
        counts[i] = command_instructions(runs[i]);
    }
    progress("cachegrind", COUNT(runs), COUNT(runs));
    if (log_summarise(LOG_FILE).pauses == 0)
        errx(EXIT_FAILURE, "nothing was logged under cachegrind");
    unlink(LOG_FILE);
    without_and_with(text("Logging: %s, million instructions", title), counts[0] / 1e6,
                     counts[1] / 1e6);
    target(text("shim: %s, instructions: logged / plain", title), exactly(counts[1] / counts[0]),
           1.01);
}

/* Start-up cancels between the short run and the long one. Returns whole instructions added. */
static struct estimate count_while_off(const char *unit, struct command brief,
                                       struct command lengthy, double units_between) {
    progress(unit, 0, 4);
    double without = (command_instructions(lengthy) - command_instructions(brief)) / units_between;
    double with = (command_instructions(command_with(lengthy, PRELOAD_SHIM)) -
                   command_instructions(command_with(brief, PRELOAD_SHIM))) /
                  units_between;
    progress(unit, 4, 4);
    without_and_with(text("Off: instructions for %s", unit), without, with);
    return exactly(round(with - without) + 0.0); /* never -0 */
}

static void measure_while_off(struct plan *plan) {
    size_t count = plan->quick ? 200 : 2000;
    int depth = plan->quick ? 8 : 14;
    target("shim off: instructions added to an allocation",
           count_while_off("an mcheap allocation", binary_trees(4), binary_trees(depth),
                           binary_trees_nodes(depth) - binary_trees_nodes(4)),
           0);
    target("shim off: instructions added to a collection",
           count_while_off("an mcheap collection", empty_pauses("mcheap", count),
                           empty_pauses("mcheap", 2 * count), (double)count),
           0);
}

static void measure_memory(struct plan *plan) {
    size_t count = plan->quick ? 10000 : 10000000;
    struct command plain = empty_pauses("mcheap", 10000);
    struct command logging = with_logging(empty_pauses("mcheap", count), "/dev/null");
    const char *title = text("%zu collections", count);
    progress(title, 0, 1);
    double without_kib = outcome_figure(command_run(&plain), "resident:");
    struct outcome logged = command_run(&logging);
    progress(title, 1, 1);
    double with_kib = outcome_figure(logged, "resident:");
    without_and_with("Logging: resident KiB with one heap", without_kib, with_kib);
    target("shim: resident KiB added for one heap", exactly(with_kib - without_kib), 1024);
    target(text("shim: resident KiB gained over %s", title),
           exactly(outcome_figure(logged, "growth:")), 0);
}

void suite_shim_time(struct plan *plan) {
    static const struct column columns[] = {{"figure", "Figure", 0},
                                            {"least_us", "Least us", 2},
                                            {"median_us", "Median us", 2},
                                            {"ratio", "Median ratio", 2},
                                            {0}};
    table_begin("shim-time", "The shim's time in an mcheap program", columns);
    if (plan_row(plan, "collection"))
        time_one_collection(plan);
    if (plan_row(plan, "start-up"))
        time_start_up(plan);
}

static void begin_counts(void) {
    table_begin("shim", "The shim in an mcheap program", without_and_with_columns);
}

void suite_shim_instructions(struct plan *plan) {
    begin_counts();
    if (plan_row(plan, "logging"))
        count_whole_program(plan);
    if (plan_row(plan, "off"))
        measure_while_off(plan);
}

void suite_shim_memory(struct plan *plan) {
    begin_counts();
    if (plan_row(plan, "resident"))
        measure_memory(plan);
}
