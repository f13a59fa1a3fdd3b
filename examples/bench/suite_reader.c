/* `gctap report` on long logs, which are written afresh: by the shim, and in J9's form. */
#include "suites.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

typedef void log_writer(const char *path, size_t pauses);

static void write_own_log(const char *path, size_t pauses) {
    struct command logging = with_logging(empty_pauses("mcheap", pauses), path);
    command_run(&logging);
}

static void write_j9_spaces(FILE *out, const char *indent, size_t nursery_free,
                            size_t tenured_free) {
    fprintf(out,
            "%s<nursery freebytes=\"%zu\" totalbytes=\"400000000\" percent=\"%zu\" />\n"
            "%s<tenured freebytes=\"%zu\" totalbytes=\"800000000\" percent=\"%zu\" >\n"
            "%s  <soa freebytes=\"%zu\" totalbytes=\"760000000\" percent=\"%zu\" />\n"
            "%s  <loa freebytes=\"40000000\" totalbytes=\"40000000\" percent=\"100\" />\n"
            "%s</tenured>\n",
            indent, nursery_free, nursery_free / 4000000, indent, tenured_free,
            tenured_free / 8000000, indent, tenured_free - 40000000,
            (tenured_free - 40000000) / 7600000, indent, indent);
}

/* A scavenge every seven seconds, with the elements that the gencon policy writes for one. */
static void write_j9_scavenge(FILE *out, size_t id) {
    static const char references[] =
        "  <refs soft=\"2100\" weak=\"13000\" phantom=\"4\" dynamicSoftReferenceThreshold=\"30\" "
        "maxSoftReferenceThreshold=\"32\" />\n"
        "  <pending-finalizers finalizable=\"12\" reference=\"0\" classloader=\"0\" />\n";
    char date[32];
    time_t seconds = 1900000000 + 7 * (time_t)id;
    strftime(date, sizeof date, "%b %d %H:%M:%S %Y", gmtime(&seconds));
    size_t tenured_free = 700000000 - id % 1000 * 4096, survivors = 20000000 + id % 97 * 1000;
    fprintf(out,
            "<af type=\"nursery\" id=\"%zu\" timestamp=\"%s\" intervalms=\"6980.000\">\n"
            "  <minimum requested_bytes=\"56\" />\n"
            "  <time exclusiveaccessms=\"0.040\" meanexclusiveaccessms=\"0.030\" threads=\"2\" "
            "lastthreadtid=\"0x0000000000A1B200\" />\n%s",
            id, date, references);
    write_j9_spaces(out, "  ", 0, tenured_free);
    fprintf(out,
            "  <gc type=\"scavenger\" id=\"%zu\" totalid=\"%zu\" intervalms=\"6980.100\">\n"
            "    <flipped objectcount=\"250000\" bytes=\"%zu\" />\n"
            "    <tenured objectcount=\"64\" bytes=\"4096\" />\n"
            "    <finalization objectsqueued=\"12\" />\n"
            "    <scavenger tiltratio=\"85\" />\n",
            id, id, survivors);
    write_j9_spaces(out, "    ", 400000000 - survivors, tenured_free - 4096);
    fputs("    <time totalms=\"19.800\" />\n  </gc>\n", out);
    write_j9_spaces(out, "  ", 400000000 - survivors - 56, tenured_free - 4096);
    fprintf(out, "%s  <time totalms=\"20.000\" />\n</af>\n\n", references);
}

static void write_j9_log(const char *path, size_t pauses) {
    FILE *out = fopen(path, "we");
    if (!out)
        err(EXIT_FAILURE, "cannot write %s", path);
    fputs("<?xml version=\"1.0\" ?>\n\n<verbosegc version=\"20300101_AA\">\n\n", out);
    for (size_t id = 1; id <= pauses; id++)
        write_j9_scavenge(out, id);
    fputs("</verbosegc>\n", out);
    fclose(out);
}

/* Returns the size in MiB. */
static double write_log(log_writer *write, const char *path, size_t pauses) {
    struct stat log;
    if (stat(path, &log) != 0) {
        write(path, pauses);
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

static struct reading reading_of(const struct plan *plan, const char *name, log_writer *write,
                                 size_t pauses) {
    pauses /= plan->quick ? 100 : 1;
    const char *log = text("%zu.xml", pauses);
    return (struct reading){name, log, pauses, write_log(write, log, pauses)};
}

static struct command report_on(struct reading reading) {
    return (struct command){.words = {GCTAP, "report", reading.log}};
}

static struct command xmllint_on(struct reading reading) {
    return (struct command){.words = {"xmllint", "--stream", "--noout", reading.log}};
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
    const struct reading readings[] = {
        reading_of(plan, "gctap report", write_own_log, 100000),
        reading_of(plan, "xmllint --stream --noout", write_own_log, 100000)};
    struct contender runs[] = {{.command = report_on(readings[0])},
                               {xmllint_on(readings[1]), .task = 1}};
    const struct goal goals[] = {
        {text("reader: %zu pauses, time: report / xmllint", readings[0].pauses), 0.75, median_ratio,
         &runs[0].wall_ms, .theirs = &runs[1].wall_ms},
        {text("reader: %zu pauses, peak MiB", readings[0].pauses), 48, .ours = &runs[0].peak_mib},
        {0}};
    contest_run(plan, &(struct contest){"report and xmllint", runs, COUNT(runs), .goals = goals});
    tabulate(readings, runs);
}

static void on_a_j9_log(struct plan *plan) {
    const struct reading readings[] = {
        reading_of(plan, "gctap report, classic J9", write_j9_log, 50000),
        reading_of(plan, "xmllint, classic J9", write_j9_log, 50000)};
    struct contender runs[] = {{.command = report_on(readings[0])},
                               {xmllint_on(readings[1]), .task = 1}};
    const struct goal goals[] = {{"reader: classic J9, time: report / xmllint", 0.75, median_ratio,
                                  &runs[0].wall_ms, .theirs = &runs[1].wall_ms},
                                 {0}};
    contest_run(plan, &(struct contest){"a classic J9 log", runs, COUNT(runs), .goals = goals});
    tabulate(readings, runs);
}

static void ten_times_the_log(struct plan *plan) {
    const struct reading readings[] = {reading_of(plan, "gctap report", write_own_log, 250000),
                                       reading_of(plan, "gctap report", write_own_log, 25000)};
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
    if (plan_row(plan, "j9"))
        on_a_j9_log(plan);
    if (plan_row(plan, "tenfold"))
        ten_times_the_log(plan);
}
