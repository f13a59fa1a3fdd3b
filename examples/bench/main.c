#include "agreement.h"
#include "markdown.h"
#include "suites.h"

#include <err.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_SECONDS = 30, MOST_SECONDS = 86400, EXIT_USAGE = 2 };

/* The suites of a group stand together, since they may share a table. */
static const struct suite {
    const char *group, *name, *summary;
    void (*run)(struct plan *plan);
} suites[] = {
    {"allocators", "binary-trees", "short-lived trees, at depth 18", suite_workload},
    {"allocators", "binary-trees-20", "the same at depth 20", suite_workload},
    {"allocators", "gcbench", "trees built from the top and from the bottom", suite_workload},
    {"allocators", "fragmenter", "buffers that die at random", suite_workload},
    {"allocators", "cache", "young entries in an old table", suite_workload},
    {"allocators", "two-threads", "two threads that build trees", suite_workload},
    {"pauses", "pause-random", "a full pause, against libgc's", suite_pause_random},
    {"pauses", "pause-growth", "a full pause, at ten times the size", suite_pause_growth},
    {"scaling", "scaling", "old pins, finalizers and holes in mcheap", suite_scaling},
    {"shim", "shim-time", "what the shim adds to a pause and to start-up", suite_shim_time},
    {"shim", "shim-instructions", "what it adds to an mcheap program", suite_shim_instructions},
    {"shim", "shim-memory", "its memory over many collections", suite_shim_memory},
    {"libgc", "libgc-collection", "what logging adds to a libgc pause", suite_libgc_collection},
    {"libgc", "libgc-programs", "what logging costs real programs", suite_libgc_programs},
    {"libgc", "leaks", "what --leaks costs them", suite_leaks},
    {"runtimes", "python", "what logging costs a Python script", suite_python},
    {"runtimes", "ruby", "what logging costs a Ruby script", suite_ruby},
    {"reader", "reader", "gctap report on long logs", suite_reader},
};

static struct plan plans[COUNT(suites)];

struct request {
    size_t rounds, seconds, repeats;
    bool quick;
    const char *json_path, *figures_path;
};

static void survey(void) {
    for (size_t i = 0; i < COUNT(suites); i++) {
        plans[i] = (struct plan){.suite = suites[i].name, .surveying = true};
        suites[i].run(&plans[i]);
        plans[i].surveying = false;
    }
}

static void print_usage(FILE *output) {
    fprintf(
        output,
        "usage: bench [OPTION...] [NAME[/ROW]...]\n\n"
        "Runs the named groups, suites or rows, or everything, and prints tables and targets.\n\n"
        "  --runs N        rounds that every comparison gets, up to %d (default %d)\n"
        "  --seconds N     each suite's time for more rounds on open verdicts (default %d)\n"
        "  --repeat N      make N separate runs, and give each figure or else its range\n"
        "  --figures FILE  also write the tables without the targets, for the manual\n"
        "  --json FILE     also write the results as JSON; '-' prints it in place of the tables\n"
        "  --quick         use tiny inputs and one round, to see that everything runs\n",
        MOST_SAMPLES, FIRST_LOOK, DEFAULT_SECONDS);
    for (size_t i = 0; i < COUNT(suites); i++) {
        if (i == 0 || strcmp(suites[i].group, suites[i - 1].group) != 0)
            fprintf(output, "\n%s\n", suites[i].group);
        fprintf(output, "  %-18s %s\n  %-18s rows:", suites[i].name, suites[i].summary, "");
        for (size_t row = 0; row < plans[i].row_count; row++)
            fprintf(output, " %s", plans[i].rows[row].name);
        fputc('\n', output);
    }
    fputs("\nExits with 1 if a run fails or checksums differ. A missed target is only reported.\n",
          output);
}

static size_t parse_number(const char *option, long least, long most) {
    char *end;
    long number = strtol(optarg, &end, 10);
    if (end == optarg || *end || number < least || number > most)
        errx(EXIT_USAGE, "%s takes a number from %ld to %ld, not '%s'", option, least, most,
             optarg);
    return (size_t)number;
}

static struct request parse_options(int argc, char **argv) {
    static const struct option options[] = {
        {"runs", required_argument, NULL, 'r'},   {"seconds", required_argument, NULL, 's'},
        {"repeat", required_argument, NULL, 'n'}, {"figures", required_argument, NULL, 'f'},
        {"json", required_argument, NULL, 'j'},   {"quick", no_argument, NULL, 'q'},
        {"help", no_argument, NULL, 'h'},         {0}};
    struct request request = {.repeats = 1};
    bool has_seconds = false;
    for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        switch (option) {
        case 'r':
            request.rounds = parse_number("--runs", 1, MOST_SAMPLES);
            break;
        case 's':
            request.seconds = parse_number("--seconds", 0, MOST_SECONDS);
            has_seconds = true;
            break;
        case 'n':
            request.repeats = parse_number("--repeat", 1, MOST_REPEATS);
            break;
        case 'f':
            request.figures_path = optarg;
            break;
        case 'j':
            request.json_path = optarg;
            break;
        case 'q':
            request.quick = true;
            break;
        case 'h':
            print_usage(stdout);
            exit(EXIT_SUCCESS);
        default:
            print_usage(stderr);
            exit(EXIT_USAGE);
        }
    }
    if (request.rounds == 0)
        request.rounds = request.quick ? 1 : FIRST_LOOK;
    if (!has_seconds && !request.quick)
        request.seconds = DEFAULT_SECONDS;
    return request;
}

static void choose(char *word) {
    char *row = word;
    const char *name = strsep(&row, "/");
    bool has_suite = false, has_row = false;
    for (size_t i = 0; i < COUNT(suites); i++) {
        if (strcmp(name, suites[i].name) == 0 || strcmp(name, suites[i].group) == 0) {
            has_suite = true;
            has_row |= plan_choose(&plans[i], row);
        }
    }
    if (!has_suite)
        errx(EXIT_USAGE, "there is no suite '%s'; --help lists them", name);
    if (!has_row)
        errx(EXIT_USAGE, "%s has no row '%s'; --help lists them", name, row ? row : "");
}

/* Each group's tables are printed as it ends, unless `output` is NULL. */
static json_t *run_suites(const struct request *request, FILE *output) {
    json_t *results = results_begin(request->rounds, request->quick);
    size_t printed = 0;
    if (output)
        markdown_heading(output, results);
    for (size_t i = 0; i < COUNT(suites); i++) {
        struct plan plan = plans[i];
        plan.rounds = request->rounds;
        plan.seconds = (double)request->seconds;
        plan.quick = request->quick;
        if (plan_has_work(&plan))
            suites[i].run(&plan);
        if (output && (i + 1 == COUNT(suites) || strcmp(suites[i].group, suites[i + 1].group) != 0))
            printed = markdown_tables(output, results, printed);
    }
    return results;
}

static void print_figures(FILE *output, const json_t *results) {
    markdown_heading(output, results);
    markdown_tables(output, results, 0);
}

/* One run ends before the next begins, so that each meets the machine in another state. */
static json_t *run_repeatedly(const struct request *request, FILE *output) {
    json_t *runs = json_array();
    for (size_t i = 0; i < request->repeats; i++) {
        fprintf(stderr, "bench: run %zu of %zu\n", i + 1, request->repeats);
        json_array_append_new(runs, run_suites(request, NULL));
    }
    json_t *results = agreement_of(runs);
    json_decref(runs);
    if (output)
        print_figures(output, results);
    return results;
}

static FILE *open_output(const char *path) {
    if (!path)
        return NULL;
    FILE *file = strcmp(path, "-") == 0 ? stdout : fopen(path, "we");
    if (!file)
        err(EXIT_USAGE, "%s", path);
    return file;
}

static void close_output(FILE *file, const char *path) {
    if (fflush(file) != 0 || ferror(file) || (file != stdout && fclose(file) != 0))
        err(EXIT_FAILURE, "cannot write %s", path);
}

int main(int argc, char **argv) {
    survey();
    struct request request = parse_options(argc, argv);
    for (int i = optind; i < argc; i++)
        choose(argv[i]);
    for (size_t i = 0; optind == argc && i < COUNT(suites); i++)
        plan_choose(&plans[i], NULL);
    FILE *json = open_output(request.json_path), *figures = open_output(request.figures_path);
    FILE *output = json == stdout || figures == stdout ? NULL : stdout;

    scratch_enter();
    json_t *results =
        request.repeats > 1 ? run_repeatedly(&request, output) : run_suites(&request, output);
    if (output)
        markdown_targets(output, results);
    if (figures) {
        print_figures(figures, results);
        close_output(figures, request.figures_path);
    }
    if (json) {
        json_dumpf(results, json, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
        fputc('\n', json);
        close_output(json, request.json_path);
    }
    json_decref(results);
    return EXIT_SUCCESS;
}
