/* The options --fail-if and --ignore, which several commands share. */
#ifndef CLI_GATES_H
#define CLI_GATES_H

#include "analyse/condition.h"
#include "commands/inputs.h"

/* The `val` of each option. */
enum { OPTION_FAIL_IF = 'f', OPTION_IGNORE = 'i' };

#define FAIL_IF_OPTION \
    { "fail-if", required_argument, NULL, OPTION_FAIL_IF }
#define IGNORE_OPTION \
    { "ignore", required_argument, NULL, OPTION_IGNORE }
#define IGNORE_OPTION_HELP "  --ignore ID          leave out that finding; may be repeated\n"

/* It starts zeroed, but for `compares`. */
struct gates {
    bool compares; /* there will be two logs, so a condition may be about a change */
    struct condition *conditions;
    size_t condition_count;
    const char **ignored;
    size_t ignored_count;
};

/* Takes one of the two options. False, after a message, if its value is bad. */
bool gates_add(struct gates *gates, int option, const char *value);
void gates_free(struct gates *gates);

/* Takes the ignored findings out of the summaries, and says which there were. */
void gates_ignore(const struct gates *gates, struct inputs *inputs);

/* Checks every condition against every heap but those of outdated runs, and returns an exit status.
 */
int gates_check(const struct gates *gates, const struct inputs *inputs);

/* One of two logs that are compared. */
struct side {
    struct inputs inputs;
    size_t first_current; /* heaps before this one are of an earlier run */
    struct summary *shown;
};

/* The same for the two heaps that are shown. A finding also counts in any other heap of `after`, if
 * no heap of `before` has it. */
int gates_compare(const struct gates *gates, const struct side *before, const struct side *after);

#endif
