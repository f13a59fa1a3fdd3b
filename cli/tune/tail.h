/* Keeps the end of what a command writes to a stream, however much that is. */
#ifndef CLI_TAIL_H
#define CLI_TAIL_H

#include <stdbool.h>
#include <stddef.h>

enum { TAIL_BYTES = 200 };

struct tail {
    int reader, writer; /* a pipe; the command gets a copy of the writer */
    size_t length;
    char bytes[TAIL_BYTES + 1];
};

/* False, with errno set, if there is no pipe to be had. */
bool tail_open(struct tail *tail);
void tail_close(struct tail *tail);

/* Takes at most a pipeful, and never waits. */
void tail_read(struct tail *tail);

/* The last line that is not empty, or "". It ends the reading. */
const char *tail_last_line(struct tail *tail);

#endif
