/* A place is what a log says of a frame, a type or a root before it is named: an address in a file,
 * or a name that the program's own language gave.
 *
 * Readers keep places as text, so that equal stacks are equal strings. A place is its fields in
 * order, with FIELD_SEPARATOR between them and those at the end optional. So a plain name is a
 * place too. A list has FRAME_SEPARATOR between its places. */
#ifndef CLI_PLACE_H
#define CLI_PLACE_H

#include "model/stack.h"

#include <stdbool.h>

#define FIELD_SEPARATOR '\x1f'

enum place_field {
    PLACE_NAME,
    PLACE_OBJECT,
    PLACE_OFFSET,
    PLACE_SYMBOL,
    PLACE_BUILD_ID,
    PLACE_SIZE,  /* of an object that has no build id */
    PLACE_MTIME, /* likewise, in nanoseconds */
    PLACE_FILE,
    PLACE_LINE,
    PLACE_FIELD_COUNT
};

struct place {
    const char *field[PLACE_FIELD_COUNT]; /* "" where the log has none */
};

struct places {
    struct place *all;
    size_t count; /* 0 only for a NULL list */
    char *text;
};

struct places places_split(const char *list);
void places_free(struct places *places);

/* Whether the log tells which version of its object the place is in. Release 0.1 never did. */
static inline bool place_is_identified(const struct place *place) {
    return *place->field[PLACE_BUILD_ID] || *place->field[PLACE_MTIME];
}

#endif
