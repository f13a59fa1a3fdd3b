#include "read/stream.h"

#include "common/memory.h"
#include "common/message.h"
#include "read/reader.h"

#include <stdlib.h>
#include <string.h>

struct stream {
    char *name;
    char head[16 * 1024];
    size_t head_length;
    size_t first, end; /* the readers that are still fed: all, or the one that recognised it */
    void *states[];    /* one for each reader */
};

struct stream *stream_open(const char *name, struct log *log, event_fn *receive, void *context) {
    struct stream *stream = zeroed(1, sizeof *stream + reader_count * sizeof(void *));
    stream->name = checked(strdup(name));
    stream->end = reader_count;
    for (size_t i = 0; i < reader_count; i++)
        stream->states[i] =
            readers[i]->open(stream->name, log, (struct receiver){receive, context});
    return stream;
}

void stream_close(struct stream *stream) {
    for (size_t i = 0; i < reader_count; i++)
        readers[i]->close(stream->states[i]);
    free(stream->name);
    free(stream);
}

static enum recognition recognition_by(const struct stream *stream, size_t reader) {
    return readers[reader]->recognises(stream->states[reader], stream->head, stream->head_length);
}

static void keep_only_if_recognised(struct stream *stream, size_t reader) {
    if (recognition_by(stream, reader) == FORMAT_RECOGNISED) {
        stream->first = reader;
        stream->end = reader + 1;
    }
}

bool stream_feed(struct stream *stream, const char *bytes, size_t length) {
    size_t room = sizeof stream->head - stream->head_length;
    memcpy(stream->head + stream->head_length, bytes, length < room ? length : room);
    stream->head_length += length < room ? length : room;

    for (size_t i = stream->first; i < stream->end; i++) {
        if (!readers[i]->feed(stream->states[i], bytes, length))
            return false;
        keep_only_if_recognised(stream, i);
    }
    return true;
}

bool stream_finish(struct stream *stream, bool cut_is_expected) {
    for (size_t i = stream->first; i < stream->end; i++) {
        if (!readers[i]->finish(stream->states[i], cut_is_expected))
            return false;
        keep_only_if_recognised(stream, i);
    }
    return true;
}

bool stream_is_foreign(const struct stream *stream, bool ended) {
    for (size_t i = stream->first; i < stream->end; i++)
        if (recognition_by(stream, i) != FORMAT_NOT_SEEN)
            return false;
    const char *kind = foreign_kind(stream->head, stream->head_length);
    if (kind)
        message("%s is %s", stream->name, kind);
    else if (ended)
        message("%s is not a verbose-GC log: it has no <verbosegc> header and no stanza",
                stream->name);
    return kind || ended;
}
