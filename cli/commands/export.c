#include "commands/commands.h"

#include "commands/gates.h"
#include "export/openmetrics.h"

#include <stdlib.h>
#include <string.h>

struct request {
    const struct export_format *format;
    const char *heap;
    struct labels labels;
    struct gates gates;
};

static void print_help(void) {
    fputs(HEAP_OPTION_HELP IGNORE_OPTION_HELP
          "  --label NAME=VALUE   a label for every sample of openmetrics; may be repeated\n"
          "  --to FORMAT          what to write to standard output:\n\n",
          stdout);
    for (const struct export_format *format = export_formats; format->name; format++)
        printf("  %-20s %s\n", format->name, format->purpose);
}

static bool choose_format(struct request *request, const char *name) {
    const struct export_format *format = export_formats;
    while (name && format->name && strcmp(format->name, name) != 0)
        format++;
    if (!name)
        usage_error(&export_command, "choose a format with --to");
    else if (!format->name)
        usage_error(&export_command, "there is no format '%s'", name);
    else if (request->labels.count > 0 && format->write != export_openmetrics)
        usage_error(&export_command, "only openmetrics takes --label");
    else
        request->format = format;
    return request->format != NULL;
}

static bool add_label(struct request *request, const char *label) {
    const char *objection = labels_add(&request->labels, label);
    if (objection)
        message("--label '%s': %s", label, objection);
    return !objection;
}

static bool parse_options(struct request *request, int argc, char **argv) {
    static const struct option options[] = {
        {"to", required_argument, NULL, 't'},
        {"heap", required_argument, NULL, 'n'},
        {"label", required_argument, NULL, 'l'},
        IGNORE_OPTION,
        {0},
    };
    const char *name = NULL;
    for (int option;
         (option = next_option(&export_command, argc, argv, options, OPTIONS_ANYWHERE)) != -1;) {
        if (option == 't')
            name = optarg;
        else if (option == 'n')
            request->heap = optarg;
        else if (option == 'l' ? !add_label(request, optarg)
                               : !gates_add(&request->gates, option, optarg))
            return false;
    }
    if (!choose_format(request, name))
        return false;
    if (optind == argc)
        usage_error(&export_command, "name at least one log");
    return optind < argc;
}

static bool can_be_written(const struct export_format *format, const struct inputs *inputs) {
    for (size_t i = 0; i < inputs->count; i++) {
        if (format->needs_times && !heap_is_timed(inputs->summaries[i].heap)) {
            message("%s needs to know when each pause came, and this log does not say; csv, jsonl "
                    "and openmetrics do without",
                    format->name);
            return false;
        }
    }
    return true;
}

static int run(int argc, char **argv) {
    struct request request = {0};
    struct inputs inputs = {0};
    bool ready = parse_options(&request, argc, argv) &&
                 inputs_read(&inputs, argv + optind, (size_t)(argc - optind), request.heap) &&
                 can_be_written(request.format, &inputs);
    gates_ignore(&request.gates, &inputs);
    if (ready && request.labels.count > 0)
        openmetrics_write(stdout, inputs.summaries, inputs.count, &request.labels);
    else if (ready)
        request.format->write(stdout, inputs.summaries, inputs.count);
    inputs_free(&inputs);
    gates_free(&request.gates);
    free(request.labels.items);
    return ready ? EXIT_OK : EXIT_TROUBLE;
}

const struct command export_command = {
    "export",
    "--to csv|jsonl|perfetto|openmetrics|omr|folded|folded-live [--heap N] [--ignore ID] "
    "[--label NAME=VALUE] LOG...",
    "Convert logs for other tools",
    print_help,
    run,
};
