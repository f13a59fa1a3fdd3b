/* Writes XML in the log's layout into a fixed buffer, with no locale and no allocation. The hot
 * functions are inline so that the lengths of literal names are known when they are compiled.
 * Names and markup are the formatter's own short literals. Every value is a number, or is escaped
 * and bounded. */
#ifndef SHIM_XML_H
#define SHIM_XML_H

#include "base/figure.h"

#include <stdbool.h>
#include <string.h>

enum {
    XML_DEPTH_MAX = 8,
    XML_TEXT_MAX = 511,
    /* Names are short literals, so this is room for any tag, or any attribute that is a number. */
    XML_MARKUP_MAX = 128
};

struct xml {
    char *start, *at, *limit;
    bool overflowed; /* the text is then garbage, and must not be sent */
    size_t depth;
    const char *open_tags[XML_DEPTH_MAX];
};

#define XML_INLINE static inline __attribute__((always_inline))

void xml_start(struct xml *xml, char *buffer, size_t capacity);

static inline size_t xml_size(const struct xml *xml) {
    return (size_t)(xml->at - xml->start);
}

/* Where the next XML_MARKUP_MAX bytes go. */
XML_INLINE char *xml_room(struct xml *xml) {
    if (__builtin_expect(xml->at > xml->limit, 0)) {
        xml->overflowed = true;
        xml->at = xml->start;
    }
    return xml->at;
}

XML_INLINE char *xml_put(char *at, const char *literal) {
    size_t length = strlen(literal);
    // NOLINTNEXTLINE(bugprone-not-null-terminated-result): the text is sent by its length
    return (char *)memcpy(at, literal, length) + length;
}

XML_INLINE void xml_raw(struct xml *xml, const char *markup) {
    xml->at = xml_put(xml_room(xml), markup);
}

XML_INLINE char *xml_indent(struct xml *xml) {
    return (char *)memset(xml_room(xml), ' ', 2 * XML_DEPTH_MAX) + 2 * xml->depth;
}

/* Begins a tag. Attributes follow, and then xml_empty or xml_children. */
XML_INLINE void xml_tag(struct xml *xml, const char *name) {
    xml->open_tags[xml->depth] = name;
    xml->at = xml_put(xml_put(xml_indent(xml), "<"), name);
}

XML_INLINE void xml_empty(struct xml *xml) {
    xml_raw(xml, " />\n");
}

XML_INLINE void xml_children(struct xml *xml) {
    xml_raw(xml, ">\n");
    xml->depth++;
}

/* Closes the innermost open element. A stanza is followed by a blank line. */
void xml_close(struct xml *xml);

/* Room for any number, and for the bytes after it that the next two may overwrite. */
enum { XML_NUMBER_MAX = 32 };

char *xml_put_decimal(char *at, uint64_t number);
char *xml_put_milliseconds(char *at, uint64_t ns);
char *xml_put_hex(char *at, uint64_t number, int min_digits, const char *digits);
void xml_put_escaped(struct xml *xml, const char *text, size_t max_bytes);

XML_INLINE char *xml_attribute(struct xml *xml, const char *name) {
    return xml_put(xml_put(xml_put(xml_room(xml), " "), name), "=\"");
}

/* Each of these writes one attribute, or none if its value is UNKNOWN, NULL or empty. */

XML_INLINE void xml_number(struct xml *xml, const char *name, figure number) {
    if (number != UNKNOWN)
        xml->at = xml_put(xml_put_decimal(xml_attribute(xml, name), number), "\"");
}

XML_INLINE void xml_milliseconds(struct xml *xml, const char *name, figure ns) {
    if (ns != UNKNOWN)
        xml->at = xml_put(xml_put_milliseconds(xml_attribute(xml, name), ns), "\"");
}

XML_INLINE void xml_microseconds(struct xml *xml, const char *name, figure ns) {
    if (ns != UNKNOWN)
        xml_number(xml, name, ns / 1000);
}

XML_INLINE void xml_hex(struct xml *xml, const char *name, figure number) {
    if (number != UNKNOWN)
        xml->at = xml_put(xml_put_hex(xml_attribute(xml, name), number, 1, "abcdef"), "\"");
}

/* For the formatter's own short words, which need no escape. */
XML_INLINE void xml_word(struct xml *xml, const char *name, const char *word) {
    if (!word)
        return;
    char *at = xml_attribute(xml, name);
    while (*word)
        *at++ = *word++;
    xml->at = xml_put(at, "\"");
}

/* For any bytes. Text longer than `max_bytes` is shortened and ends in "...". */
XML_INLINE void xml_text_within(struct xml *xml, const char *name, const char *text,
                                size_t max_bytes) {
    if (text && *text) {
        xml->at = xml_attribute(xml, name);
        xml_put_escaped(xml, text, max_bytes);
        xml_raw(xml, "\"");
    }
}

XML_INLINE void xml_text(struct xml *xml, const char *name, const char *text) {
    xml_text_within(xml, name, text, XML_TEXT_MAX);
}

#endif
