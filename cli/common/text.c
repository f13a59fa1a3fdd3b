#include "common/text.h"

#include "common/memory.h"

#include <libxml/parserInternals.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_COLUMNS = 100 };

char *string_vformat(const char *format, va_list arguments) {
    char *string;
    return checked(vasprintf(&string, format, arguments) < 0 ? NULL : string);
}

char *string_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *string = string_vformat(format, arguments);
    va_end(arguments);
    return string;
}

static bool is_harmless(int character) {
    bool control = character < 0x20 || (character >= 0x7f && character < 0xa0);
    bool separator_or_direction = (character >= 0x2028 && character <= 0x202e) ||
                                  (character >= 0x2066 && character <= 0x2069);
    return !control && !separator_or_direction;
}

static int shortest_utf8_length(int character) {
    return character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
}

/* The length of a harmless character, or 0. libxml2 also decodes forms that UTF-8 forbids: those
 * that are too long, or that begin with a continuation byte. */
static size_t harmless_length(const char *string, size_t left) {
    int length = left < 4 ? (int)left : 4;
    int character = xmlGetUTF8Char((const xmlChar *)string, &length);
    bool harmless = is_harmless(character) && xmlIsCharQ(character) &&
                    shortest_utf8_length(character) == length && (*string & 0xc0) != 0x80;
    return harmless ? (size_t)length : 0;
}

char *terminal_safe(const char *string) {
    size_t left = strlen(string);
    char *safe = zeroed(left + 1, strlen("\\xNN"));
    for (char *next = safe; left > 0;) {
        size_t length = harmless_length(string, left);
        if (length > 0) {
            next = mempcpy(next, string, length);
        } else {
            length = 1;
            next += sprintf(next, "\\x%02x", (unsigned char)*string);
        }
        string += length;
        left -= length;
    }
    return safe;
}

void print_safe(FILE *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *line = string_vformat(format, arguments);
    va_end(arguments);
    bool ends_line = *format && format[strlen(format) - 1] == '\n';
    if (ends_line)
        line[strlen(line) - 1] = '\0';
    char *safe = terminal_safe(line);
    fprintf(out, "%s%s", safe, ends_line ? "\n" : "");
    free(safe);
    free(line);
}

void print_wrapped(FILE *out, int indent, const char *paragraph) {
    char *safe = terminal_safe(paragraph), *rest;
    int column = 0;
    for (char *word = strtok_r(safe, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        if (column > 0 && column + 1 + (int)strlen(word) > LINE_COLUMNS) {
            fputc('\n', out);
            column = 0;
        }
        column += fprintf(out, "%*s%s", column ? 1 : indent, "", word);
    }
    fputc('\n', out);
    free(safe);
}
