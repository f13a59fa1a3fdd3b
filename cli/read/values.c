/* Numbers, durations and dates, as the logs spell them. */
#include "read/decode.h"

#include "common/units.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

static int digit_value(char character) {
    if (character >= '0' && character <= '9')
        return character - '0';
    char lower = (char)(character | 0x20);
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : 16;
}

static int64_t parse_digits(struct slice digits, int base) {
    int64_t value = 0;
    for (size_t i = 0; i < digits.length; i++) {
        int digit = digit_value(digits.bytes[i]);
        if (digit >= base || __builtin_mul_overflow(value, base, &value) ||
            __builtin_add_overflow(value, digit, &value))
            return UNKNOWN;
    }
    return digits.length > 0 ? value : UNKNOWN;
}

static int64_t parse_integer(struct slice text) {
    if (text.length > 2 && text.bytes[0] == '0' && text.bytes[1] == 'x')
        return parse_digits((struct slice){text.bytes + 2, text.length - 2}, 16);
    return parse_digits(text, 10);
}

/* "12.5" is 12500 if `places` is 3. Further decimals are dropped. */
static int64_t parse_fixed_point(struct slice text, size_t places) {
    const char *point = memchr(text.bytes, '.', text.length);
    size_t whole = point ? (size_t)(point - text.bytes) : text.length;
    int64_t value = parse_digits((struct slice){text.bytes, whole}, 10);
    for (size_t i = whole + 1; i < text.length || i <= whole + places; i++) {
        int digit = i < text.length ? digit_value(text.bytes[i]) : 0;
        if (digit > 9 || value == UNKNOWN || value > NUMBER_LIMIT)
            return UNKNOWN;
        if (i <= whole + places)
            value = value * 10 + digit;
    }
    return value;
}

static int64_t accept(struct decoder *decoder, const char *name, int64_t value) {
    if (value != UNKNOWN && value <= NUMBER_LIMIT)
        return value;
    char complaint[80];
    snprintf(complaint, sizeof complaint, "%s is not a number from 0 to 2^53", name);
    xml_reject(&decoder->xml, complaint);
    return UNKNOWN;
}

int64_t number_of(struct decoder *decoder, const struct element *element, const char *name) {
    struct slice text = attribute(element, name);
    return text.bytes ? accept(decoder, name, parse_integer(text)) : UNKNOWN;
}

static int64_t in_nanoseconds(struct decoder *decoder, int64_t us) {
    if (us <= TIME_LIMIT_NS / NS_PER_US)
        return us == UNKNOWN ? UNKNOWN : us * NS_PER_US;
    xml_reject(&decoder->xml, "a time is longer than 126 years");
    return UNKNOWN;
}

int64_t milliseconds_of(struct decoder *decoder, const struct element *element, const char *name) {
    struct slice text = attribute(element, name);
    return in_nanoseconds(decoder,
                          text.bytes ? accept(decoder, name, parse_fixed_point(text, 3)) : UNKNOWN);
}

int64_t microseconds_of(struct decoder *decoder, const struct element *element, const char *name) {
    return in_nanoseconds(decoder, number_of(decoder, element, name));
}

int64_t any_size_of(const struct element *element, const char *name) {
    return parse_integer(attribute(element, name));
}

const char *string_of(struct decoder *decoder, const struct element *element, const char *name) {
    struct slice text = attribute(element, name);
    return text.bytes ? log_intern(decoder->log, text.bytes, text.length) : NULL;
}

bool value_is(const struct element *element, const char *name, const char *expected) {
    struct slice text = attribute(element, name);
    return text.bytes && text.length == strlen(expected) &&
           !memcmp(text.bytes, expected, text.length);
}

bool value_has(const struct element *element, const char *name, const char *part) {
    struct slice text = attribute(element, name);
    return text.bytes && memmem(text.bytes, text.length, part, strlen(part));
}

int64_t stanza_wall_ns(const struct stanza *stanza) {
    static const char *const forms[] = {"%Y-%m-%dT%H:%M:%S", "%b %d %H:%M:%S %Y",
                                        "%a %b %d %H:%M:%S %Y", NULL};
    for (const char *const *form = forms; *form; form++) {
        struct tm date = {0};
        const char *rest = strptime(stanza->timestamp, *form, &date);
        if (!rest)
            continue;
        int64_t seconds = timegm(&date);
        if (seconds < 0 || seconds >= TIME_LIMIT_NS / NS_PER_SECOND)
            return UNKNOWN;
        int64_t ns = seconds * NS_PER_SECOND;
        if (*rest == '.')
            for (int64_t weight = NS_PER_SECOND / 10; digit_value(*++rest) <= 9; weight /= 10)
                ns += digit_value(*rest) * weight;
        return ns;
    }
    return UNKNOWN;
}
