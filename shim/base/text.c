#include "base/text.h"

void text_copy(char *buffer, size_t capacity, const char *text) {
    size_t length = text ? strnlen(text, capacity) : 0;
    const char *ending = "";
    if (text && length == capacity) {
        ending = "...";
        length = capacity - sizeof "...";
        for (int steps = 0; steps < 3 && (text[length] & 0xc0) == 0x80; steps++)
            length--;
    }
    if (length > 0)
        memcpy(buffer, text, length);
    memcpy(buffer + length, ending, strlen(ending) + 1);
}
