/* What the start of a file says of the run that wrote it. */
#ifndef CLI_HEAD_H
#define CLI_HEAD_H

#include "model/measurement.h"

struct log_head {
    char run[65];          /* empty unless gctap has logged a heap in it */
    int64_t pid, epoch_us; /* of its first heap. A placeholder has only the time */
    int64_t file_bytes;
};

/* False unless it is a regular file that begins as a verbose-GC log does. */
bool log_head_read(const char *path, struct log_head *head);

/* Replaces the file with a log that has no stanza, and says only when a run began. It shows that
 * the files beside it are of earlier runs. False, with errno set, on failure. */
bool placeholder_write(const char *path, int64_t epoch_us);

#endif
