/* The export that a timer runs again and again, beside a process whose log rotates. */
#include "command.h"
#include "invent.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

SCRATCH_SUITE(openmetrics);

#define COUNT "gctap_gc_duration_seconds_count"
#define LABELS "{heap=\"1\",collector=\"toy\",program=\"stepper\""

static struct process stepper;
static int orders;
static long pauses;

static void step(long count) {
    dprintf(orders, "%ld\n", count);
    pauses += count;
    await_text(text("/proc/self/fd/%d", stepper.out), text("done %ld\n", pauses));
}

static void start(const char *rotation, const char *min_pause) {
    unlink("orders");
    cr_assert(mkfifo("orders", 0600) == 0);
    stepper =
        process_start(LIST(PRELOAD, FOREIGN, "GCTAP_LOG=gc.xml", text("GCTAP_ROTATE=%s", rotation),
                           text("GCTAP_MIN_PAUSE=%s", min_pause)),
                      LIST(CLI_PROGRAM("stepper"), "orders"));
    orders = open("orders", O_WRONLY | O_CLOEXEC);
    pauses = 0;
    step(0);
}

static void stop(void) {
    close(orders);
    cr_assert_eq(process_wait(stepper).status, 0);
}

static const char *scrape(void) {
    struct outcome outcome = shell("$GCTAP export --to openmetrics gc.xml.*");
    cr_assert_eq(outcome.status, 0, "%s", outcome.err);
    return outcome.out;
}

static double sample(const char *metrics, const char *series) {
    const char *line = strstr(metrics, text("\n%s ", series));
    cr_assert(line, "no %s in\n%s", series, metrics);
    return strtod(line + strlen(series) + 2, NULL);
}

static double pauses_in(const char *metrics) {
    return sample(metrics, COUNT LABELS ",cause=\"allocation\"}") +
           sample(metrics, COUNT LABELS ",cause=\"explicit\"}");
}

static void expect_no_total_falls(const char *earlier, const char *later) {
    static const char *const totals[] = {"gctap_gc_duration", "gctap_allocated", "gctap_full",
                                         "gctap_phase", "gctap_summed"};
    char *rest, *lines = kept(strdup(earlier));
    for (char *line = strtok_r(lines, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        for (size_t i = 0; i < sizeof totals / sizeof *totals; i++) {
            if (strncmp(line, totals[i], strlen(totals[i])) != 0)
                continue;
            char *value = strrchr(line, ' ');
            *value++ = '\0';
            cr_assert_geq(sample(later, line), strtod(value, NULL), "%s fell", line);
        }
    }
}

Test(openmetrics, totals_are_true_and_never_fall_however_the_log_rotates) {
    for (const char *const *rotation = LIST("3,10", "1,4", "2,4K"); *rotation; rotation++) {
        shell("rm -f gc.xml.*");
        start(*rotation, "0");
        const char *earlier = "";
        for (long count = 1; count < 60; count = 2 * count + 1) {
            step(count);
            const char *metrics = scrape();
            cr_assert_eq(pauses_in(metrics), (double)pauses, "under %s", *rotation);
            cr_expect_eq(sample(metrics, "gctap_full_collections" LABELS "}"), (double)pauses);
            expect_no_total_falls(earlier, metrics);
            earlier = metrics;
        }
        stop();
    }
}

/* One set is so small that its file has only totals and the last stanza. The other keeps every sum,
 * so it shows what a reader makes of them with no totals to help. */
Test(openmetrics, totals_place_summed_pauses_as_a_reader_does) {
    start("99,1K", "100s");
    step(500);
    usleep(1100 * 1000);
    step(1);
    const char *from_sums = scrape();
    cr_assert_eq(pauses_in(from_sums), 501);
    stop();
    const char *from_totals = shell("$GCTAP export --to openmetrics $(ls gc.xml.* | tail -1)").out;
    cr_assert_eq(sample(from_totals, "gctap_summed_pauses" LABELS "}"), 501);
    expect_no_total_falls(from_sums, from_totals);
    expect_no_total_falls(from_totals, from_sums);
}

Test(openmetrics, a_killed_process_is_dead_and_its_successor_has_its_labels) {
    start("3,10", "0");
    step(45);
    cr_expect_eq(sample(scrape(), "gctap_running" LABELS "}"), 1);
    pid_t first = stepper.pid;
    kill(first, SIGKILL);
    cr_assert(waitid(P_PID, (id_t)first, &(siginfo_t){0}, WEXITED | WNOWAIT) == 0);
    cr_expect_eq(sample(scrape(), "gctap_running" LABELS "}"), 0, "a zombie is dead");
    process_wait(stepper);
    close(orders);
    cr_expect_eq(sample(scrape(), "gctap_running" LABELS "}"), 0);

    start("3,10", "0");
    for (int i = 0; i < 2; i++) {
        step(i == 0 ? 5 : 40);
        const char *metrics = scrape();
        cr_expect_eq(pauses_in(metrics), (double)pauses);
        cr_expect_eq(sample(metrics, "gctap_running" LABELS "}"), 1);
        cr_expect_eq(sample(metrics, "gctap_pid" LABELS "}"), stepper.pid);
        cr_expect_eq(strstr(metrics, text(",pid=\"%d\"", first)) != NULL, i == 0);
    }
    stop();
    cr_expect_eq(sample(scrape(), "gctap_running" LABELS "}"), 0);
}

Test(openmetrics, a_pid_counts_only_where_and_while_it_was_the_processs) {
    start("3,10", "0");
    const char *log = read_file("gc.xml.001");
    write_file("elsewhere", edited(log, "pidspace=\"", "pidspace=\"9"));
    EXPECT_NOT_IN(GCTAP_OK("export", "--to", "openmetrics", "elsewhere").out, "gctap_running{");
    write_file("reused", edited(log, "aliveus=\"", "aliveus=\"1\" was=\""));
    EXPECT_IN(GCTAP_OK("export", "--to", "openmetrics", "reused").out,
              "gctap_running" LABELS "} 0\n");
    stop();
}

Test(openmetrics, processes_that_run_side_by_side_have_a_series_each) {
    struct invented parent = {.program = "server", .epoch_us = 1930381200000000}, worker = parent;
    worker.pid = 200;
    worker.epoch_us += 1000;
    write_file("log", text("%s%s", invent_log(parent, 1, 9), invent_log(worker, 1, 4)));
    const char *metrics = GCTAP_OK("export", "--to", "openmetrics", "log").out;
    EXPECT_IN(metrics, "program=\"server\",cause=\"allocation\"} 9\n");
    EXPECT_IN(metrics, "pid=\"200\",start=\"1930381200.001000\",cause=\"allocation\"} 4\n");
}

Test(openmetrics, the_users_labels_go_on_every_sample) {
    write_file("log", invent_log((struct invented){0}, 1, 3));
    const char *metrics = GCTAP_OK("export", "--to", "openmetrics", "--label", "env=prod",
                                   "--label", "note=a=\"b\"\\\n", "log")
                              .out;
    cr_expect_eq(count_of(metrics, ",env=\"prod\",note=\"a=\\\"b\\\"\\\\\\\\x0a\""),
                 count_of(metrics, "\ngctap_"));
    for (const char *const *label =
             LIST("env", "=x", "1a=x", "a-b=x", "__a=x", "le=1", "env=twice");
         *label; label++) {
        struct outcome outcome =
            GCTAP("export", "--to", "openmetrics", "--label", "env=a", "--label", *label, "log");
        cr_expect(outcome.status == 2 && !*outcome.out, "%s", *label);
    }
    EXPECT_IN(GCTAP("export", "--to", "csv", "--label", "a=b", "log").err, "only openmetrics");
}

/* Prometheus extrapolates to the edges of its window, and versions differ on whether a sample on
 * the left edge counts. So the series begin and end flat, and the window's extra share is taken out
 * by the same function of a series that rises by exactly 1. */
Test(openmetrics, prometheus_finds_the_true_increase_across_rotation_and_a_restart) {
    const char *allocation = "", *explicit = "";
    long total = 0;
    for (int life = 0; life < 2; life++) {
        start("3,10", "0");
        for (int minute = 0; minute < 8; minute++) {
            const char *metrics = scrape();
            allocation =
                text("%s %.0f", allocation, sample(metrics, COUNT LABELS ",cause=\"allocation\"}"));
            explicit =
                text("%s %.0f", explicit, sample(metrics, COUNT LABELS ",cause=\"explicit\"}"));
            step(minute < 7 ? 19 + 3 * minute : 0);
        }
        total += pauses;
        stop();
    }
    write_file("test.yml",
               text("tests:\n- interval: 1m\n  input_series:\n"
                    "  - {series: '" COUNT LABELS ",cause=\"allocation\"}', values: '0 0%s'}\n"
                    "  - {series: '" COUNT LABELS ",cause=\"explicit\"}', values: '0 0%s'}\n"
                    "  - {series: unit, values: '0 0 0 1+0x14'}\n"
                    "  promql_expr_test:\n"
                    "  - expr: round(sum(increase(" COUNT
                    "[17m])) / sum(increase(unit[17m])), 0.001)\n"
                    "    eval_time: 17m\n    exp_samples: [{labels: '{}', value: %ld}]\n",
                    allocation, explicit, total));
    struct outcome check = shell("promtool test rules test.yml");
    if (check.status == 127)
        cr_skip_test("promtool is not installed");
    cr_expect_eq(check.status, 0, "%s%s", check.out, check.err);
}
