#include "tune/session.h"

#include "common/memory.h"
#include "common/text.h"
#include "launch/process.h"
#include "launch/silence.h"
#include "tune/trial.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    WANTED_ROUNDS = 3, /* candidates are dropped before rounds are */
    BRIEF_ROUNDS = 5,  /* where pauses that no size helps have left little to try */
    BAR_COLUMNS = 24,
};

struct session {
    struct tuning tuning;
    struct runner runner;
    size_t budget;
    double timeout_ns;
    bool json, budget_is_given;
};

static void result_free(struct result *result) {
    free(result->note);
    if (result->log)
        log_free(result->log);
}

static void add_sample(struct candidate *candidate, struct sample sample) {
    APPEND(candidate->samples, candidate->sample_count, sample);
}

static void explain_nothing_to_tune(void) {
    char *names = tunable_collector_names();
    message("the command uses none of the collectors that have settings to tune: %s", names);
    free(names);
}

/* Runs the command once as it is, and derives the candidates from its heap. This run's time is not
 * compared with theirs, since its caches are cold and it counts live objects. Returns false after a
 * message. */
static bool look_at_heap(struct session *session, struct sample *first) {
    struct tuning *tuning = &session->tuning;
    progress_show("a first run, to look at the heap");
    struct trial trial = {&tuning->candidates[0], session->timeout_ns, INFINITY, true};
    struct result result = runner_run(&session->runner, &trial);
    tuning->runs++;
    *first = result.sample;
    const struct heap *heap = result.log ? tunable_heap(result.log) : NULL;
    if (heap)
        candidates_derive(tuning, result.log, first);
    else if (result.log && result.log->heap_count == 0)
        explain_silence(tuning->command[0], session->runner.libgc_stats);
    else if (result.log)
        explain_nothing_to_tune();
    else if (!session->runner.interruption)
        message("nothing to tune: with no setting changed, the command %s", result.note);
    result_free(&result);
    return heap || session->runner.interruption;
}

static void try_candidate(struct session *session, struct candidate *candidate) {
    struct tuning *tuning = &session->tuning;
    bool is_baseline = candidate->proposal.setting_count == 0;
    struct trial trial = {candidate, session->timeout_ns,
                          is_baseline ? INFINITY : resident_limit(tuning), false};
    struct result result = runner_run(&session->runner, &trial);
    tuning->runs++;
    if (result.state == STATE_TOO_BIG)
        result.note =
            string_format(trial.max_rss == tuning->max_rss ? "went over --max-rss"
                                                           : "came near the cgroup's limit");
    if (result.log) {
        const struct heap *heap = tunable_heap(result.log);
        result.note = heap ? candidate_overridden(candidate, heap) : string_format("left no log");
        if (result.note)
            result.state = heap ? STATE_OVERRIDDEN : STATE_FAILED;
    }
    if (result.state == STATE_OK) {
        add_sample(candidate, result.sample);
    } else if (!session->runner.interruption) {
        candidate->state = result.state;
        candidate->note = result.note;
        result.note = NULL;
    }
    result_free(&result);
}

static void show_progress(size_t done, size_t total, size_t round, size_t rounds) {
    char bar[BAR_COLUMNS + 1] = "";
    for (size_t i = 0; i < BAR_COLUMNS; i++)
        bar[i] = i < done * BAR_COLUMNS / total ? '#' : '-';
    progress_show("[%s] %zu%%, round %zu of %zu", bar, done * 100 / total, round, rounds);
}

static bool may_go_on(const struct session *session) {
    const struct tuning *tuning = &session->tuning;
    bool has_rival = false;
    for (size_t i = 1; i < tuning->candidate_count; i++)
        has_rival |= tuning->candidates[i].state == STATE_OK;
    return has_rival && tuning->candidates[0].state == STATE_OK && !session->runner.interruption;
}

/* Each round starts one candidate later, so that none always runs at the same point of a round. */
static void run_rounds(struct session *session, size_t rounds) {
    size_t count = session->tuning.candidate_count;
    for (size_t step = 0; step < rounds * count && may_go_on(session); step++) {
        size_t round = step / count;
        show_progress(step, rounds * count, round + 1, rounds);
        if (step % count == 0 && !isatty(STDERR_FILENO))
            message("round %zu of %zu", round + 1, rounds);
        struct candidate *candidate = &session->tuning.candidates[(step + round) % count];
        if (candidate->state == STATE_OK)
            try_candidate(session, candidate);
    }
}

static void compare_candidates(struct session *session, const struct sample *first) {
    struct tuning *tuning = &session->tuning;
    size_t left = session->budget - tuning->runs;
    size_t affordable = left / WANTED_ROUNDS < 2 ? 2 : left / WANTED_ROUNDS;
    if (tuning->candidate_count > affordable)
        tuning->candidate_count = affordable;
    size_t rounds = left / tuning->candidate_count;
    if (tuning->obstacle && !session->budget_is_given && rounds > BRIEF_ROUNDS)
        rounds = BRIEF_ROUNDS;
    size_t runs = rounds * tuning->candidate_count;
    double wall_ns = first->of[MEASURE_WALL];
    if (isinf(session->timeout_ns))
        session->timeout_ns = PATIENCE * fmax(wall_ns, NS_PER_SECOND);
    if (tuning->obstacle)
        message("%s", tuning->obstacle);
    message("%zu more runs, of the baseline and %zu to compare with it: about %s", runs,
            tuning->candidate_count - 1, AS_TIME((double)runs * wall_ns));
    run_rounds(session, rounds);
}

static int run_session(struct session *session) {
    struct tuning *tuning = &session->tuning;
    message("%s will run up to %zu times, with its output discarded; Ctrl-C stops early",
            tuning->command[0], session->budget);
    struct sample first;
    if (!look_at_heap(session, &first))
        return EXIT_TROUBLE;
    struct candidate *baseline = &tuning->candidates[0];
    if (tuning->candidate_count > 1)
        compare_candidates(session, &first);
    if (baseline->sample_count == 0 && first.of[MEASURE_WALL] > 0)
        add_sample(baseline, first);
    progress_clear();
    tuning->interrupted = session->runner.interruption != 0;
    if (tuning->interrupted)
        message("interrupted in run %zu; this is what is known so far", tuning->runs);
    (session->json ? show_json : show_text)(stdout, tuning);
    if (baseline->state == STATE_OK)
        return EXIT_OK;
    message("the command cannot be repeated: with no setting changed, it %s", baseline->note);
    return EXIT_TROUBLE;
}

int tune(const struct tune_request *request) {
    struct session session = {.tuning = {.command = request->command,
                                         .max_rss = request->max_rss,
                                         .limits = memory_limits_in_force()},
                              .budget = request->budget,
                              .timeout_ns = request->timeout_ns,
                              .json = request->json,
                              .budget_is_given = request->budget_is_given};
    struct tuning *tuning = &session.tuning;
    APPEND(tuning->candidates, tuning->candidate_count, (struct candidate){0});
    session.runner = runner_open(tuning->command, request->libgc_stats);
    int status = run_session(&session);
    runner_close(&session.runner);
    for (size_t i = 0; i < tuning->candidate_count; i++) {
        free(tuning->candidates[i].samples);
        free(tuning->candidates[i].note);
    }
    free(tuning->candidates);
    free(tuning->obstacle);
    if (session.runner.interruption)
        signals_die_of(session.runner.interruption);
    return status;
}
