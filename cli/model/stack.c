#include "model/stack.h"

#include "common/memory.h"

#include <string.h>

char *stack_outline(const char *stack, size_t columns) {
    char *outline = zeroed(strlen(stack) + strlen("...") + 1, strlen(" < ")), *end = outline;
    for (; *stack; stack++)
        end = *stack == FRAME_SEPARATOR ? stpcpy(end, " < ") : mempcpy(end, stack, 1);
    if ((size_t)(end - outline) > columns) {
        end = outline + columns - strlen("...");
        while ((*end & 0xc0) == 0x80) /* within a character */
            end--;
        memcpy(end, "...", sizeof "...");
    }
    return outline;
}
