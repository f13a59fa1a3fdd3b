#include "model/place.h"

#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

struct places places_split(const char *list) {
    struct places places = {.text = list ? checked(strdup(list)) : NULL};
    for (char *rest = places.text; rest;) {
        char *fields = strsep(&rest, (const char[]){FRAME_SEPARATOR, '\0'});
        struct place place;
        for (size_t i = 0; i < PLACE_FIELD_COUNT; i++)
            place.field[i] = fields ? strsep(&fields, (const char[]){FIELD_SEPARATOR, '\0'}) : "";
        APPEND(places.all, places.count, place);
    }
    return places;
}

void places_free(struct places *places) {
    free(places->all);
    free(places->text);
}
