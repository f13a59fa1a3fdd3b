#include "commands/commands.h"

#include "analyse/findings/findings.h"
#include "commands/gates.h"
#include "html/html.h"
#include "render/render.h"

struct request {
    bool json;
    const char *heap, *html;
    struct gates gates;
};

static void print_help(void) {
    fputs("  --json               print JSON instead of text\n"
          "  --html FILE          write a page with charts instead\n" HEAP_OPTION_HELP
          "  --fail-if CONDITION  exit 1 if it holds for any heap; may be repeated\n",
          stdout);
    puts(IGNORE_OPTION_HELP);
    fputs("A condition is a figure, one of > >= < <= == !=, and a value with its unit:\n"
          "'p99>5ms', 'paused>10%', 'resident>1G', 'findings>0'. Or it is finding=ID, or\n"
          "finding=" ANY_FINDING ". The figures:\n\n",
          stdout);
    for (int i = 0; i < FIGURE_COUNT; i++)
        printf("  %-22s %s\n", figures[i].name, figures[i].label);
    printf("  %-22s %s\n", PHASE_PREFIX "NAME", "Time in the phase of that name");
    puts("\nThe findings:\n");
    for (size_t i = 0; finding_id_at(i); i++)
        printf("  %s\n", finding_id_at(i));
}

static bool parse_options(struct request *request, int argc, char **argv) {
    static const struct option options[] = {
        {"json", no_argument, NULL, 'j'},
        {"html", required_argument, NULL, 'w'},
        {"heap", required_argument, NULL, 'n'},
        FAIL_IF_OPTION,
        IGNORE_OPTION,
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
        else if (!gates_add(&request->gates, option, optarg))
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
    return gates_check(&request->gates, inputs);
}

static int run(int argc, char **argv) {
    struct request request = {0};
    struct inputs inputs = {0};
    int status = EXIT_TROUBLE;
    if (parse_options(&request, argc, argv) &&
        inputs_read(&inputs, argv + optind, (size_t)(argc - optind), request.heap)) {
        inputs_look_around(&inputs, argv + optind, (size_t)(argc - optind));
        gates_ignore(&request.gates, &inputs);
        status = report(&request, &inputs);
    }
    inputs_free(&inputs);
    gates_free(&request.gates);
    return status;
}

const struct command report_command = {
    "report",
    "[--json | --html FILE] [--heap N] [--fail-if 'p99>5ms'] [--ignore ID] LOG...",
    "Summarise pauses and memory, and say what is wrong",
    print_help,
    run,
};
