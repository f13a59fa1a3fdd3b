/* `gctap report` on long logs, which the shim writes afresh. */
#include "suites.h"

#include <err.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Returns the size in MiB. */
static double write_log(const char *path, size_t pauses) {
    struct stat log;
    if (stat(path, &log) != 0) {
        struct command logging = with_logging(empty_pauses("mcheap", pauses), path);
        command_run(&logging);
        if (stat(path, &log) != 0 || log_summarise(path).pauses != (long long)pauses)
            errx(EXIT_FAILURE, "gctap does not find %zu pauses in %s", pauses, path);
    }
    return (double)log.st_size / (1 << 20);
}

/* One reader on one log. */
struct reading {
    const char *name, *log;
    size_t pauses;
    double log_mib;
};

static struct reading reading_of(const struct plan *plan, const char *name, size_t pauses) {
    pauses /= plan->quick ? 100 : 1;
    const char *log = text("%zu.xml", pauses);
    return (struct reading){name, log, pauses, write_log(log, pauses)};
}

static struct command report_on(struct reading reading) {
    return (struct command){.words = {GCTAP, "report", reading.log}};
}

/* The second reading is the yardstick of the first. Their logs are removed. */
static void tabulate(const struct reading readings[2], const struct contender runs[2]) {
    for (size_t i = 0; i < 2; i++) {
        table_row(
            readings[i].name,
            (struct estimate[]){exactly((double)readings[i].pauses), exactly(readings[i].log_mib),
                                TIME_FIGURES(&runs[i].wall_ms),
                                i ? NO_FIGURE : median_ratio(&runs[0].wall_ms, &runs[1].wall_ms),
                                exactly(samples_median(&runs[i].peak_mib))});
        unlink(readings[i].log);
    }
}

static void against_xmllint(struct plan *plan) {
    const struct reading readings[] = {reading_of(plan, "gctap report", 100000),
                                       reading_of(plan, "xmllint --stream --noout", 100000)};
    struct contender runs[] = {
        {.command = report_on(readings[0])},
        {{.words = {"xmllint", "--stream", "--noout", readings[1].log}}, .task = 1}};
    const struct goal goals[] = {
        {text("reader: %zu pauses, time: report / xmllint", readings[0].pauses), 0.75, median_ratio,
         &runs[0].wall_ms, .theirs = &runs[1].wall_ms},
        {text("reader: %zu pauses, peak MiB", readings[0].pauses), 48, .ours = &runs[0].peak_mib},
        {0}};
    contest_run(plan, &(struct contest){"report and xmllint", runs, COUNT(runs), .goals = goals});
    tabulate(readings, runs);
}

static void ten_times_the_log(struct plan *plan) {
    const struct reading readings[] = {reading_of(plan, "gctap report", 250000),
                                       reading_of(plan, "gctap report", 25000)};
    struct contender runs[] = {{.command = report_on(readings[0])},
                               {report_on(readings[1]), .task = 1}};
    const struct goal goals[] = {{"reader: time: ten times the log / once", 11, median_ratio,
                                  &runs[0].wall_ms, .theirs = &runs[1].wall_ms},
                                 {0}};
    contest_run(plan, &(struct contest){"ten times the log", runs, COUNT(runs), .goals = goals});
    tabulate(readings, runs);
}

void suite_reader(struct plan *plan) {
    static const struct column columns[] = {{"reader", "Reader", 0},
                                            {"pauses", "Pauses", 0},
                                            {"log_mib", "Log MiB", 0},
                                            TIME_COLUMNS,
                                            {"median_ratio", "Over the next row", 2},
                                            {"peak_resident_mib", "Peak MiB", 1},
                                            {0}};
    table_begin("reader", "Reading a log", columns);
    if (plan_row(plan, "xmllint"))
        against_xmllint(plan);
    if (plan_row(plan, "tenfold"))
        ten_times_the_log(plan);
}
