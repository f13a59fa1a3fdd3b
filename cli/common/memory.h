/* Allocation that cannot fail: without memory, the command says so and exits. */
#ifndef CLI_MEMORY_H
#define CLI_MEMORY_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Passes on the result of any allocating call. */
void *checked(void *block) __attribute__((returns_nonnull));

void *zeroed(size_t count, size_t size) __attribute__((returns_nonnull));

/* Makes room for one more item. An array that only ever grows this way needs no capacity. */
void *with_room(void *items, size_t count, size_t size) __attribute__((returns_nonnull));

/* Appends to an array that starts as NULL, with a count of 0. */
#define APPEND(items, count, item) \
    ((items) = with_room(items, count, sizeof(__typeof__(*(items)))), (items)[(count)++] = (item))

#endif
