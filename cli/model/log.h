/* What logs say, whichever dialect they came in: heaps, their pauses, and what happened between.
 *
 * Strings are UTF-8 from the log, so they need escaping. They belong to the log, as do phases and
 * sums. */
#ifndef CLI_LOG_H
#define CLI_LOG_H

#include "model/heap.h"

struct log {
    struct heap **heaps; /* oldest first */
    size_t heap_count;
    size_t damaged; /* stanzas that could not be read */
    struct _xmlDict *strings;
    struct block *blocks; /* what log_keep has copied, newest first */
};

struct log *log_new(void);
void log_free(struct log *log);

/* A copy that lasts as long as the log. Equal strings are one pointer. */
const char *log_intern(struct log *log, const char *string, size_t length);

/* A copy of an array that lasts as long as the log, or NULL if it is empty. */
void *log_keep(struct log *log, const void *items, size_t count, size_t size);

/* A reader builds a pause's phases and sum in storage that it reuses. This returns the pause with
 * them copied into the log, fit to be appended to a heap. */
struct pause log_keep_pause(struct log *log, const struct pause *pause);

#endif
