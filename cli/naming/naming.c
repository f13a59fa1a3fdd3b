#include "naming/naming.h"

#include "common/memory.h"
#include "common/order.h"
#include "naming/places.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* For each answer. A large debug file takes seconds to unpack, and minutes to download. */
enum { PATIENCE_SECONDS = 20, DOWNLOAD_PATIENCE_SECONDS = 600 };

/* A distinct stack of pauses and incidents. Equal stacks are one pointer. */
struct trigger {
    const char *logged, *named;
    const struct collector *collector;
};

struct namer {
    struct log *log;
    struct lookup lookup;
    void *triggers; /* a tree */
};

static int compare_triggers(const void *left, const void *right) {
    const struct trigger *a = left, *b = right;
    ORDER_BY((uintptr_t)a->logged, (uintptr_t)b->logged);
    ORDER_BY((uintptr_t)a->collector, (uintptr_t)b->collector);
    return 0;
}

static bool is_from_first_release(const struct places *frames) {
    for (size_t i = 0; i < frames->count; i++)
        if (place_is_identified(&frames->all[i]) || !*frames->all[i].field[PLACE_OBJECT])
            return false;
    return true;
}

static bool is_in_libc(const struct place *place) {
    return strncmp(basename(place->field[PLACE_OBJECT]), "libc.so", strlen("libc.so")) == 0;
}

/* The C library's frames that start a process or a thread tell nothing, and its debug
 * file is slow to read. Two of them lie between main and the program's own _start. */
static struct places frames_of(const char *stack) {
    struct places frames = places_split(stack);
    if (is_from_first_release(&frames))
        return frames;
    if (frames.count > 3 && is_in_libc(&frames.all[frames.count - 2]) &&
        is_in_libc(&frames.all[frames.count - 3]))
        frames.count--;
    while (frames.count > 1 && is_in_libc(&frames.all[frames.count - 1]))
        frames.count--;
    return frames;
}

static void ask_each(struct namer *namer, struct places places, enum question_kind kind) {
    for (size_t i = 0; i < places.count; i++)
        lookup_ask(&namer->lookup, &places.all[i], kind);
    places_free(&places);
}

static void ask_trigger(struct namer *namer, const struct collector *collector,
                        const char **stack) {
    struct trigger key = {*stack, NULL, collector};
    if (tfind(&key, &namer->triggers, compare_triggers))
        return;
    checked(tsearch(memcpy(zeroed(1, sizeof key), &key, sizeof key), &namer->triggers,
                    compare_triggers));
    ask_each(namer, frames_of(*stack), ASK_FRAMES);
}

static void name_trigger(struct namer *namer, const struct collector *collector,
                         const char **stack) {
    struct trigger **found = checked(
        tfind(&(struct trigger){*stack, NULL, collector}, &namer->triggers, compare_triggers));
    if (!(*found)->named) {
        struct places frames = frames_of(*stack);
        char *named = is_from_first_release(&frames)
                          ? name_frames_as_logged(&frames)
                          : name_frames(&namer->lookup, &frames, collector);
        (*found)->named = log_intern(namer->log, named, strlen(named));
        free(named);
        places_free(&frames);
    }
    *stack = (*found)->named;
}

static void ask_table(struct namer *namer, const struct collector *collector, struct table *table) {
    (void)collector;
    for (size_t i = 0; i < table->row_count; i++) {
        ask_each(namer, places_split(table->rows[i].name), ASK_SYMBOL);
        ask_each(namer, frames_of(table->rows[i].stack), ASK_FRAMES);
        ask_each(namer, places_split(table->rows[i].chain), ASK_SYMBOL);
    }
}

/* Links that differed in the log may be one type once they are named. */
static char *name_chain(const struct lookup *lookup, const struct places *links) {
    char *chain, *previous = NULL;
    FILE *out = checked(open_memstream(&chain, &(size_t){0}));
    for (size_t i = 0; i < links->count; i++) {
        char *type = name_type(lookup, &links->all[i]);
        if (!previous)
            fputs(type, out);
        else if (strcmp(type, previous) != 0)
            fprintf(out, "%c%s", FRAME_SEPARATOR, type);
        free(previous);
        previous = type;
    }
    free(previous);
    fclose(out);
    return chain;
}

static void replace(char **text, struct places *places, char *named) {
    free(*text);
    places_free(places);
    *text = named;
}

static void name_table(struct namer *namer, const struct collector *collector,
                       struct table *table) {
    const struct lookup *lookup = &namer->lookup;
    for (size_t i = 0; i < table->row_count; i++) {
        struct table_row *row = &table->rows[i];
        struct places name = places_split(row->name), frames = frames_of(row->stack),
                      links = places_split(row->chain);
        replace(&row->name, &name,
                table->kind == TABLE_TYPES ? name_type(lookup, name.all)
                                           : name_holder(lookup, name.all));
        replace(&row->stack, &frames, row->stack ? name_frames(lookup, &frames, collector) : NULL);
        replace(&row->chain, &links, row->chain ? name_chain(lookup, &links) : NULL);
    }
    table_merge_rows(table);
}

typedef void stack_fn(struct namer *namer, const struct collector *collector, const char **stack);
typedef void table_fn(struct namer *namer, const struct collector *collector, struct table *table);

static void visit_heaps(struct namer *namer, stack_fn *on_stack, table_fn *on_table) {
    for (size_t h = 0; h < namer->log->heap_count; h++) {
        struct heap *heap = namer->log->heaps[h];
        const struct collector *collector = collector_of(heap);
        for (size_t i = 0; i < heap->pause_count; i++)
            if (heap->pauses[i].stack)
                on_stack(namer, collector, &heap->pauses[i].stack);
        for (size_t i = 0; i < heap->incident_count; i++)
            if (heap->incidents[i].stack)
                on_stack(namer, collector, &heap->incidents[i].stack);
        for (size_t i = 0; i < heap->table_count; i++)
            on_table(namer, collector, &heap->tables[i]);
    }
}

void name_log(struct log *log) {
    struct namer namer = {.log = log};
    const char *servers = getenv("DEBUGINFOD_URLS");
    visit_heaps(&namer, ask_trigger, ask_table);
    lookup_run(&namer.lookup, servers && *servers ? DOWNLOAD_PATIENCE_SECONDS : PATIENCE_SECONDS);
    visit_heaps(&namer, name_trigger, name_table);
    lookup_free(&namer.lookup);
    tdestroy(namer.triggers, free);
}
