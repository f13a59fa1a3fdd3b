/* gctap: log files -> read/ -> model/ -> analyse/ -> render/ and export/, driven by commands/. */
#include "commands/commands.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const struct command *const commands[] = {
    &run_command,
    &report_command,
    &export_command,
    &follow_command,
    &compare_command,
    &tune_command,
    NULL,
};

static void print_usage(FILE *out) {
    fputs("gctap turns verbose-GC logs into answers.\n\n", out);
    for (const struct command *const *each = commands; *each; each++)
        fprintf(out, "  gctap %s %s\n      %s\n", (*each)->name, (*each)->synopsis,
                (*each)->purpose);
    fputs("\nA LOG of - is standard input. 'gctap COMMAND --help' says more.\n"
          "Exit status: 0 on success, 1 if a --fail-if holds, 2 for bad usage or input.\n",
          out);
}

static int dispatch(int argc, char **argv) {
    const char *name = argv[0];
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_usage(stdout);
        return EXIT_OK;
    }
    if (strcmp(name, "--version") == 0) {
        puts("gctap " GCTAP_VERSION);
        return EXIT_OK;
    }
    for (const struct command *const *each = commands; *each; each++)
        if (strcmp(name, (*each)->name) == 0)
            return (*each)->run(argc, argv);
    message("there is no command '%s'; 'gctap --help' lists them", name);
    return EXIT_TROUBLE;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_TROUBLE;
    }
    int status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        message("cannot write to standard output: %s", strerror(errno));
        return EXIT_TROUBLE;
    }
    return status;
}
