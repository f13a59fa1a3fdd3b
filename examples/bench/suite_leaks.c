/* What GCTAP_LEAKS costs programs that use libgc. */
#include "suites.h"

#include <err.h>
#include <stdlib.h>
#include <unistd.h>

#define INPUT(name) (SOURCE_DIR "/examples/" name)

struct program {
    const char *name;
    struct command preparation;
    struct command timed, counted; /* valgrind needs a shorter run */
};

static const struct program programs[] = {
    {.name = "guile", .timed.words = {"guile", "--no-auto-compile", INPUT("programs/churn.scm")}},
    {.name = "w3m",
     .preparation.words = {"sh", "-c", "sh \"$0\" >tables.html", INPUT("programs/tables.sh")},
     .timed.words = {"w3m", "-dump", "tables.html"}},
    {.name = "crystal",
     .preparation.words = {"crystal", "build", "--release", INPUT("leaks/shop.cr"), "-o", "shop"},
     .timed.words = {"./shop", "100000", "200"},
     .counted.words = {"./shop", "10000", "200"}},
};

/* Stands for them all in a quick run. */
static const struct program tiny = {.name = "guile", .timed.words = {"guile", "-c", "(gc)"}};

/* These programs keep files in the user's home. */
static struct command at_home(struct command command) {
    return command_with(command, text("HOME=%s", scratch_folder()));
}

static struct command hunted(struct command command) {
    return command_with(with_logging(command, LOG_FILE), "GCTAP_LEAKS=1");
}

/* The census and the search are spaced by the clock, which means little under valgrind. */
static double instructions_but_for_surveys(struct command command) {
    enum { LEADING = 6 };
    struct command counting = command_with(command, "GC_MARKERS=1");
    const char *const leading[LEADING] = {"valgrind",
                                          "--tool=callgrind",
                                          "--callgrind-out-file=/dev/null",
                                          "--toggle-collect=survey_heap",
                                          "--toggle-collect=roots_note_range",
                                          "--collect-atstart=yes"};
    for (size_t i = 0; i < MOST_WORDS; i++)
        counting.words[i] = i < LEADING ? leading[i] : command.words[i - LEADING];
    return outcome_figure(command_run(&counting), "Collected :");
}

static struct estimate sampling_ratio(const struct program *program) {
    struct command plain = at_home(program->counted.words[0] ? program->counted : program->timed);
    progress(program->name, 0, 2);
    double without = instructions_but_for_surveys(plain);
    double with = instructions_but_for_surveys(hunted(plain));
    progress(program->name, 2, 2);
    if (log_summarise(LOG_FILE).pauses == 0)
        errx(EXIT_FAILURE, "nothing of %s was logged under callgrind", program->name);
    unlink(LOG_FILE);
    return exactly(with / without);
}

static void measure(struct plan *plan, const struct program *program) {
    enum { PLAIN, HUNTED, WAYS };
    if (program->preparation.words[0]) {
        struct command preparation = at_home(program->preparation);
        command_run(&preparation);
    }
    struct estimate sampling = sampling_ratio(program);
    target(text("leaks: %s, instructions: sampled / plain", program->name), sampling, 1.03);
    struct contender runs[WAYS] = {
        [PLAIN].command = at_home(program->timed),
        [HUNTED] = {.command = hunted(at_home(program->timed)), .reads_log = true}};
    const struct goal goals[] = {{text("leaks: %s, time: hunted / plain", program->name), 1.15,
                                  median_ratio, &runs[HUNTED].wall_ms,
                                  .theirs = &runs[PLAIN].wall_ms},
                                 {0}};
    contest_run(plan, &(struct contest){program->name, runs, WAYS, .goals = goals});
    table_row(program->name,
              (struct estimate[]){TIME_FIGURES(&runs[PLAIN].wall_ms), goal_estimate(goals),
                                  exactly(samples_median(&runs[HUNTED].own_percent)), sampling,
                                  exactly(samples_median(&runs[HUNTED].peak_mib) -
                                          samples_median(&runs[PLAIN].peak_mib))});
}

void suite_leaks(struct plan *plan) {
    static const struct column columns[] = {{"program", "Program", 0},
                                            TIME_COLUMNS,
                                            {"time_ratio", "Hunted / plain", 2},
                                            {"own_percent", "Own time %", 1},
                                            {"sampling_ratio", "Instructions, sampled / plain", 3},
                                            {"added_mib", "Added MiB", 1},
                                            {0}};
    table_begin("leaks", "A leak hunt on libgc", columns);
    for (size_t i = 0; i < COUNT(programs); i++)
        if (plan_row(plan, programs[i].name) && (!plan->quick || i == 0))
            measure(plan, plan->quick ? &tiny : &programs[i]);
}
