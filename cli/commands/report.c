#include "commands/commands.h"

#include "analyse/condition.h"
#include "commands/inputs.h"
#include "common/memory.h"
#include "html/html.h"
#include "render/render.h"

#include <stdlib.h>

struct request {
    bool json;
    const char *heap, *html;
    struct condition *conditions;
    size_t condition_count;
};

static void print_help(void) {
    fputs("  --json               print JSON instead of text\n"
          "  --html FILE          write a page with charts instead\n" HEAP_OPTION_HELP
          "  --fail-if CONDITION  exit 1 if it holds for any heap; may be repeated\n\n"
          "A condition is a figure, one of > >= < <= == !=, and a value with its unit:\n"
          "'p99>5ms', 'paused>10%', 'resident>1G', 'findings>0'. The figures:\n\n",
          stdout);
    for (int i = 0; i < FIGURE_COUNT; i++)
        printf("  %-22s %s\n", figures[i].name, figures[i].label);
    printf("  %-22s %s\n", PHASE_PREFIX "NAME", "Time in the phase of that name");
}

static bool parse_options(struct request *request, int argc, char **argv) {
    static const struct option options[] = {
        {"json", no_argument, NULL, 'j'},
        {"html", required_argument, NULL, 'w'},
        {"heap", required_argument, NULL, 'n'},
        {"fail-if", required_argument, NULL, 'f'},
        {0},
    };
    for (int option;
         (option = next_option(&report_command, argc, argv, options, OPTIONS_ANYWHERE)) != -1;) {
        if (option == 'j')
            request->json = true;
        else if (option == 'w')
            request->html = optarg;
        else if (option == 'n')
            request->heap = optarg;
        else if (!parse_condition(optarg, &request->conditions[request->condition_count++]))
            return false;
    }
    if (request->json && request->html) {
        usage_error(&report_command, "choose one of --json and --html");
        return false;
    }
    if (optind == argc)
        usage_error(&report_command, "name at least one log");
    return optind < argc;
}

static int report(const struct request *request, const struct inputs *inputs) {
    if (request->html) {
        if (!html_write(request->html, inputs->summaries, inputs->count))
            return EXIT_TROUBLE;
    } else if (request->json) {
        print_json(report_json(inputs->summaries, inputs->count, inputs->log->damaged));
    } else {
        render_text(stdout, inputs->summaries, inputs->count, inputs->log->damaged);
    }
    int status = EXIT_OK;
    for (size_t i = 0; i < request->condition_count; i++) {
        int verdict = check_condition(&request->conditions[i], inputs->summaries, inputs->count);
        if (verdict != EXIT_OK && status != EXIT_CONDITION_HOLDS)
            status = verdict;
    }
    return status;
}

static int run(int argc, char **argv) {
    struct request request = {.conditions = zeroed((size_t)argc, sizeof *request.conditions)};
    struct inputs inputs = {0};
    int status = EXIT_TROUBLE;
    if (parse_options(&request, argc, argv) &&
        inputs_read(&inputs, argv + optind, (size_t)(argc - optind), request.heap))
        status = report(&request, &inputs);
    inputs_free(&inputs);
    free(request.conditions);
    return status;
}

const struct command report_command = {
    "report",
    "[--json | --html FILE] [--heap N] [--fail-if 'p99>5ms'] LOG...",
    "Summarise pauses and memory, and say what is wrong",
    print_help,
    run,
};
