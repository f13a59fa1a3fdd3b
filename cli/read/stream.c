#include "read/stream.h"

#include "common/memory.h"
#include "common/message.h"
#include "read/decode.h"
#include "read/split.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WARNINGS = 20 };

struct stream {
    char *name;
    stanza_fn *receive;
    void *context;
    struct splitter splitter;
    struct decoder decoder;
    size_t warnings;
    bool is_log;
    bool expects_origin; /* a stanza since the last header had one */
    char head[16 * 1024];
    size_t head_length;
};

struct stream *stream_open(const char *name, struct log *log, stanza_fn *receive, void *context) {
    struct stream *stream = zeroed(1, sizeof *stream);
    stream->name = checked(strdup(name));
    stream->receive = receive;
    stream->context = context;
    decoder_init(&stream->decoder, log);
    return stream;
}

void stream_close(struct stream *stream) {
    if (stream->warnings > MOST_WARNINGS)
        message("%s: %zu more damaged stanzas", stream->name, stream->warnings - MOST_WARNINGS);
    splitter_free(&stream->splitter);
    decoder_free(&stream->decoder);
    free(stream->name);
    free(stream);
}

static void warn(struct stream *stream, const struct piece *piece, size_t lines_in,
                 const char *outcome, const char *reason) {
    stream->decoder.log->damaged++;
    if (++stream->warnings > MOST_WARNINGS)
        return;
    size_t line = splitter_line(&stream->splitter, piece);
    if (lines_in > 0)
        message("%s:%zu: warning: %s the <%s> from line %zu: %s", stream->name, line + lines_in,
                outcome, piece->name, line, reason);
    else
        message("%s:%zu: warning: %s this <%s>: %s", stream->name, line, outcome, piece->name,
                reason);
}

static bool refuse(struct stream *stream, const struct piece *piece, size_t lines_in,
                   const char *what, int limit, const char *unit) {
    message("%s:%zu: refused: %s the limit of %d %s", stream->name,
            splitter_line(&stream->splitter, piece) + lines_in, what, limit, unit);
    return false;
}

/* A tag that was cut short, with a program's output after it, is not overlong. */
static const char *overlong_tag(const struct piece *piece) {
    const char *end = piece->bytes + piece->length;
    for (const char *tag = piece->bytes; tag && end - tag > TAG_LIMIT;) {
        const char *last = tag_end(tag, end);
        if (last - tag > TAG_LIMIT &&
            ((last < end && *last == '>') || !memchr(tag, '\n', TAG_LIMIT)))
            return tag;
        tag = memchr(last, '<', (size_t)(end - last));
    }
    return NULL;
}

/* People edit `initialized`, to remove arguments or to add a note. Its tags mean the same without
 * their nesting, so each one that is whole still counts. */
static void salvage(struct decoder *decoder, const struct piece *piece) {
    decoder_begin(decoder);
    const char *end = piece->bytes + piece->length;
    for (const char *tag = piece->bytes; tag;) {
        const char *last = tag_end(tag, end);
        if (last < end && *last == '>' && tag[1] != '/')
            xml_parse_tag(&decoder->xml, tag, (size_t)(last - tag));
        tag = memchr(last, '<', (size_t)(end - last));
    }
}

static bool is_log_line(const char *line) {
    bool has_attribute = strncmp(line + strcspn(line, "=\n"), "=\"", 2) == 0;
    return *line == '<' && (line[1] == '/' || (islower((unsigned char)line[1]) && has_attribute));
}

/* The current dialect writes a pause as several stanzas, and on stderr the program's own lines can
 * come between them. This blanks such lines in a copy, which has a NUL after it. */
static void blank_foreign_lines(char *line, char *end) {
    int depth = 0;
    for (char *next; line < end; line = next + 1) {
        line += strspn(line, " \t");
        next = memchr(line, '\n', (size_t)(end - line));
        next = next ? next : end;
        if (depth == 0 && !is_log_line(line))
            memset(line, ' ', (size_t)(next - line));
        else if (*line == '<')
            depth += line[1] == '/' ? -1 : tag_end(line, next)[-1] != '/';
    }
}

static enum xml_result parse_piece(struct decoder *decoder, const struct piece *piece) {
    bool has_end = piece->kind == PIECE_STANZA;
    enum xml_result result = xml_parse(&decoder->xml, piece->bytes, piece->length, has_end);
    if (result == XML_WHOLE || !has_end || strcmp(piece->name, "exclusive-start") != 0)
        return result;
    char *copy = memcpy(zeroed(piece->length + 1, 1), piece->bytes, piece->length);
    blank_foreign_lines(copy, copy + piece->length);
    decoder_begin(decoder);
    result = xml_parse(&decoder->xml, copy, piece->length, has_end);
    free(copy);
    return result;
}

static const char *why_incomplete(const struct piece *piece) {
    if (piece->kind == PIECE_UNFINISHED)
        return "the log ends within it";
    return piece->length > STANZA_LIMIT ? "it does not end within the limit of 1 MiB"
                                        : "part of it is missing";
}

static void deliver(struct stream *stream, const struct piece *piece) {
    struct stanza *stanza = &stream->decoder.stanza;
    bool has_origin = stanza->pid != UNKNOWN;
    const char *lack = decoder_end(&stream->decoder);
    if (!lack && !has_origin && stream->expects_origin && stanza->kind > STANZA_INITIALIZED)
        lack = "it has no origin";
    if (lack) {
        warn(stream, piece, 0, "skipped", lack);
        return;
    }
    stream->is_log = true;
    stream->expects_origin = has_origin;
    stream->receive(stream->context, stanza);
}

static bool take_stanza(struct stream *stream, const struct piece *piece, bool quietly) {
    struct decoder *decoder = &stream->decoder;
    struct xml *xml = &decoder->xml;
    enum xml_result result = parse_piece(decoder, piece);
    if (result == XML_TOO_DEEP)
        return refuse(stream, piece, xml->complaint_line, "elements nest deeper than",
                      NESTING_LIMIT, "levels");
    if (result == XML_WHOLE && piece->kind == PIECE_STANZA) {
        deliver(stream, piece);
        return true;
    }
    /* With no attribute, it is only a note that mentions the tag. */
    bool salvageable = strcmp(piece->name, "initialized") == 0 &&
                       memmem(piece->bytes, piece->length, "=\"", 2) != NULL;
    const char *outcome = salvageable ? "read only part of" : "skipped";
    if (result == XML_MALFORMED)
        warn(stream, piece, xml->complaint_line, outcome, xml->complaint);
    else if (!quietly)
        warn(stream, piece, 0, outcome, why_incomplete(piece));
    if (salvageable) {
        salvage(decoder, piece);
        if (decoder->stanza.kind == STANZA_INITIALIZED && !decoder_end(decoder))
            deliver(stream, piece);
    }
    return true;
}

static bool take_piece(struct stream *stream, const struct piece *piece, bool quietly) {
    const char *overlong = overlong_tag(piece);
    if (overlong)
        return refuse(stream, piece,
                      count_newlines(piece->bytes, (size_t)(overlong - piece->bytes)),
                      "a tag is longer than", TAG_LIMIT / 1024, "KiB");
    decoder_begin(&stream->decoder);
    if (piece->kind == PIECE_STRAY_END) {
        warn(stream, piece, 0, "skipped", "only its end is there");
    } else if (strcmp(piece->name, "verbosegc") == 0) {
        xml_parse_tag(&stream->decoder.xml, piece->bytes, piece->length);
        deliver(stream, piece);
    } else {
        return take_stanza(stream, piece, quietly);
    }
    return true;
}

bool stream_feed(struct stream *stream, const char *bytes, size_t length) {
    size_t room = sizeof stream->head - stream->head_length;
    memcpy(stream->head + stream->head_length, bytes, length < room ? length : room);
    stream->head_length += length < room ? length : room;

    splitter_feed(&stream->splitter, bytes, length);
    for (struct piece piece; splitter_next(&stream->splitter, &piece);)
        if (!take_piece(stream, &piece, false))
            return false;
    return true;
}

bool stream_finish(struct stream *stream, bool cut_is_expected) {
    struct piece piece;
    return !splitter_rest(&stream->splitter, &piece) || take_piece(stream, &piece, cut_is_expected);
}

bool stream_is_foreign(const struct stream *stream, bool ended) {
    static const char header[] = "<?xml version=\"1.0\" ?>\n\n<verbosegc";
    bool only_begun =
        stream->head_length < sizeof header && !memcmp(stream->head, header, stream->head_length);
    if (stream->is_log || only_begun)
        return false;
    const char *kind = foreign_kind(stream->head, stream->head_length);
    if (kind)
        message("%s is %s", stream->name, kind);
    else if (ended)
        message("%s is not a verbose-GC log: it has no <verbosegc> header and no stanza",
                stream->name);
    return kind || ended;
}
