/* Counts the pauses that a follower never saw, because their file was replaced before it looked, or
 * because they were never written. The totals in each file tell how many pauses came before. */
#ifndef CLI_MISSES_H
#define CLI_MISSES_H

#include "read/event.h"

struct misses;

struct misses *misses_new(void);
void misses_free(struct misses *misses);

/* Every event, with a number for the file that it came from. */
void misses_note(struct misses *misses, size_t file, const struct event *event);

/* Call it after each look at all the files. It has a message for what was absent at the previous
 * call and still is; until then, a pause may only be in a file that had yet to be read. */
void misses_tell(struct misses *misses);

#endif
