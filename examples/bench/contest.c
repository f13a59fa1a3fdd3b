#include "contest.h"

#include <err.h>
#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_TASKS = 8 };

struct command with_logging(struct command command, const char *log) {
    return command_with(command_with(command, PRELOAD_SHIM), text("GCTAP_LOG=%s", log));
}

struct log_summary log_summarise(const char *log) {
    struct outcome outcome =
        command_run(&(struct command){.words = {GCTAP, "report", "--json", log}});
    json_t *report = json_loads(outcome.out, 0, NULL), *heap;
    struct log_summary summary = {0};
    size_t index;
    json_array_foreach(json_object_get(report, "heaps"), index, heap) {
        json_t *longest = json_object_get(json_object_get(heap, "pause_ms"), "max");
        summary.gctap_ms += json_number_value(json_object_get(heap, "gctap_ms"));
        summary.pauses += json_integer_value(json_object_get(heap, "pauses"));
        summary.longest_pause_ms = fmax(summary.longest_pause_ms, json_number_value(longest));
    }
    json_decref(report);
    return summary;
}

void progress(const char *title, size_t done, size_t total) {
    if (!isatty(STDERR_FILENO)) {
        if (done == 0)
            fprintf(stderr, "bench: %s\n", title);
    } else if (done < total) {
        fprintf(stderr, "\r%s: run %zu of %zu\033[K\r", title, done + 1, total);
    } else {
        fputs("\r\033[K", stderr);
    }
}

static void record(struct samples *samples, double value) {
    samples->values[samples->count++] = value;
}

static void run_once(struct contender *contender, char **expected) {
    const char *program = contender->command.words[0];
    struct outcome outcome = command_run(&contender->command);
    if (!*expected && !(*expected = strdup(outcome.out)))
        err(EXIT_FAILURE, "%s", program);
    if (strcmp(*expected, outcome.out) != 0)
        errx(EXIT_FAILURE,
             "checksums differ: %s printed\n%.1000s\nwhere an earlier run printed\n%.1000s",
             program, outcome.out, *expected);
    record(&contender->wall_ms, outcome.wall_ms);
    record(&contender->peak_mib, outcome.peak_mib);
    if (contender->figure)
        record(&contender->reported, outcome_figure(outcome, contender->figure));
    if (contender->reads_log) {
        struct log_summary summary = log_summarise(LOG_FILE);
        if (summary.pauses == 0)
            errx(EXIT_FAILURE, "the log of %s holds no pause", program);
        record(&contender->longest_pause_ms, summary.longest_pause_ms);
        record(&contender->gctap_ms, summary.gctap_ms);
    }
    unlink(LOG_FILE);
}

void contest_run(const char *title, struct contender *contenders, size_t count, size_t rounds) {
    char *expected[MOST_TASKS] = {0};
    size_t entered = 0, done = 0;
    for (size_t i = 0; i < count; i++)
        entered += contenders[i].command.words[0] != NULL;
    if (rounds > MOST_SAMPLES)
        rounds = MOST_SAMPLES;
    for (size_t round = 0; round < rounds; round++) {
        for (size_t turn = 0; turn < count; turn++) {
            /* Every other round runs backwards, so that no contender always follows the same one.
             */
            struct contender *contender = &contenders[round % 2 ? count - 1 - turn : turn];
            if (!contender->command.words[0])
                continue;
            progress(title, done++, entered * rounds);
            run_once(contender, &expected[contender->task]);
        }
    }
    progress(title, done, done);
    for (size_t task = 0; task < MOST_TASKS; task++)
        free(expected[task]);
}
