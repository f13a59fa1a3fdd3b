#include "read/libgc_stats/lines.h"

#include "common/memory.h"
#include "common/units.h"
#include "read/libgc_stats/run_time.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_MESSAGE = 256, LONGEST_WRITER = 64 };

/* In a pattern, %n is a number, %k a size in KiB, %c whole milliseconds of CPU time, %t a time as
 * "1 ms 2 ns", and %_ a number that is of no use. Every value has words after it, so a number that
 * was cut short does not match. The arrows that begin two messages are left out, because JSON and
 * HTML escape them. The first row that matches wins. */
static const struct {
    enum stats_kind kind;
    const char *pattern;
} forms[] = {
    {STATS_FULL, "Initiating full world-stop collection!"},
    {STATS_FULL, "Full mark for collection #"},
    {STATS_MARKING, "Marking for collection #%n after %n allocated"},
    {STATS_TIMED_OUT, "Abandoning stopped marking after %t"},
    {STATS_TIMED_OUT, "Abandoning stopped marking after %c msecs"},
    {STATS_ABANDONED, "Abandoned stopped marking after"},
    {STATS_HEAP, "GC #%n freed %_ bytes, heap %k KiB (+ %k KiB unmapped"},
    {STATS_HEAP, "GC #%n freed %_ bytes, heap %k KiB"},
    {STATS_MARKED, "World-stopped marking took %t"},
    {STATS_MARKED, "World-stopped marking took %c msecs"},
    {STATS_IN_USE, "In-use heap: %_%% (%k KiB pointers + %k KiB"},
    {STATS_SWEPT, "Finalize and initiate sweep took %t + %t"},
    {STATS_SWEPT, "Finalize plus initiate sweep took %c + %c msecs"},
    {STATS_COMPLETE, "Complete collection took %t"},
    {STATS_COMPLETE, "Complete collection took %c msecs"},
    {STATS_GROWTH, "Grow heap to %k KiB after %n bytes"},
    {STATS_WARNING, "GC Warning: "},
    {STATS_CANNOT_START, "Can't start up: not enough memory"},
    {STATS_RUN_TIME, RUN_TIME_WORDS "%t"},
};

enum incident_code libgc_warning_code(const char *details) {
    static const struct {
        const char *words;
        enum incident_code code;
    } phrases[] = {
        {"very large block", CODE_LARGE_BLOCK},
        {"Finalization cycle", CODE_FINALIZATION_CYCLE},
        {"Failed to expand heap", CODE_GROWTH_FAILED},
        {"Returning NULL", CODE_OUT_OF_MEMORY},
    };
    for (size_t i = 0; i < COUNT_OF(phrases); i++)
        if (strstr(details, phrases[i].words))
            return phrases[i].code;
    return CODE_NONE;
}

/* The matchers return the text after what they matched, or NULL. They pass a NULL on. */
static const char *match_words(const char *text, const char *words) {
    return text && strncmp(text, words, strlen(words)) == 0 ? text + strlen(words) : NULL;
}

static const char *match_number(const char *text, int64_t unit, int64_t *value) {
    if (!text || !isdigit((unsigned char)*text))
        return NULL;
    for (*value = 0; isdigit((unsigned char)*text); text++) {
        *value = *value * 10 + (*text - '0') * unit;
        if (*value > NUMBER_LIMIT)
            return NULL;
    }
    return text;
}

static const char *match_time(const char *text, int64_t *ns) {
    int64_t fraction = 0;
    text = match_words(match_number(text, NS_PER_MS, ns), " ms ");
    text = match_words(match_number(text, 1, &fraction), " ns");
    *ns += fraction;
    return text;
}

static const char *match(const char *text, const char *pattern, struct stats_message *message) {
    int64_t *value = message->values;
    for (; text && *pattern; pattern++) {
        if (*pattern != '%' || *++pattern == '%')
            text = *text == *pattern ? text + 1 : NULL;
        else if (*pattern == '_')
            text += strspn(text, "-0123456789");
        else if (*pattern == 't')
            text = match_time(text, value++);
        else if (*pattern == 'c')
            text = match_number(text, NS_PER_MS, value++), message->cpu_time = true;
        else
            text = match_number(text, *pattern == 'k' ? 1024 : 1, value++);
    }
    return text;
}

/* The journal and syslog write "name[pid]: " ahead of a line, and Docker Compose "name | ". */
static void find_writer(const char *line, const char *message, char writer[LONGEST_WRITER]) {
    const char *start = line, *end = line + strcspn(line, " |");
    const char *bar = end + strspn(end, " ");
    if (*bar != '|' || bar > message || !isalpha((unsigned char)*line))
        end = start;
    for (const char *open = line + 1; open < message && end == start; open++) {
        size_t digits = *open == '[' && open[-1] != ' ' ? strspn(open + 1, "0123456789") : 0;
        if (digits > 0 && match_words(open + 1 + digits, "]: ")) {
            start = open + 1;
            end = start + digits;
        }
    }
    snprintf(writer, LONGEST_WRITER, "%.*s", (int)(end - start), start);
}

/* libgc writes only ASCII, and no backslash: one is the escaped end of a line within JSON. */
static void copy_details(const char *text, char details[LONGEST_MESSAGE]) {
    size_t length = 0;
    while (length < LONGEST_MESSAGE - 1 && text[length] >= ' ' && text[length] <= '~' &&
           text[length] != '\\')
        length++;
    while (length > 0 && (text[length - 1] == ' ' || text[length - 1] == ':'))
        length--;
    *(char *)mempcpy(details, text, length) = '\0';
}

/* Returns the text after the message that begins here, or after its first character if none does.
 */
static const char *take_message(const struct stats_lines *lines, const char *start, char *writer) {
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (*start != *forms[i].pattern)
            continue;
        char details[LONGEST_MESSAGE] = "";
        struct stats_message message = {
            forms[i].kind, {UNKNOWN, UNKNOWN, UNKNOWN}, false, details, writer, lines->lines + 1};
        const char *end = match(start, forms[i].pattern, &message);
        if (!end)
            continue;
        if (message.kind == STATS_WARNING)
            copy_details(end, details);
        find_writer(lines->text, start, writer);
        lines->on_message(lines->context, &message);
        return end;
    }
    return start + 1;
}

/* Takes the messages that begin before `limit`, and keeps the text after them. A line holds several
 * if a web page has run the lines together. */
static void take_messages(struct stats_lines *lines, size_t limit) {
    char writer[LONGEST_WRITER];
    const char *next = lines->text;
    lines->text[lines->length] = '\0';
    while (next < lines->text + limit)
        next = (*next >= 'A' && *next <= 'Z') || *next == *RUN_TIME_WORDS
                   ? take_message(lines, next, writer)
                   : next + 1;
    lines->length -= (size_t)(next - lines->text);
    memmove(lines->text, next, lines->length);
}

void stats_lines_feed(struct stats_lines *lines, const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        char byte = bytes[i];
        if (byte == '\n' || byte == '\r') {
            take_messages(lines, lines->length);
            lines->lines += byte == '\n';
        } else if (byte == '\xa0' && lines->length > 0 &&
                   lines->text[lines->length - 1] == '\xc2') {
            lines->text[lines->length - 1] = ' '; /* a no-break space, from a web page */
        } else {
            lines->text[lines->length++] = byte;
            if (lines->length == sizeof lines->text - 1)
                take_messages(lines, lines->length - LONGEST_MESSAGE);
        }
    }
}

void stats_lines_finish(struct stats_lines *lines) {
    take_messages(lines, lines->length);
}

static void note_message(void *found, const struct stats_message *message) {
    *(bool *)found |= message->kind != STATS_WARNING;
}

bool stats_lines_are_in(const char *bytes, size_t length) {
    bool found = false;
    struct stats_lines lines = {.on_message = note_message, .context = &found};
    stats_lines_feed(&lines, bytes, length);
    return found;
}
