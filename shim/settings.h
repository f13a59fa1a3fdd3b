/* The GCTAP_ variables, read once. */
#ifndef SHIM_SETTINGS_H
#define SHIM_SETTINGS_H

#include "sources/wrap/signature.h"

#include <limits.h>
#include <stdint.h>

struct settings {
    char log[PATH_MAX];
    unsigned rotate_files;                /* 0: no rotation */
    uint64_t rotate_pauses, rotate_bytes; /* one of them is 0 */
    bool live_in_blocks;
    bool stacks;
    struct signatures wrapped;
    const char *rejected[8]; /* names, up to a NULL; one complaint is enough for a whole run */
};

extern struct settings *settings;

/* Whether GCTAP_LOG is set, and the process is not setuid or setgid. */
bool settings_ask_for_log(void);

/* A bad value gets a line on stderr, and the setting keeps its default. */
bool settings_read(void);

#endif
