#include "suites.h"

#include <err.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_RUNS = 3, MOST_RUNS = 100, EXIT_USAGE = 2 };

static const struct suite {
    const char *name, *summary;
    void (*run)(const struct plan *plan);
} suites[] = {
    {"allocators", "every workload on every allocator", suite_allocators},
    {"pauses", "one full collection of a large tree", suite_pauses},
    {"shim", "what logging costs an mcheap program, in time and memory", suite_shim},
    {"libgc", "what logging costs Guile, ECL, Nix and w3m", suite_libgc},
    {"runtimes", "what logging costs Python and Ruby", suite_runtimes},
    {"reader", "gctap report on long logs", suite_reader},
};

static void print_usage(FILE *output) {
    fprintf(
        output,
        "usage: bench [--runs N] [--json FILE] [--quick] [SUITE...]\n\n"
        "Runs the suites, or all of them, and prints their tables and targets as Markdown.\n\n"
        "  --runs N     rounds of the slowest comparisons, from 1 to %d (default %d)\n"
        "  --json FILE  also write the results as JSON; '-' prints them in place of the tables\n"
        "  --quick      use tiny inputs, to see that everything runs\n\n",
        MOST_RUNS, DEFAULT_RUNS);
    for (size_t i = 0; i < COUNT(suites); i++)
        fprintf(output, "  %-11s  %s\n", suites[i].name, suites[i].summary);
    fputs("\nExits with 1 if a run fails or checksums differ. A missed target is only reported.\n",
          output);
}

static size_t parse_runs(const char *word) {
    char *end;
    long runs = strtol(word, &end, 10);
    if (*end || runs < 1 || runs > MOST_RUNS)
        errx(EXIT_USAGE, "--runs takes a number from 1 to %d, not '%s'", MOST_RUNS, word);
    return (size_t)runs;
}

static size_t find_suite(const char *name) {
    for (size_t i = 0; i < COUNT(suites); i++)
        if (strcmp(name, suites[i].name) == 0)
            return i;
    errx(EXIT_USAGE, "there is no suite '%s'; --help lists them", name);
}

int main(int argc, char **argv) {
    static const struct option options[] = {{"runs", required_argument, NULL, 'r'},
                                            {"json", required_argument, NULL, 'j'},
                                            {"quick", no_argument, NULL, 'q'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    struct plan plan = {.runs = DEFAULT_RUNS};
    const char *json_path = NULL;
    for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        switch (option) {
        case 'r':
            plan.runs = parse_runs(optarg);
            break;
        case 'j':
            json_path = optarg;
            break;
        case 'q':
            plan.quick = true;
            break;
        case 'h':
            print_usage(stdout);
            return EXIT_SUCCESS;
        default:
            print_usage(stderr);
            return EXIT_USAGE;
        }
    }
    bool chosen[COUNT(suites)] = {0};
    for (int i = optind; i < argc; i++)
        chosen[find_suite(argv[i])] = true;

    FILE *json = NULL;
    if (json_path && !(json = strcmp(json_path, "-") == 0 ? stdout : fopen(json_path, "we")))
        err(EXIT_USAGE, "%s", json_path);

    scratch_enter();
    results_begin(json == stdout ? NULL : stdout, plan.runs, plan.quick);
    for (size_t i = 0; i < COUNT(suites); i++)
        if (chosen[i] || optind == argc)
            suites[i].run(&plan);
    results_end(json);
    return EXIT_SUCCESS;
}
