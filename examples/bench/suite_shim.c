/* What the shim costs an mcheap program: logging, preloaded but off, and in memory. */
#include "suites.h"

#include <err.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void row(const char *name, double without, double with) {
    table_row(name, (double[]){without, with});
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

static void time_one_collection(const struct plan *plan) {
    size_t count = plan->quick ? 1000 : 30000, bytes = bytes_per_stanza(count);
    struct command collecting = empty_pauses("mcheap", count);
    struct command writing = {.words = {EXAMPLE_DIR "bench/bare-write", LOG_FILE,
                                        text("%zu", bytes), text("%zu", count)}};
    struct contender runs[] = {{collecting, .figure = "collection:"},
                               {with_logging(collecting, LOG_FILE), .figure = "collection:"},
                               {writing, .task = 1, .figure = "write:"}};
    contest_run("one logged collection", runs, COUNT(runs), 5 * plan->runs);
    double write_us = samples_median(&runs[2].reported);
    row("Logging: an empty collection, us", samples_median(&runs[0].reported),
        samples_median(&runs[1].reported));
    row(text("A bare write of its %zu bytes, us", bytes), write_us, NAN);
    target("shim: time added to a collection / a bare write",
           samples_difference(&runs[1].reported, &runs[0].reported) / write_us, 3);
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

static void time_whole_program(const struct plan *plan) {
    int depth = plan->quick ? 12 : 18;
    const char *title = text("binary-trees %d", depth);
    struct contender runs[] = {
        {.command = binary_trees(depth)},
        {.command = with_logging(binary_trees(depth), LOG_FILE), .reads_log = true}};
    contest_run(title, runs, COUNT(runs), 2 * plan->runs);
    row(text("Logging: %s, ms", title), samples_median(&runs[0].wall_ms),
        samples_median(&runs[1].wall_ms));

    double counts[COUNT(runs)];
    for (size_t i = 0; i < COUNT(runs); i++) {
        progress("callgrind", i, COUNT(runs));
        counts[i] = command_instructions(runs[i].command);
    }
    progress("callgrind", COUNT(runs), COUNT(runs));
    if (log_summarise(LOG_FILE).pauses == 0)
        errx(EXIT_FAILURE, "nothing was logged under callgrind");
    unlink(LOG_FILE);
    row(text("Logging: %s, million instructions", title), counts[0] / 1e6, counts[1] / 1e6);
    target(text("shim: %s, instructions: logged / plain", title), counts[1] / counts[0], 1.01);
}

/* Start-up cancels between the short run and the long one. Returns whole instructions added. */
static double count_while_off(const char *unit, struct command brief, struct command lengthy,
                              double units_between) {
    progress(unit, 0, 4);
    double without = (command_instructions(lengthy) - command_instructions(brief)) / units_between;
    double with = (command_instructions(command_with(lengthy, PRELOAD_SHIM)) -
                   command_instructions(command_with(brief, PRELOAD_SHIM))) /
                  units_between;
    progress(unit, 4, 4);
    row(text("Off: instructions for %s", unit), without, with);
    return round(with - without) + 0.0; /* never -0 */
}

static void measure_while_off(const struct plan *plan) {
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

    struct command nothing = {.words = {"/bin/true"}};
    struct contender runs[] = {{.command = nothing},
                               {.command = command_with(nothing, PRELOAD_SHIM)}};
    contest_run("/bin/true", runs, COUNT(runs), plan->quick ? 10 : MOST_SAMPLES);
    row("Off: /bin/true, us", 1e3 * samples_median(&runs[0].wall_ms),
        1e3 * samples_median(&runs[1].wall_ms));
    target("shim off: /bin/true, time: preloaded / plain",
           samples_ratio(&runs[1].wall_ms, &runs[0].wall_ms), 1.25);
}

static void measure_memory(const struct plan *plan) {
    size_t count = plan->quick ? 10000 : 10000000;
    struct command plain = empty_pauses("mcheap", 10000);
    struct command logging = with_logging(empty_pauses("mcheap", count), "/dev/null");
    const char *title = text("%zu collections", count);
    progress(title, 0, 1);
    double without_kib = outcome_figure(command_run(&plain), "resident:");
    struct outcome logged = command_run(&logging);
    progress(title, 1, 1);
    double with_kib = outcome_figure(logged, "resident:");
    row("Logging: resident KiB with one heap", without_kib, with_kib);
    target("shim: resident KiB added for one heap", with_kib - without_kib, 1024);
    target(text("shim: resident KiB gained over %s", title), outcome_figure(logged, "growth:"), 0);
}

void suite_shim(const struct plan *plan) {
    static const struct column columns[] = {
        {"figure", "Figure", 0}, {"without", "Without", 2}, {"with", "With the shim", 2}, {0}};
    table_begin("shim", "The shim in an mcheap program", columns);
    time_one_collection(plan);
    time_whole_program(plan);
    measure_memory(plan);
    measure_while_off(plan);
    table_end();
}
