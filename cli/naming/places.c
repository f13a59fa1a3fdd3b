#include "naming/places.h"

#include "common/memory.h"
#include "common/text.h"
#include "naming/spelling.h"

#include <stdlib.h>
#include <string.h>

static char *object_and_offset(const struct place *place) {
    const char *file = basename(place->field[PLACE_OBJECT]);
    return string_format("%s+%s", *file ? file : "?", place->field[PLACE_OFFSET]);
}

static bool is_in_collector_library(const struct place *place) {
    const char *file = basename(place->field[PLACE_OBJECT]);
    return is_collector_library(file, strlen(file));
}

struct frames {
    struct frame {
        char *text;
        bool in_collector_library;
    } * all;
    size_t count;
};

static void add_frame(struct frames *frames, const struct place *place, char *text) {
    APPEND(frames->all, frames->count, ((struct frame){text, is_in_collector_library(place)}));
}

/* Frees them all. */
static char *join_frames(struct frames *frames, size_t first) {
    char *stack;
    FILE *out = checked(open_memstream(&stack, &(size_t){0}));
    for (size_t i = 0; i < frames->count; i++) {
        if (i > first)
            fputc(FRAME_SEPARATOR, out);
        if (i >= first)
            fputs(frames->all[i].text, out);
        free(frames->all[i].text);
    }
    free(frames->all);
    fclose(out);
    return stack;
}

char *name_frames_as_logged(const struct places *frames) {
    struct frames named = {0};
    size_t own = 0;
    for (const struct place *each = frames->all; each < frames->all + frames->count; each++) {
        const char *symbol = each->field[PLACE_SYMBOL];
        own += own == named.count && is_in_collector_library(each);
        add_frame(&named, each, *symbol ? checked(strdup(symbol)) : object_and_offset(each));
    }
    return join_frames(&named, own > 0 ? own - 1 : 0);
}

/* A frame in no object is an interpreter's, whose symbol is a name already. */
static char *frame_from_log(const struct place *place) {
    const char *const *field = place->field;
    if (!*field[PLACE_OBJECT])
        return spell_frame(*field[PLACE_SYMBOL] ? field[PLACE_SYMBOL] : "?", field[PLACE_FILE],
                           strtol(field[PLACE_LINE], NULL, 10));
    return *field[PLACE_SYMBOL] ? spell_function(field[PLACE_SYMBOL]) : object_and_offset(place);
}

static bool is_collectors(const struct frame *frame, const struct collector *collector) {
    for (const char *const *each = collector->functions; each && *each; each++)
        if (strncmp(frame->text, *each, strlen(*each)) == 0)
            return true;
    return frame->in_collector_library;
}

/* Only those on top count: the collector's frames further down have called the program back. One
 * frame is always left. */
static size_t count_collectors_frames(const struct frames *frames,
                                      const struct collector *collector) {
    size_t count = 0;
    if (collector->has_unlisted_functions) {
        while (count < frames->count && !is_collectors(&frames->all[count], collector))
            count++;
        if (count == frames->count || (count > 0 && frames->all[count].in_collector_library))
            return 0;
    }
    while (count + 1 < frames->count && is_collectors(&frames->all[count], collector))
        count++;
    return count;
}

char *name_frames(const struct lookup *lookup, const struct places *frames,
                  const struct collector *collector) {
    struct frames named = {0};
    for (const struct place *each = frames->all; each < frames->all + frames->count; each++) {
        const char *answer = lookup_answer(lookup, each, ASK_FRAMES);
        if (!answer)
            add_frame(&named, each, frame_from_log(each));
        for (const char *end; answer; answer = *end ? end + 1 : NULL) {
            end = strchrnul(answer, FRAME_SEPARATOR);
            add_frame(&named, each, checked(strndup(answer, (size_t)(end - answer))));
        }
    }
    size_t first = count_collectors_frames(&named, collector);
    while (first + 1 < named.count && is_container_frame(named.all[first].text) &&
           is_container_frame(named.all[first + 1].text))
        first++;
    return join_frames(&named, first);
}

/* Or NULL. */
static char *symbol_of(const struct lookup *lookup, const struct place *place) {
    const char *answer = lookup_answer(lookup, place, ASK_SYMBOL);
    if (answer)
        return checked(strdup(answer));
    return *place->field[PLACE_SYMBOL] ? spell_symbol(place->field[PLACE_SYMBOL]) : NULL;
}

char *name_type(const struct lookup *lookup, const struct place *place) {
    const char *logged = place->field[PLACE_NAME];
    char *symbol = symbol_of(lookup, place), *name;
    if (symbol && class_of_vtable(symbol)) {
        name = checked(strdup(class_of_vtable(symbol)));
    } else if (*logged || !*place->field[PLACE_OBJECT]) {
        name = checked(strdup(*logged ? logged : "?"));
    } else {
        symbol = symbol ? symbol : object_and_offset(place);
        name = string_format("&%s objects", symbol);
    }
    free(symbol);
    return name;
}

char *name_holder(const struct lookup *lookup, const struct place *place) {
    const char *logged = place->field[PLACE_NAME];
    char *symbol = symbol_of(lookup, place);
    if (symbol)
        return symbol;
    return *logged || !*place->field[PLACE_OBJECT] ? checked(strdup(logged))
                                                   : object_and_offset(place);
}
