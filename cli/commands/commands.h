/* The subcommands. To add one, define its `struct command` and give it a row in main.c. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "common/message.h"

#include <getopt.h>

struct command {
    const char *name;
    const char *synopsis;     /* what follows the name */
    const char *purpose;      /* one line */
    void (*print_help)(void); /* what --help prints below those two */
    /* argv[0] is the name. Returns the exit status; main checks that stdout was written. */
    int (*run)(int argc, char **argv);
};

extern const struct command run_command, tune_command;
extern const struct command compare_command;
extern const struct command export_command;
extern const struct command follow_command;
extern const struct command report_command;

/* getopt_long for long options, whose `val` is anything but 'h', '?' and ':'; -1 ends them and
 * leaves the operands at argv[optind]. It answers --help and mistakes itself, and exits. With
 * OPTIONS_FIRST, the first operand ends the options, as a command to run must. */
enum option_order { OPTIONS_ANYWHERE, OPTIONS_FIRST };
int next_option(const struct command *command, int argc, char **argv, const struct option *options,
                enum option_order order);

/* Prints the message and the synopsis. Returns EXIT_TROUBLE. */
int usage_error(const struct command *command, const char *format, ...) PRINTF_LIKE(2);

#endif
