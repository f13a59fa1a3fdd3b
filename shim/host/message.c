#include "host/message.h"

#include "host/guard.h"
#include "host/process.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void message(const char *format, ...) {
    struct guard guard;
    bool entered = guard_enter(&guard);
    char line[768] = "gctap: ";
    size_t length = strlen(line);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + length, sizeof line - length, format, arguments);
    va_end(arguments);
    /* Values come from the user, and must not steer a terminal or break the line. */
    for (; line[length]; length++)
        if ((unsigned char)line[length] < ' ' || line[length] == 0x7f)
            line[length] = '?';
    line[length++] = '\n';

    const struct descriptor *stream = &process->standard_error;
    struct stat status;
    int error = 0;
    if (descriptor_check(stream, &status) && descriptor_has_room(stream->number))
        descriptor_write(stream->number, line, length, &error);
    if (entered)
        guard_leave(&guard);
}

/* strerror would translate, and may allocate. */
const char *error_text(int error) {
#if __GLIBC_PREREQ(2, 32)
    const char *text = strerrordesc_np(error);
#else
    const char *text = error >= 0 && error < _sys_nerr ? _sys_errlist[error] : NULL;
#endif
    return text ? text : "Unknown error";
}
