#include "contest.h"

#include "clock.h"
#include "results.h"

#include <err.h>
#include <jansson.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_TASKS = 16, MOST_CONTENDERS = 32 };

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
        fprintf(stderr, "\r%s: %zu of %zu\033[K\r", title, done + 1, total);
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
        record(&contender->own_percent, 100 * summary.gctap_ms / outcome.wall_ms);
    }
    unlink(LOG_FILE);
}

struct estimate goal_estimate(const struct goal *goal) {
    struct samples ours = goal->baseline ? samples_less(goal->ours, goal->baseline) : *goal->ours;
    if (!goal->theirs)
        return median_of(&ours);
    struct samples theirs =
        goal->their_baseline ? samples_less(goal->theirs, goal->their_baseline) : *goal->theirs;
    return goal->ratio(&ours, &theirs);
}

static bool goal_uses(const struct goal *goal, const struct contender *contender) {
    const void *used[] = {goal->ours, goal->theirs, goal->baseline, goal->their_baseline};
    for (size_t i = 0; i < COUNT(used); i++)
        if ((uintptr_t)used[i] - (uintptr_t)contender < sizeof *contender)
            return true;
    return false;
}

/* A contender that has missed a round never runs again, so that sample N stays that of round N. */
static bool can_run(const struct contender *contender, size_t round) {
    return contender->command.words[0] && contender->wall_ms.count == round &&
           (contender->most_rounds == 0 || round < contender->most_rounds);
}

static bool is_open(const struct contest *contest, const struct goal *goal, size_t round) {
    for (size_t i = 0; i < contest->count; i++)
        if (goal_uses(goal, &contest->contenders[i]) && !can_run(&contest->contenders[i], round))
            return false;
    return goal->ratio != steady_ratio && verdict_on(goal_estimate(goal), goal->limit) == UNDECIDED;
}

/* Leaves in only the contenders that an open verdict needs. */
static void narrow(const struct contest *contest, size_t round, bool *retired) {
    for (size_t i = 0; i < contest->count; i++) {
        retired[i] = true;
        for (const struct goal *goal = contest->goals; goal && goal->name; goal++)
            if (goal_uses(goal, &contest->contenders[i]) && is_open(contest, goal, round))
                retired[i] = false;
    }
}

/* Returns whether anything ran. */
static bool run_round(const struct contest *contest, size_t round, const bool *retired,
                      char **expected) {
    bool ran = false;
    for (size_t turn = 0; turn < contest->count; turn++) {
        /* Every other round runs backwards, so that no contender always follows the same one. */
        size_t i = round % 2 ? contest->count - 1 - turn : turn;
        struct contender *contender = &contest->contenders[i];
        if (!retired[i] && can_run(contender, round)) {
            run_once(contender, &expected[contender->task]);
            ran = true;
        }
    }
    return ran;
}

void contest_run(struct plan *plan, const struct contest *contest) {
    char *expected[MOST_TASKS] = {0};
    bool retired[MOST_CONTENDERS] = {0};
    if (contest->count > MOST_CONTENDERS)
        errx(EXIT_FAILURE, "%s has too many contenders", contest->title);
    size_t round = 0, certain = plan->rounds;
    if (!plan->quick && contest->least_rounds > certain)
        certain = contest->least_rounds;
    for (; round < certain; round++) {
        progress(contest->title, round, certain);
        run_round(contest, round, retired, expected);
    }
    progress(contest->title, round, round);

    double start = now_ms(), deadline = start + 1e3 * plan_share(plan);
    for (; round < MOST_SAMPLES && now_ms() < deadline; round++) {
        if (round == certain || is_time_to_look(round))
            narrow(contest, round, retired);
        progress(text("%s, while a verdict is open", contest->title), round, MOST_SAMPLES);
        if (!run_round(contest, round, retired, expected))
            break;
    }
    progress(contest->title, round, round);
    plan->seconds -= (now_ms() - start) / 1e3;

    for (const struct goal *goal = contest->goals; goal && goal->name; goal++)
        if (goal->ours->count > 0 && (!goal->theirs || goal->theirs->count > 0))
            target(goal->name, goal_estimate(goal), goal->limit);
    for (size_t task = 0; task < MOST_TASKS; task++)
        free(expected[task]);
}
