/* Whether the loader of a program can take the shim. */
#ifndef CLI_LOADER_H
#define CLI_LOADER_H

#include <stdbool.h>

struct misfit {
    char *file;      /* the program or its interpreter. NULL, like the reason, if the shim fits */
    char *reason;    /* to follow the file's name in a sentence */
    bool is_harmful; /* the loader would complain of the shim, or end the program */
};

/* Of a command by its name, and of the interpreters that it needs. */
struct misfit loader_misfit(const char *command, const char *shim);
void misfit_free(struct misfit *misfit);

#endif
