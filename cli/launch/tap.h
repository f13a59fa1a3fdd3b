/* Puts the shim into a command, and gathers the logs of its process tree afterwards. */
#ifndef CLI_TAP_H
#define CLI_TAP_H

#include "model/log.h"

struct tap {
    char *folder; /* temporary; NULL if none is needed */
    char *log;    /* the value of GCTAP_LOG */
    char *shim;   /* its path, fit for LD_PRELOAD */
    bool temporary_log;
    bool keep_folder;
    char run[33]; /* the value of GCTAP_RUN, which tells this run's files from older ones */
    int64_t start_us;
    const char *placeholder; /* the file that was emptied for this run, or NULL */
};

/* For one run of a command. `log` is what GCTAP_LOG takes, or NULL for a temporary file. Returns
 * false after a message. Either way, close the tap. An earlier log of that name is gone once this
 * succeeds. */
bool tap_open(struct tap *tap, const char *log);
void tap_close(struct tap *tap);

/* Sets the variables in this process, which is about to become the command. */
void tap_export(const struct tap *tap);

/* False if the log goes where it cannot be read back: a stream, a pipe or the trace probe. */
bool tap_is_readable(const struct tap *tap);

/* What the run logged, which may be no heap at all; NULL after a message. Says where a log that
 * is kept has gone. */
struct log *tap_read(const struct tap *tap);

#endif
