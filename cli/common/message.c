#include "common/message.h"

#include "common/text.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

static bool progress_is_shown;

static void PRINTF_LIKE_V(1) print_line(const char *format, va_list arguments, const char *end) {
    char *line = string_vformat(format, arguments);
    char *safe = terminal_safe(line);
    progress_clear();
    fprintf(stderr, "gctap: %s%s", safe, end);
    free(safe);
    free(line);
}

void message(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    print_line(format, arguments, "\n");
    va_end(arguments);
}

void progress_show(const char *format, ...) {
    if (!isatty(STDERR_FILENO))
        return;
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments, "");
    va_end(arguments);
    progress_is_shown = true;
}

void progress_clear(void) {
    if (progress_is_shown)
        fputs("\r\033[K", stderr);
    progress_is_shown = false;
}
