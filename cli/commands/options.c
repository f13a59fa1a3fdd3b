#include "commands/commands.h"

#include "common/text.h"

#include <stdlib.h>
#include <string.h>

int usage_error(const struct command *command, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *complaint = string_vformat(format, arguments);
    va_end(arguments);
    message("%s", complaint);
    free(complaint);
    fprintf(stderr, "usage: gctap %s %s\n", command->name, command->synopsis);
    return EXIT_TROUBLE;
}

int next_option(const struct command *command, int argc, char **argv, const struct option *options,
                enum option_order order) {
    opterr = 0;
    int option = getopt_long(argc, argv, order == OPTIONS_FIRST ? "+:h" : ":h", options, NULL);
    const char *word = argv[optind - 1];
    if (option == 'h' || (option == '?' && strcmp(word, "--help") == 0)) {
        printf("usage: gctap %s %s\n\n%s.\n\n", command->name, command->synopsis, command->purpose);
        command->print_help();
        exit(EXIT_OK);
    }
    if (option == ':')
        exit(usage_error(command, "%s needs a value", word));
    if (option == '?' && optopt && strncmp(word, "--", 2) != 0)
        exit(usage_error(command, "unknown option -%c", optopt));
    if (option == '?')
        exit(usage_error(command, "unknown option %s", word));
    return option;
}
