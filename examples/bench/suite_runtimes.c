/* What logging costs a script, in instructions and in the size of its log. */
#include "suites.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct runtime {
    const char *name, *script;
    struct command command;   /* which runs the script */
    double most_instructions; /* logged / plain */
};

#define SCRIPT(name) SOURCE_DIR "/examples/programs/" name

static struct runtime python(const struct plan *plan) {
    struct command command = {
        .environment = {"PYTHONHASHSEED=0"},
        .words = {"/usr/bin/python3", SCRIPT("churn.py"), plan->quick ? "1000" : "100000"}};
    return (struct runtime){"Python", "churn.py", command, 1.015};
}

/* Left to grow, Ruby's heap takes a different course for a few objects more or less, and that moves
 * the count by a tenth either way. So both runs start with the slots that they need. Before 3.3,
 * Ruby allocates more slowly while its collector has any hook. */
static struct runtime ruby(const struct plan *plan) {
    struct command asking = {.words = {"ruby", "--disable-gems", "-e", "print RUBY_VERSION"}};
    const char *version = text("%s", command_run(&asking).out);
    struct command command = {
        .environment = {"RUBY_GC_HEAP_INIT_SLOTS=600000", "RUBY_GC_HEAP_0_INIT_SLOTS=600000",
                        "RUBY_GC_HEAP_2_INIT_SLOTS=30000", "RUBY_GC_HEAP_3_INIT_SLOTS=15000"},
        .words = {"ruby", "--disable-gems", SCRIPT("churn.rb"), plan->quick ? "500" : "100000"}};
    if (plan->quick)
        memset(command.environment, 0, sizeof command.environment); /* or it would never collect */
    return (struct runtime){text("Ruby %s", version), "churn.rb", command,
                            strverscmp(version, "3.3") < 0 ? 1.15 : 1.015};
}

/* Pauses of 1 ms or more are written whole. The rest of the log grows with time alone. */
static double bytes_apart_from_pauses(const char *path) {
    FILE *log = fopen(path, "re");
    if (!log)
        err(EXIT_FAILURE, "%s", path);
    char line[1024];
    double bytes = 0;
    for (bool in_pause = false; fgets(line, sizeof line, log);) {
        in_pause |= strncmp(line, "<af ", 4) == 0 || strncmp(line, "<sys ", 5) == 0;
        bytes += in_pause ? 0 : (double)strlen(line);
        in_pause &= line[0] != '\n';
    }
    fclose(log);
    return bytes;
}

static void measure(const struct runtime *runtime) {
    struct command plain = runtime->command;
    struct command logged = command_with(with_logging(plain, LOG_FILE), "GCTAP_SOURCES=all");
    progress(runtime->name, 0, 3);
    double plain_mib = command_run(&plain).peak_mib;
    struct samples log_mib = {.count = FEW_ROUNDS}, minutes = {.count = FEW_ROUNDS};
    struct outcome outcome;
    for (size_t i = 0; i < FEW_ROUNDS; i++) {
        unlink(LOG_FILE);
        outcome = command_run(&logged);
        minutes.values[i] = outcome.wall_ms / 60e3;
        log_mib.values[i] = bytes_apart_from_pauses(LOG_FILE) / (1 << 20);
    }
    struct estimate mib_a_minute = steady_ratio(&log_mib, &minutes);
    double pauses = (double)log_summarise(LOG_FILE).pauses;
    progress(runtime->name, 1, 3);
    double without = command_instructions(plain);
    double with = command_instructions(logged);
    progress(runtime->name, 3, 3);
    if (pauses == 0 || log_summarise(LOG_FILE).pauses == 0)
        errx(EXIT_FAILURE, "nothing of %s was logged", runtime->script);
    unlink(LOG_FILE);
    const char *name = runtime->name;
    without_and_with(text("%s: million instructions", name), without / 1e6, with / 1e6);
    without_and_with(text("%s: peak resident MiB", name), plain_mib, outcome.peak_mib);
    without_and_with(text("%s: thousand pauses", name), NAN, pauses / 1e3);
    without_and_with(text("%s: MiB of log a minute, apart from whole pauses", name), NAN,
                     mib_a_minute.value);
    without_and_with(text("%s: instructions, as a percentage", name), 100, 100 * with / without);
    target(text("%s: instructions: logged / plain", runtime->script), exactly(with / without),
           runtime->most_instructions);
    target(text("%s: MiB of log a minute, apart from whole pauses", runtime->script), mib_a_minute,
           1);
}

static void measure_churn(struct plan *plan, struct runtime (*describe)(const struct plan *plan)) {
    if (!plan_row(plan, "churn"))
        return;
    table_begin("runtimes", "The shim in an interpreter", without_and_with_columns);
    struct runtime runtime = describe(plan);
    measure(&runtime);
}

void suite_python(struct plan *plan) {
    measure_churn(plan, python);
}

void suite_ruby(struct plan *plan) {
    measure_churn(plan, ruby);
}
