#include "read/read.h"

#include "common/memory.h"
#include "common/text.h"
#include "common/units.h"
#include "naming/naming.h"
#include "read/join.h"
#include "read/settle.h"
#include "read/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum { CHUNK_BYTES = 64 * 1024, CHUNKS_BETWEEN_PROGRESS = 256 };

struct input {
    const char *name;
    gzFile file; /* zlib passes plain files through */
    off_t size;  /* 0 for a pipe */
};

static void complain_of(const char *name, int cause) {
    char *first_of_set = string_format("%s.001", name);
    if (cause == ENOENT && access(first_of_set, F_OK) == 0)
        message("there is no %s, but a rotated set; name its files, as in %s.*", name, name);
    else
        message("cannot open %s: %s", name, strerror(cause));
    free(first_of_set);
}

static const char *input_name(const char *path) {
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

static bool input_open(struct input *input, const char *path) {
    bool standard = strcmp(path, "-") == 0;
    input->name = input_name(path);
    int descriptor = standard ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        complain_of(input->name, errno);
        return false;
    }
    struct stat status;
    input->size = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
    input->file = checked(gzdopen(descriptor, "rb"));
    return true;
}

static void show_progress(const struct input *input) {
    const char *name = basename(input->name);
    if (input->size > 0)
        progress_show("reading %.50s: %.0f%%", name,
                      100.0 * (double)gzoffset(input->file) / (double)input->size);
    else
        progress_show("reading %.50s: %s", name, AS_SIZE(gztell(input->file)));
}

/* What was decompressed before any damage still counts. */
static bool input_ended_well(const struct input *input) {
    int code, cause = errno;
    gzerror(input->file, &code);
    if (code == Z_ERRNO)
        message("cannot read %s: %s", input->name, strerror(cause));
    else if (code != Z_OK)
        message("%s: warning: the compressed data is %s", input->name,
                code == Z_BUF_ERROR ? "cut short" : "damaged; the rest is lost");
    return code != Z_ERRNO;
}

static bool pump(const struct input *input, struct stream *stream, unsigned options) {
    static char chunk[CHUNK_BYTES];
    size_t chunks = 0;
    for (int length; (length = gzread(input->file, chunk, sizeof chunk)) > 0;) {
        if (!stream_feed(stream, chunk, (size_t)length))
            return false;
        if (++chunks % CHUNKS_BETWEEN_PROGRESS == 0 && !(options & READ_NO_PROGRESS))
            show_progress(input);
    }
    return input_ended_well(input) && stream_finish(stream, options & READ_FRESH) &&
           !stream_is_foreign(stream, true);
}

static bool read_one(struct fragments *fragments, const char *path, unsigned options) {
    struct input input;
    if (!input_open(&input, path))
        return false;
    struct stream *stream = stream_open(input.name, fragments->log, fragments_add, fragments);
    bool succeeded = pump(&input, stream, options);
    progress_clear();
    stream_close(stream);
    fragments_end_file(fragments);
    gzclose(input.file);
    return succeeded;
}

struct log *read_logs(const char *const *paths, size_t count, unsigned options) {
    struct fragments fragments = {.log = log_new()};
    bool succeeded = true;
    for (size_t i = 0; i < count && succeeded; i++)
        succeeded = read_one(&fragments, paths[i], options);
    int64_t repeated = join_fragments(&fragments);
    log_settle(fragments.log);
    if (succeeded && repeated > 0)
        message("%" PRId64 " pauses were given more than once, and count once", repeated);
    if (succeeded && fragments.log->heap_count == 0 && !(options & READ_FRESH)) {
        message("%s%s no stanza: nothing has been logged yet", input_name(paths[0]),
                count == 1 ? " has" : " and the other logs have");
        succeeded = false;
    }
    if (succeeded) {
        name_log(fragments.log);
        return fragments.log;
    }
    log_free(fragments.log);
    return NULL;
}
