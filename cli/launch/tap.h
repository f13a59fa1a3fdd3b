/* Puts the shim into a command, and gathers the logs of its process tree afterwards. */
#ifndef CLI_TAP_H
#define CLI_TAP_H

#include "model/log.h"

struct tap_request {
    const char *command; /* its name */
    const char *log;     /* what GCTAP_LOG takes, or NULL for a temporary file */
    bool libgc_stats;    /* have libgc write its own text, and preload nothing */
};

struct tap {
    struct tap_request request;
    char *folder; /* temporary; NULL if none is needed */
    char *log;    /* the value of GCTAP_LOG, or of GC_LOG_FILE */
    char *shim;   /* its path; NULL if it is not to be preloaded */
    char *usher;  /* the path that goes into LD_PRELOAD */
    bool temporary_log;
    bool keep_folder;
    char run[33]; /* the value of GCTAP_RUN, which tells this run's files from older ones */
    int64_t start_us, monotonic_start_ns;
    const char *placeholder; /* the file that was emptied for this run, or NULL */
};

/* For one run of a command. Returns false after a message. Either way, close the tap. An earlier
 * log of that name is gone once this succeeds. */
bool tap_open(struct tap *tap, struct tap_request request);
void tap_close(struct tap *tap);

/* Sets the variables in this process, which is about to become the command. */
void tap_export(const struct tap *tap);

/* False if the log goes where it cannot be read back: a stream, a pipe or the trace probe. */
bool tap_is_readable(const struct tap *tap);

/* What the run logged, which may be no heap at all; NULL after a message. Says where a log that
 * is kept has gone. */
struct log *tap_read(const struct tap *tap);

#endif
