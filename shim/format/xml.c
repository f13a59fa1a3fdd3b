#include "format/xml.h"

void xml_start(struct xml *xml, char *buffer, size_t capacity) {
    xml->start = xml->at = buffer;
    xml->limit = buffer + capacity - XML_MARKUP_MAX;
    xml->overflowed = false;
    xml->depth = 0;
}

void xml_close(struct xml *xml) {
    xml->depth--;
    char *at = xml_put(xml_indent(xml), "</");
    for (const char *name = xml->open_tags[xml->depth]; *name; name++)
        *at++ = *name;
    at = xml_put(at, ">\n\n");
    xml->at = xml->depth == 0 ? at : at - 1;
}

/* Numbers are most of the time that a stanza takes, so their digits are made in the bytes of one
 * word, with the first digit lowest. Each step splits every field of the word in two, dividing by
 * a multiplication that is exact in that range. */
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the lowest byte is written first");

enum { EIGHT_DIGITS = 100 * 1000 * 1000 };

static inline uint64_t eight_digits(uint32_t number) {
    uint64_t fours = number / 10000 | (uint64_t)(number % 10000) << 32;
    uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007f0000007f;
    uint64_t pairs = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = (pairs * 103 >> 10) & 0x000f000f000f000f;
    return tens | (pairs - 10 * tens) << 8;
}

/* Writes eight bytes, of which the last `count` digits stay. */
static inline char *put_digits(char *at, uint64_t digits, unsigned count) {
    uint64_t text = (digits | 0x3030303030303030) >> 8 * (8 - count);
    memcpy(at, &text, sizeof text);
    return at + count;
}

static inline char *put_short_decimal(char *at, uint32_t number) {
    if (number < 10) {
        *at = (char)('0' + number);
        return at + 1;
    }
    uint64_t digits = eight_digits(number);
    return put_digits(at, digits, 8 - (unsigned)__builtin_ctzll(digits) / 8);
}

static __attribute__((noinline)) char *put_long_decimal(char *at, uint64_t number) {
    uint64_t high = number / EIGHT_DIGITS;
    at = put_short_decimal(at, (uint32_t)(high < EIGHT_DIGITS ? high : high / EIGHT_DIGITS));
    if (high >= EIGHT_DIGITS)
        at = put_digits(at, eight_digits((uint32_t)(high % EIGHT_DIGITS)), 8);
    return put_digits(at, eight_digits((uint32_t)(number % EIGHT_DIGITS)), 8);
}

char *xml_put_decimal(char *at, uint64_t number) {
    return number < EIGHT_DIGITS ? put_short_decimal(at, (uint32_t)number)
                                 : put_long_decimal(at, number);
}

char *xml_put_milliseconds(char *at, uint64_t ns) {
    uint64_t us = ns / 1000;
    at = us < 1000 ? xml_put(at, "0") : xml_put_decimal(at, us / 1000);
    return put_digits(xml_put(at, "."), eight_digits((uint32_t)(us % 1000)), 3);
}

char *xml_put_hex(char *at, uint64_t number, int min_digits, const char *digits) {
    at = xml_put(at, "0x");
    for (int place = 15; place >= 0; place--) {
        uint64_t rest = number >> (4 * place);
        int digit = (int)(rest & 15);
        if (rest || place < min_digits)
            *at++ = (char)(digit < 10 ? '0' + digit : digits[digit - 10]);
    }
    return at;
}

/* The length of the UTF-8 sequence at `text`, or 0 if it is not a character that XML allows.
 * The C library's decoders depend on the host's locale. */
static size_t character_length(const unsigned char *text) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (*text < 0x80)
        return *text >= ' ' || *text == '\t' || *text == '\n' || *text == '\r';
    if (*text < 0xc0 || *text >= 0xf8)
        return 0;
    size_t length = *text < 0xe0 ? 2 : *text < 0xf0 ? 3 : 4;
    uint32_t code = *text & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    bool allowed = code >= smallest[length] && code <= 0x10ffff && (code | 1) != 0xffff;
    return allowed && !surrogate ? length : 0;
}

static const char *escape_of(char character) {
    switch (character) {
    case '&':
        return "&amp;";
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '"':
        return "&quot;";
    case '\t':
        return "&#9;";
    case '\n':
        return "&#10;";
    case '\r':
        return "&#13;";
    case '[': /* GCViewer takes "[GC" anywhere near the top for a HotSpot log */
        return "&#91;";
    default:
        return NULL;
    }
}

/* Most values are one plain word, which needs no escape. Returns its length. */
static size_t put_leading_word(struct xml *xml, const char *text, size_t max_bytes) {
    char *at = xml_room(xml);
    size_t limit = max_bytes < XML_MARKUP_MAX ? max_bytes : XML_MARKUP_MAX, length = 0;
    for (; length < limit && text[length] >= 'a' && text[length] <= 'z'; length++)
        at[length] = text[length];
    xml->at = at + length;
    return length;
}

void xml_put_escaped(struct xml *xml, const char *text, size_t max_bytes) {
    for (size_t done = put_leading_word(xml, text, max_bytes); text[done];) {
        size_t length = character_length((const unsigned char *)text + done);
        const char *escape = length == 0 ? "\xef\xbf\xbd" : escape_of(text[done]);
        length += length == 0;
        if (done + length > max_bytes) {
            xml_raw(xml, "...");
            return;
        }
        if (escape) {
            xml_raw(xml, escape);
            done += length;
        } else {
            char *at = xml_room(xml);
            while (length-- > 0)
                *at++ = text[done++];
            xml->at = at;
        }
    }
}
