/* stderr and stdout, as they were when the process started. */
#include "host/process.h"
#include "outputs/output.h"
#include "outputs/pipe.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* The stream that was opened last, which is the one that is written next. */
static int stream;
static bool stream_is_file, stream_is_device;

static enum output_state open_stream(const struct descriptor *descriptor) {
    struct stat status;
    if (!descriptor_check(descriptor, &status))
        return OUTPUT_ABSENT;
    stream = descriptor->number;
    stream_is_file = S_ISREG(status.st_mode);
    stream_is_device = S_ISCHR(status.st_mode);
    return OUTPUT_OPEN;
}

/* A terminal with room may take a single byte and then block, so it is opened afresh, with our own
 * flags. That would not do for the master side of a pseudo-terminal: it would make a new one. */
static struct descriptor open_terminal(void) {
    unsigned number = 0;
    if (!stream_is_device || !isatty(stream) || ioctl(stream, TIOCGPTN, &number) == 0)
        return (struct descriptor){0};
    char path[32];
    struct stat status;
    snprintf(path, sizeof path, "/proc/self/fd/%d", stream);
    return descriptor_open(path, O_WRONLY, &status);
}

/* The descriptor's flags are the host's, so the way not to block is to ask for room first, and
 * then write no more than a pipe with room always takes. */
static size_t write_stream(const char *text, size_t size, bool is_pause, int *error) {
    (void)is_pause;
    if (stream_is_file)
        return descriptor_write(stream, text, size, error);
    size_t done = 0;
    struct descriptor terminal = open_terminal();
    if (terminal.valid) {
        done = descriptor_write(terminal.number, text, size, error);
        descriptor_close(&terminal);
        return done;
    }
    while (done < size && descriptor_has_room(stream)) {
        size_t piece = pipe_piece(text + done, size - done);
        size_t written = descriptor_write(stream, text + done, piece, error);
        done += written;
        if (written < piece)
            break;
    }
    return done;
}

static int blocking_descriptor(void) {
    return stream_is_file || (fcntl(stream, F_GETFL) & O_NONBLOCK) ? -1 : stream;
}

static const char *name_stderr(void) {
    return "stderr";
}

static const char *name_stdout(void) {
    return "stdout";
}

static enum output_state open_stderr(int *error) {
    (void)error;
    return open_stream(&process->standard_error);
}

static enum output_state open_stdout(int *error) {
    (void)error;
    return open_stream(&process->standard_output);
}

const struct output stderr_output = {
    .framed = true,
    .name = name_stderr,
    .open = open_stderr,
    .write = write_stream,
    .blocking_descriptor = blocking_descriptor,
};

const struct output stdout_output = {
    .framed = true,
    .name = name_stdout,
    .open = open_stdout,
    .write = write_stream,
    .blocking_descriptor = blocking_descriptor,
};
