/* Reads the XML logs of gctap, J9 and OpenJ9: splits bytes into stanzas, decodes each, and says
 * what was wrong with those that it skips. */
#include "read/reader.h"

#include "common/memory.h"
#include "common/message.h"
#include "read/verbosegc/decode.h"
#include "read/verbosegc/events.h"
#include "read/verbosegc/split.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WARNINGS = 20, TAG_LIMIT = 64 * 1024 };

struct reading {
    const char *name;
    struct splitter splitter;
    struct decoder decoder;
    struct j9_run run;
    char *copy; /* room for the piece that is being parsed, and a NUL */
    size_t copy_capacity;
    size_t warnings;
    bool is_log;
    bool expects_origin; /* a stanza since the last header had one */
};

static void *open_reading(const char *name, struct log *log, struct receiver receiver) {
    struct reading *reading = zeroed(1, sizeof *reading);
    reading->name = name;
    decoder_init(&reading->decoder, log);
    j9_run_begin(&reading->run, receiver, NULL);
    return reading;
}

static void close_reading(void *state) {
    struct reading *reading = state;
    if (reading->warnings > MOST_WARNINGS)
        message("%s: %zu more damaged stanzas", reading->name, reading->warnings - MOST_WARNINGS);
    splitter_free(&reading->splitter);
    decoder_free(&reading->decoder);
    free(reading->copy);
    free(reading);
}

static void warn(struct reading *reading, const struct piece *piece, size_t lines_in,
                 const char *outcome, const char *reason) {
    reading->decoder.log->damaged++;
    if (++reading->warnings > MOST_WARNINGS)
        return;
    size_t line = splitter_line(&reading->splitter, piece);
    if (lines_in > 0)
        message("%s:%zu: warning: %s the <%s> from line %zu: %s", reading->name, line + lines_in,
                outcome, piece->type->name, line, reason);
    else
        message("%s:%zu: warning: %s this <%s>: %s", reading->name, line, outcome,
                piece->type->name, reason);
}

static bool refuse(struct reading *reading, const struct piece *piece, size_t lines_in,
                   const char *what, int limit, const char *unit) {
    message("%s:%zu: refused: %s the limit of %d %s", reading->name,
            splitter_line(&reading->splitter, piece) + lines_in, what, limit, unit);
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
    decoder_begin(decoder, piece->type);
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

static enum xml_result parse_piece(struct reading *reading, const struct piece *piece) {
    struct decoder *decoder = &reading->decoder;
    if (piece->length >= reading->copy_capacity) {
        reading->copy_capacity = 2 * piece->length + 1;
        reading->copy = checked(realloc(reading->copy, reading->copy_capacity));
    }
    char *copy = reading->copy;
    size_t length = piece_copy_used(piece, copy);
    copy[length] = '\0';
    bool has_end = piece->kind == PIECE_STANZA;
    enum xml_result result = xml_parse(&decoder->xml, copy, length, has_end);
    if (result == XML_WHOLE || !has_end || !piece->type->last_sibling)
        return result;
    blank_foreign_lines(copy, copy + length);
    decoder_begin(decoder, piece->type);
    return xml_parse(&decoder->xml, copy, length, has_end);
}

static const char *why_incomplete(const struct piece *piece) {
    if (piece->kind == PIECE_UNFINISHED)
        return "the log ends within it";
    return piece->length > STANZA_LIMIT ? "it does not end within the limit of 1 MiB"
                                        : "part of it is missing";
}

static void deliver(struct reading *reading, const struct piece *piece) {
    struct stanza *stanza = &reading->decoder.stanza;
    bool has_origin = stanza->pid != UNKNOWN;
    const char *lack = decoder_end(&reading->decoder);
    if (!lack && stanza->kind == STANZA_INITIALIZED && !stanza->description)
        lack = "its first tag is damaged";
    if (!lack && !has_origin && reading->expects_origin && stanza->kind > STANZA_INITIALIZED)
        lack = "it has no origin";
    if (lack) {
        warn(reading, piece, 0, "skipped", lack);
        return;
    }
    reading->is_log = true;
    reading->expects_origin = has_origin;
    yield_stanza(&reading->run, stanza);
}

static bool take_stanza(struct reading *reading, const struct piece *piece, bool quietly) {
    struct decoder *decoder = &reading->decoder;
    struct xml *xml = &decoder->xml;
    enum xml_result result = parse_piece(reading, piece);
    if (result == XML_TOO_DEEP)
        return refuse(reading, piece, xml->complaint_line, "elements nest deeper than",
                      NESTING_LIMIT, "levels");
    if (result == XML_WHOLE && piece->kind == PIECE_STANZA) {
        deliver(reading, piece);
        return true;
    }
    /* With no attribute, it is only a note that mentions the tag. */
    bool salvageable = piece->type->kind == STANZA_INITIALIZED &&
                       memmem(piece->bytes, piece->length, "=\"", 2) != NULL;
    const char *outcome = salvageable ? "read only part of" : "skipped";
    if (result == XML_MALFORMED)
        warn(reading, piece, xml->complaint_line, outcome, xml->complaint);
    else if (!quietly)
        warn(reading, piece, 0, outcome, why_incomplete(piece));
    if (salvageable) {
        salvage(decoder, piece);
        if (decoder->stanza.description && !decoder_end(decoder))
            deliver(reading, piece);
    }
    return true;
}

static bool take_piece(struct reading *reading, const struct piece *piece, bool quietly) {
    const char *overlong = overlong_tag(piece);
    if (overlong)
        return refuse(reading, piece,
                      count_newlines(piece->bytes, (size_t)(overlong - piece->bytes)),
                      "a tag is longer than", TAG_LIMIT / 1024, "KiB");
    decoder_begin(&reading->decoder, piece->type);
    if (piece->kind == PIECE_STRAY_END) {
        warn(reading, piece, 0, "skipped", "only its end is there");
    } else if (piece->type->kind == STANZA_HEADER) {
        xml_parse_tag(&reading->decoder.xml, piece->bytes, piece->length);
        deliver(reading, piece);
    } else {
        return take_stanza(reading, piece, quietly);
    }
    return true;
}

static bool feed(void *state, const char *bytes, size_t length) {
    struct reading *reading = state;
    splitter_feed(&reading->splitter, bytes, length);
    for (struct piece piece; splitter_next(&reading->splitter, &piece);)
        if (!take_piece(reading, &piece, false))
            return false;
    return true;
}

static bool finish(void *state, bool cut_is_expected) {
    struct reading *reading = state;
    struct piece piece;
    if (splitter_rest(&reading->splitter, &piece) && !take_piece(reading, &piece, cut_is_expected))
        return false;
    j9_run_end(&reading->run);
    return true;
}

static enum recognition recognises(const void *state, const char *head, size_t length) {
    static const char header[] = "<?xml version=\"1.0\" ?>\n\n<verbosegc";
    const struct reading *reading = state;
    if (reading->is_log)
        return FORMAT_RECOGNISED;
    return length < sizeof header && !memcmp(head, header, length) ? FORMAT_ONLY_BEGUN
                                                                   : FORMAT_NOT_SEEN;
}

const struct reader verbosegc_reader = {open_reading, feed, finish, recognises, close_reading};
