#include "outputs/pipe.h"

#include "host/process.h"
#include "outputs/name.h"
#include "outputs/output.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/ioctl.h>

static struct descriptor target, current;
static bool is_fifo, reader_left;

void pipe_aim_at(const struct stat *status) {
    target = (struct descriptor){.device = status->st_dev, .inode = status->st_ino};
    is_fifo = S_ISFIFO(status->st_mode);
}

size_t pipe_piece(const char *text, size_t size) {
    if (size <= PIPE_BUF)
        return size;
    size_t line_end = PIPE_BUF;
    for (size_t end = PIPE_BUF; end > 1; end--) {
        if (text[end - 1] == '\n' && text[end - 2] == '\n')
            return end;
        if (text[end - 1] == '\n' && line_end == PIPE_BUF)
            line_end = end;
    }
    return line_end;
}

static const char *name(void) {
    return name_expand((struct name_parts){0});
}

static enum output_state open_pipe(int *error) {
    struct stat status;
    if (descriptor_check(&current, &status))
        return OUTPUT_OPEN;
    /* A name such as /dev/fd/63 may by now be something of the host's. */
    if (stat(name(), &status) != 0 || !descriptor_leads_to(&target, &status))
        return OUTPUT_ABSENT;
    current = descriptor_open(name(), O_WRONLY, &status);
    if (!current.valid) {
        *error = errno;
        return is_fifo && errno == ENXIO ? OUTPUT_ABSENT : OUTPUT_FAILED;
    }
    enum output_state state = reader_left ? OUTPUT_NEW : OUTPUT_OPEN;
    reader_left = false;
    return state;
}

/* The kernel fills a pipe by pages, of which any two neighbours hold at least a page of bytes. */
static bool surely_fits(size_t size) {
    int queued = 0;
    int capacity = fcntl(current.number, F_GETPIPE_SZ);
    if (capacity < 0 || ioctl(current.number, FIONREAD, &queued) != 0 || queued == 0)
        return true;
    return 2 * (size_t)queued + size + 3 * process->page_bytes <= (size_t)capacity;
}

static size_t write_pipe(const char *text, size_t size, bool is_pause, int *error) {
    (void)is_pause;
    if (is_fifo && size > PIPE_BUF && !surely_fits(size))
        return 0;
    size_t written = descriptor_write(current.number, text, size, error);
    if (*error == EPIPE) {
        descriptor_close(&current);
        reader_left = true;
    }
    return written;
}

static void make_room(void) {
    struct stat status;
    int queued = 0;
    if (is_fifo && descriptor_check(&current, &status) &&
        ioctl(current.number, FIONREAD, &queued) == 0 && queued > 0)
        fcntl(current.number, F_SETPIPE_SZ, 4 * (long)fcntl(current.number, F_GETPIPE_SZ));
}

static void forget(void) {
    descriptor_close(&current);
}

const struct output pipe_output = {
    .framed = true,
    .name = name,
    .open = open_pipe,
    .write = write_pipe,
    .make_room = make_room,
    .forget = forget,
};
