#include "commands/commands.h"

#include "common/units.h"
#include "tune/session.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_RUNS = 36, MOST_RUNS = 10000 };

static void print_help(void) {
    printf("  --max-rss SIZE   the most that a setting may make resident, such as 512M\n"
           "  --runs N         run COMMAND at most this often (default %d)\n"
           "  --timeout TIME   end a run after this long, such as 90s (default: %d times the "
           "first)\n"
           "  --libgc-stats    for a program that cannot be hooked: read libgc's own statistics\n"
           "  --json           print JSON\n\n"
           "COMMAND runs many times, with its output discarded, so it must be safe to repeat.\n"
           "Ctrl-C prints what is known so far.\n",
           DEFAULT_RUNS, PATIENCE);
}

static bool parse_positive(const char *option, enum unit unit, double *value) {
    if (parse_quantity(unit, optarg, value) && *value > 0)
        return true;
    usage_error(&tune_command, "%s takes %s, not '%s'", option, unit_forms(unit), optarg);
    return false;
}

static bool parse_budget(size_t *budget) {
    char *end;
    *budget = strtoul(optarg, &end, 10);
    if (!*end && *budget >= FEWEST_RUNS && *budget <= MOST_RUNS)
        return true;
    usage_error(&tune_command, "--runs takes a number from %d to %d, not '%s'", FEWEST_RUNS,
                MOST_RUNS, optarg);
    return false;
}

static bool parse_options(struct tune_request *request, int argc, char **argv) {
    static const struct option options[] = {
        {"json", no_argument, NULL, 'j'},          {"libgc-stats", no_argument, NULL, 's'},
        {"max-rss", required_argument, NULL, 'm'}, {"runs", required_argument, NULL, 'r'},
        {"timeout", required_argument, NULL, 't'}, {0}};
    for (int option;
         (option = next_option(&tune_command, argc, argv, options, OPTIONS_FIRST)) != -1;) {
        request->json |= option == 'j';
        request->libgc_stats |= option == 's';
        request->budget_is_given |= option == 'r';
        if ((option == 'm' && !parse_positive("--max-rss", UNIT_BYTES, &request->max_rss)) ||
            (option == 't' && !parse_positive("--timeout", UNIT_NS, &request->timeout_ns)) ||
            (option == 'r' && !parse_budget(&request->budget)))
            return false;
    }
    if (optind == argc)
        usage_error(&tune_command, "name the command to tune");
    return optind < argc;
}

static int run(int argc, char **argv) {
    struct tune_request request = {
        .budget = DEFAULT_RUNS, .max_rss = INFINITY, .timeout_ns = INFINITY};
    if (!parse_options(&request, argc, argv))
        return EXIT_TROUBLE;
    request.command = argv + optind;
    return tune(&request);
}

const struct command tune_command = {
    .name = "tune",
    .synopsis =
        "[--json] [--max-rss SIZE] [--runs N] [--timeout TIME] [--libgc-stats] -- COMMAND...",
    .purpose = "Find the collector's settings with which a program runs fastest",
    .print_help = print_help,
    .run = run,
};
