/* Reads logs, as people really bring them, into the model. */
#ifndef CLI_READ_H
#define CLI_READ_H

#include "model/log.h"

enum read_options {
    /* For logs that the caller has just had written: a file may be empty or hold no heap, and
     * an unfinished last stanza is no surprise. */
    READ_FRESH = 1,
    READ_NO_PROGRESS = 2,
};

/* Merges the files ("-" is standard input), in any order and gzipped or not, and names their
 * addresses. Damage gives a warning. Returns NULL after a message if a file is unreadable or no
 * log. */
struct log *read_logs(const char *const *paths, size_t count, unsigned options);

#endif
