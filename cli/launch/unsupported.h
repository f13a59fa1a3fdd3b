/* Runtimes that have a collector which gctap cannot log. */
#ifndef CLI_UNSUPPORTED_H
#define CLI_UNSUPPORTED_H

struct unsupported_runtime {
    const char *name;
    const char *instead; /* what does work, as a clause; or NULL */

    /* Any one of these gives it away, and each may be NULL. */
    const char *programs; /* file names, separated by spaces; a version number may follow each */
    const char *library;  /* how the name of one that it needs begins */
    const char *section;  /* one that its compiler puts into every program */
};

/* The runtime that this program is or contains, or that interprets it; or NULL. */
const struct unsupported_runtime *unsupported_runtime_of(const char *program);

#endif
