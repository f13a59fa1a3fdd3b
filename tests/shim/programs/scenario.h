/* A host program is a table of scenarios: PROGRAM SCENARIO [COUNT]. */
#ifndef HOSTS_SCENARIO_H
#define HOSTS_SCENARIO_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct scenario {
    const char *name; /* NULL ends a table */
    void (*run)(long count);
};

static inline void require(int holds, const char *condition, int line) {
    if (!holds) {
        dprintf(STDERR_FILENO, "line %d: not so: %s\n", line, condition);
        _exit(99);
    }
}

#define REQUIRE(condition) require(!!(condition), #condition, __LINE__)

/* Whether the table had the scenario. */
static inline int play(const struct scenario *table, int argc, char **argv) {
    for (; argc > 1 && table->name; table++) {
        if (strcmp(table->name, argv[1]) == 0) {
            table->run(argc > 2 ? strtol(argv[2], NULL, 10) : 1);
            return 1;
        }
    }
    return 0;
}

#endif
