#include "model/stack.h"

#include "common/memory.h"

#include <ctype.h>
#include <string.h>

static char *outline_with(const char *lines, const char *joint, size_t columns) {
    char *outline = zeroed(strlen(lines) + strlen("...") + 1, strlen(joint)), *end = outline;
    for (; *lines; lines++)
        end = *lines == FRAME_SEPARATOR ? stpcpy(end, joint) : mempcpy(end, lines, 1);
    if ((size_t)(end - outline) > columns) {
        end = outline + columns - strlen("...");
        while ((*end & 0xc0) == 0x80) /* within a character */
            end--;
        memcpy(end, "...", sizeof "...");
    }
    return outline;
}

char *stack_outline(const char *stack, size_t columns) {
    return outline_with(stack, " < ", columns);
}

char *chain_outline(const char *chain, size_t columns) {
    return outline_with(chain, " > ", columns);
}

int stack_function_length(const char *stack) {
    const char *end = strchrnul(stack, FRAME_SEPARATOR), *line = end;
    while (line > stack && isdigit((unsigned char)line[-1]))
        line--;
    const char *space = memrchr(stack, ' ', (size_t)(line - stack));
    return (int)((space && line < end && line[-1] == ':' ? space : end) - stack);
}

bool is_container_frame(const char *frame) {
    static const char *const beginnings[] = {"std::",   "__gnu_cxx::", "Pointer(", "Slice(",
                                             "Array(",  "Deque(",      "Hash(",    "Set(",
                                             "String#", "String::"};
    for (size_t i = 0; i < COUNT_OF(beginnings); i++)
        if (strncmp(frame, beginnings[i], strlen(beginnings[i])) == 0)
            return true;
    return false;
}
