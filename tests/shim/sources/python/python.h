/* Runs the scripts of programs/python on Debian's Python, or on the one that TEST_PYTHON names. */
#ifndef TESTS_PYTHON_H
#define TESTS_PYTHON_H

#include "preload.h"

#include <stdlib.h>

static inline const char *python(void) {
    const char *chosen = getenv("TEST_PYTHON");
    return chosen ? chosen : "/usr/bin/python3";
}

#define SCRIPT(name, ...) \
    LIST(python(), "-B", (SOURCE_DIR "/tests/shim/programs/python/" name ".py"), __VA_ARGS__)

#define ON_PYTHON_WITH(...) LOGGED_WITH(FOREIGN, "GCTAP_SOURCES=python", __VA_ARGS__)
#define ON_PYTHON ON_PYTHON_WITH("GCTAP_STACKS=0")
#define EVERYTHING "GCTAP_MIN_PAUSE=0", "GCTAP_STACKS=1", "GCTAP_LEAKS=1"

static inline long collections_in(xmlDoc *log) {
    return (long)log_number(log, "count(//pause) + sum(//sum/@count) + sum(//earlier/@*)");
}

/* Reads the next number of a script's output. */
static inline long next_number(const char **output) {
    char *end;
    long number = strtol(*output, &end, 10);
    cr_assert(end != *output, "no number in \"%s\"", *output);
    *output = end;
    return number;
}

#endif
