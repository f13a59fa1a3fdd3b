/* Strings. Every `char *` result is the caller's to free. */
#ifndef CLI_TEXT_H
#define CLI_TEXT_H

#include "common/message.h"

#include <stdarg.h>
#include <stdio.h>

#define PRINTF_LIKE_V(format_index) __attribute__((format(printf, format_index, 0)))

char *string_format(const char *format, ...) PRINTF_LIKE(1);
char *string_vformat(const char *format, va_list arguments) PRINTF_LIKE_V(1);

/* A copy in which control characters, direction overrides and bytes that are not UTF-8 are
 * spelled out as \xNN, so that it cannot drive a terminal or start a line. */
char *terminal_safe(const char *string);

/* fprintf for one line or a part of one: the result is made terminal-safe, but for a final
 * newline. */
void print_safe(FILE *out, const char *format, ...) PRINTF_LIKE(2);

/* Terminal-safe words in lines of at most 100 columns, each indented and ended. */
void print_wrapped(FILE *out, int indent, const char *paragraph);

#endif
