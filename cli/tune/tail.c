#include "tune/tail.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* A large pipe keeps a talkative command from waiting on us, which would count as its time. */
enum { PIPE_BYTES = 1024 * 1024 };

bool tail_open(struct tail *tail) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    /* The pipe may have taken the number of a closed standard stream. */
    *tail = (struct tail){.reader = ends[0],
                          .writer = fcntl(ends[1], F_DUPFD_CLOEXEC, STDERR_FILENO + 1)};
    close(ends[1]);
    fcntl(tail->reader, F_SETFL, O_NONBLOCK);
    fcntl(tail->reader, F_SETPIPE_SZ, PIPE_BYTES);
    return true;
}

void tail_close(struct tail *tail) {
    close(tail->reader);
    close(tail->writer);
}

void tail_read(struct tail *tail) {
    static char buffer[TAIL_BYTES + PIPE_BYTES];
    ssize_t got = read(tail->reader, buffer + tail->length, PIPE_BYTES);
    if (got <= 0)
        return;
    memcpy(buffer, tail->bytes, tail->length);
    size_t all = tail->length + (size_t)got;
    tail->length = all < TAIL_BYTES ? all : TAIL_BYTES;
    memcpy(tail->bytes, buffer + all - tail->length, tail->length);
}

const char *tail_last_line(struct tail *tail) {
    tail_read(tail);
    for (char *nul; (nul = memchr(tail->bytes, '\0', tail->length));)
        *nul = '\n';
    tail->bytes[tail->length] = '\0';
    const char *last = "";
    for (char *rest = tail->bytes, *line; (line = strsep(&rest, "\r\n"));)
        if (*line)
            last = line;
    return last;
}
