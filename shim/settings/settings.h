/* The GCTAP_ variables, read once. */
#ifndef SHIM_SETTINGS_H
#define SHIM_SETTINGS_H

#include "base/figure.h"
#include "settings/signature.h"

#include <limits.h>
#include <stdint.h>

enum { SETTINGS_MAX = 15 };

struct settings {
    char log[PATH_MAX];
    unsigned rotate_files;                /* 0: no rotation */
    uint64_t rotate_pauses, rotate_bytes; /* one of them is 0 */
    bool live_in_blocks;
    bool stacks;
    bool leaks;
    uint64_t leaks_seed;  /* 0: another in each run */
    int python_threshold; /* 0 leaves it alone */
    figure min_pause_ns;  /* shorter pauses are added up; UNKNOWN leaves it to the source */
    uint32_t sources;     /* bit N is for row N of the table of sources; 0 if none was named */
    struct signatures wrapped;
    /* The variables with a bad value, up to a NULL. Children do not get them, so that a run
     * complains once. */
    const char *rejected[SETTINGS_MAX + 1];
};

extern struct settings *settings;

/* Whether GCTAP_LOG is set, and the process is not setuid or setgid. */
bool settings_ask_for_log(void);

/* A bad value gets a line on stderr, and the setting keeps its default. */
bool settings_read(void);

#endif
