/* `gctap report` on long logs, which the shim writes afresh. */
#include "suites.h"

#include <err.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { REPORT, XMLLINT, SHORT_REPORT, TENFOLD_REPORT, CASES };

static const size_t case_pauses[CASES] = {100000, 100000, 25000, 250000};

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

void suite_reader(const struct plan *plan) {
    static const struct column columns[] = {{"reader", "Reader", 0},
                                            {"pauses", "Pauses", 0},
                                            {"log_mib", "Log MiB", 0},
                                            {"median_ms", "Median ms", 0},
                                            {"spread_percent", "Spread %", 0},
                                            {"peak_resident_mib", "Peak MiB", 1},
                                            {0}};
    struct contender runs[CASES] = {0};
    const char *logs[CASES];
    size_t pauses[CASES];
    double log_mib[CASES];
    for (size_t i = 0; i < CASES; i++) {
        progress("writing logs", i, CASES);
        pauses[i] = case_pauses[i] / (plan->quick ? 100 : 1);
        logs[i] = text("%zu.xml", pauses[i]);
        log_mib[i] = write_log(logs[i], pauses[i]);
        runs[i].task = (int)i;
        runs[i].command =
            i == XMLLINT ? (struct command){.words = {"xmllint", "--stream", "--noout", logs[i]}}
                         : (struct command){.words = {GCTAP, "report", logs[i]}};
    }
    contest_run("reading logs", runs, CASES, plan->runs);

    table_begin("reader", "Reading a log", columns);
    for (size_t i = 0; i < CASES; i++) {
        table_row(i == XMLLINT ? "xmllint --stream --noout" : "gctap report",
                  (double[]){(double)pauses[i], log_mib[i], samples_median(&runs[i].wall_ms),
                             100 * samples_spread(&runs[i].wall_ms),
                             samples_median(&runs[i].peak_mib)});
        unlink(logs[i]);
    }
    table_end();

    target(text("reader: %zu pauses, time: report / xmllint", pauses[REPORT]),
           samples_ratio(&runs[REPORT].wall_ms, &runs[XMLLINT].wall_ms), 1);
    target(text("reader: %zu pauses, peak MiB", pauses[REPORT]),
           samples_median(&runs[REPORT].peak_mib), 48);
    target("reader: time: ten times the log / once",
           samples_ratio(&runs[TENFOLD_REPORT].wall_ms, &runs[SHORT_REPORT].wall_ms), 11);
}
