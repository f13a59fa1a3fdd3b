#include "common/memory.h"

#include "common/message.h"

#include <stdio.h>
#include <stdlib.h>

void *checked(void *block) {
    if (!block) {
        fputs("gctap: out of memory\n", stderr);
        exit(EXIT_TROUBLE);
    }
    return block;
}

void *zeroed(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size));
}

void *with_room(void *items, size_t count, size_t size) {
    /* The capacity is the count, rounded up to a power of two. */
    if (items && (count & (count - 1)) != 0)
        return items;
    return checked(reallocarray(items, count ? 2 * count : 1, size));
}
