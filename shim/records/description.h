/* What a source says of its heap as a whole. */
#ifndef SHIM_DESCRIPTION_H
#define SHIM_DESCRIPTION_H

#include "base/figure.h"
#include "base/text.h"

enum { DESCRIPTION_SETTINGS_MAX = 20 };

struct setting {
    const char *name;
    const char *text; /* or NULL, and then the number */
    figure number;
};

/* Strings that it points to last as long as the process. */
struct description {
    char collector[64], version[32];
    const char *policy;
    figure initial_bytes, max_bytes, threads;
    struct setting settings[DESCRIPTION_SETTINGS_MAX]; /* up to the first without a name */
    uint64_t default_min_pause_ns;                     /* where GCTAP_MIN_PAUSE is not set */
    /* Scripts start other programs. One of those whose collector does not say this takes the log's
     * name from a process in which all collectors do. */
    bool yields_log_name;
};

/* One in which all else is unknown. The version may be NULL. */
static inline struct description description_of(const char *collector, const char *version) {
    struct description description = {
        .initial_bytes = UNKNOWN, .max_bytes = UNKNOWN, .threads = UNKNOWN};
    text_copy(description.collector, sizeof description.collector, collector);
    text_copy(description.version, sizeof description.version, version);
    return description;
}

#endif
