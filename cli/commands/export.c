#include "commands/commands.h"

#include "commands/inputs.h"
#include "export/export.h"

#include <string.h>

static void print_help(void) {
    fputs(HEAP_OPTION_HELP "  --to FORMAT          what to write to standard output:\n\n", stdout);
    for (const struct export_format *format = export_formats; format->name; format++)
        printf("  %-20s %s\n", format->name, format->purpose);
}

static int run(int argc, char **argv) {
    static const struct option options[] = {
        {"to", required_argument, NULL, 't'},
        {"heap", required_argument, NULL, 'n'},
        {0},
    };
    const char *name = NULL, *heap = NULL;
    for (int option;
         (option = next_option(&export_command, argc, argv, options, OPTIONS_ANYWHERE)) != -1;)
        *(option == 't' ? &name : &heap) = optarg;
    if (!name)
        return usage_error(&export_command, "choose a format with --to");
    const struct export_format *format = export_formats;
    while (format->name && strcmp(format->name, name) != 0)
        format++;
    if (!format->name)
        return usage_error(&export_command, "there is no format '%s'", name);
    if (optind == argc)
        return usage_error(&export_command, "name at least one log");

    struct inputs inputs;
    bool readable = inputs_read(&inputs, argv + optind, (size_t)(argc - optind), heap);
    if (readable)
        format->write(stdout, inputs.summaries, inputs.count);
    inputs_free(&inputs);
    return readable ? EXIT_OK : EXIT_TROUBLE;
}

const struct command export_command = {
    "export",
    "--to csv|jsonl|perfetto|openmetrics|omr|folded [--heap N] LOG...",
    "Convert logs for other tools",
    print_help,
    run,
};
