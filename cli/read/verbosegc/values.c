/* Numbers, durations and dates, as the logs spell them. */
#include "read/verbosegc/decode.h"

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

/* Of milliseconds, in nanoseconds. Further decimals are dropped. */
static int64_t parse_milliseconds(struct slice text) {
    const char *point = memchr(text.bytes, '.', text.length);
    size_t whole = point ? (size_t)(point - text.bytes) : text.length;
    int64_t ms = parse_digits((struct slice){text.bytes, whole}, 10);
    if (ms == UNKNOWN || ms > TIME_LIMIT_NS / NS_PER_MS)
        return UNKNOWN;
    int64_t ns = ms * NS_PER_MS, weight = NS_PER_MS;
    for (size_t i = whole + 1; i < text.length; i++) {
        if (digit_value(text.bytes[i]) > 9)
            return UNKNOWN;
        weight /= 10;
        ns += digit_value(text.bytes[i]) * weight;
    }
    return ns;
}

static int64_t reject(struct decoder *decoder, const char *name, const char *expected) {
    char complaint[80];
    snprintf(complaint, sizeof complaint, "%s is not %s", name, expected);
    xml_reject(&decoder->xml, complaint);
    return UNKNOWN;
}

int64_t number_of(struct decoder *decoder, const struct element *element, const char *name) {
    struct slice text = attribute(element, name);
    if (!text.bytes)
        return UNKNOWN;
    int64_t value = parse_integer(text);
    return value != UNKNOWN && value <= NUMBER_LIMIT
               ? value
               : reject(decoder, name, "a number from 0 to 2^53");
}

static int64_t accept_time(struct decoder *decoder, const char *name, int64_t value,
                           int64_t unit_ns) {
    return value != UNKNOWN && value <= TIME_LIMIT_NS / unit_ns
               ? value * unit_ns
               : reject(decoder, name, "a time from 0 to 126 years");
}

int64_t milliseconds_of(struct decoder *decoder, const struct element *element, const char *name) {
    struct slice text = attribute(element, name);
    return text.bytes ? accept_time(decoder, name, parse_milliseconds(text), 1) : UNKNOWN;
}

int64_t microseconds_of(struct decoder *decoder, const struct element *element, const char *name) {
    struct slice text = attribute(element, name);
    return text.bytes ? accept_time(decoder, name, parse_integer(text), NS_PER_US) : UNKNOWN;
}

int64_t nanoseconds_of(struct decoder *decoder, const struct element *element, const char *name) {
    struct slice text = attribute(element, name);
    return text.bytes ? accept_time(decoder, name, parse_integer(text), 1) : UNKNOWN;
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

static int64_t parse_date(const char *text) {
    static const char *const forms[] = {"%Y-%m-%dT%H:%M:%S", "%b %d %H:%M:%S %Y",
                                        "%a %b %d %H:%M:%S %Y", NULL};
    for (const char *const *form = forms; *form; form++) {
        struct tm date = {0};
        if (!strptime(text, *form, &date))
            continue;
        int64_t seconds = timegm(&date);
        bool is_in_range = seconds >= 0 && seconds < TIME_LIMIT_NS / NS_PER_SECOND - 3600;
        return is_in_range ? seconds * NS_PER_SECOND : UNKNOWN;
    }
    return UNKNOWN;
}

/* Reads the ":MM:SS.FFF" of a timestamp, and writes zeros over its digits. One of another form is
 * left for parse_date. */
static int64_t take_time_within_hour(char *timestamp) {
    char *colon = strchr(timestamp, ':');
    if (!colon || strlen(colon) < strlen(":MM:SS") || colon[3] != ':')
        return 0;
    int64_t minutes = parse_digits((struct slice){colon + 1, 2}, 10);
    int64_t seconds = parse_digits((struct slice){colon + 4, 2}, 10);
    if (minutes == UNKNOWN || minutes > 59 || seconds == UNKNOWN || seconds > 59)
        return 0;
    char *rest = mempcpy(colon, ":00:00", strlen(":MM:SS"));
    int64_t ns = (minutes * 60 + seconds) * NS_PER_SECOND;
    if (*rest == '.') {
        for (int64_t weight = NS_PER_SECOND / 10; digit_value(*++rest) <= 9; weight /= 10) {
            ns += digit_value(*rest) * weight;
            *rest = '0';
        }
    }
    return ns;
}

int64_t date_of(struct decoder *decoder, const struct element *element) {
    struct slice text = attribute(element, "timestamp");
    char hour[sizeof decoder->hour] = "";
    if (!text.bytes || text.length >= sizeof hour)
        return UNKNOWN;
    memcpy(hour, text.bytes, text.length);
    int64_t within_ns = take_time_within_hour(hour);
    if (strcmp(hour, decoder->hour) != 0) {
        memcpy(decoder->hour, hour, sizeof hour);
        decoder->hour_ns = parse_date(hour);
    }
    return decoder->hour_ns == UNKNOWN ? UNKNOWN : decoder->hour_ns + within_ns;
}

size_t index_of(struct slice word, const char *const *names, size_t count, size_t otherwise) {
    for (size_t i = 0; word.bytes && i < count; i++)
        if (names[i] && strncmp(names[i], word.bytes, word.length) == 0 && !names[i][word.length])
            return i;
    return otherwise;
}
