#include "read/verbosegc/decode.h"

#include "common/memory.h"
#include "model/place.h"

#include <stdlib.h>
#include <string.h>

static const char *const attribute_of[PLACE_FIELD_COUNT] = {
    [PLACE_NAME] = "name",     [PLACE_OBJECT] = "object",    [PLACE_OFFSET] = "offset",
    [PLACE_SYMBOL] = "symbol", [PLACE_BUILD_ID] = "buildid", [PLACE_SIZE] = "size",
    [PLACE_MTIME] = "mtimens", [PLACE_FILE] = "file",        [PLACE_LINE] = "line",
};

/* XML cannot hold a FIELD_SEPARATOR, but it can hold a newline. */
static void append(struct place_list *list, char separator, struct slice text) {
    if (list->length + 1 + text.length > list->capacity) {
        list->capacity = 2 * (list->length + 1 + text.length);
        list->text = checked(realloc(list->text, list->capacity));
    }
    char *end = list->text + list->length;
    *end++ = separator;
    list->length += 1 + text.length;
    if (!text.bytes)
        return;
    memcpy(end, text.bytes, text.length);
    for (char *each = end;
         (each = memchr(each, FRAME_SEPARATOR, (size_t)(end + text.length - each)));)
        *each = ' ';
}

/* Every place follows a separator, even the first. */
static void begin_place(struct place_list *list, struct slice name) {
    append(list, FRAME_SEPARATOR, name);
}

static char *take_list(struct place_list *list) {
    char *text = list->length > 0 ? checked(strndup(list->text + 1, list->length - 1)) : NULL;
    list->length = 0;
    return text;
}

static void finish_place(struct place_list *list, const struct element *element) {
    int found = 0;
    for (size_t i = PLACE_OBJECT; i < PLACE_FIELD_COUNT && found < element->attribute_count; i++) {
        struct slice value = attribute(element, attribute_of[i]);
        found += value.bytes != NULL;
        append(list, FIELD_SEPARATOR, value);
    }
}

void decode_frame(struct decoder *decoder, const struct element *element) {
    begin_place(&decoder->tables.stack, (struct slice){0});
    finish_place(&decoder->tables.stack, element);
}

/* A table of a kind that a later release adds is read, and then passed over. */
void decode_table(struct decoder *decoder, const struct element *element) {
    struct slice name = attribute(element, "name");
    decoder->tables.has_name = name.bytes != NULL;
    decoder->stanza.table.kind =
        (enum table_kind)index_of(name, table_names, TABLE_KIND_COUNT, TABLE_KIND_COUNT);
    decoder->stanza.table.omitted = number_of(decoder, element, "omitted");
}

static void finish_row(struct decoder *decoder) {
    struct table_decoder *tables = &decoder->tables;
    if (!tables->in_row)
        return;
    struct table_row *row = &decoder->stanza.table.rows[decoder->stanza.table.row_count - 1];
    row->name = take_list(&tables->name);
    row->stack = take_list(&tables->stack);
    row->chain = take_list(&tables->chain);
    tables->in_row = false;
}

void decode_row(struct decoder *decoder, const struct element *element) {
    struct table *table = &decoder->stanza.table;
    if (decoder->stanza.kind != STANZA_TABLE)
        return;
    finish_row(decoder);
    struct table_row row = {
        .holder = (enum holder_kind)index_of(attribute(element, "kind"), holder_names,
                                             HOLDER_KIND_COUNT, HOLDER_ROOT),
        .objects = number_of(decoder, element, "objects"),
        .bytes = number_of(decoder, element, "bytes"),
        .error_bytes = number_of(decoder, element, "errorbytes"),
    };
    APPEND(table->rows, table->row_count, row);
    decoder->tables.in_row = true;
    begin_place(&decoder->tables.name, attribute(element, attribute_of[PLACE_NAME]));
}

void decode_link(struct decoder *decoder, const struct element *element) {
    if (decoder->tables.in_row)
        begin_place(&decoder->tables.chain, attribute(element, attribute_of[PLACE_NAME]));
}

/* It is a child of a row, or of a link within one. */
void decode_place(struct decoder *decoder, const struct element *element) {
    enum { DEPTH_IN_ROW = 2 };
    struct place_list *list =
        element->depth > DEPTH_IN_ROW ? &decoder->tables.chain : &decoder->tables.name;
    if (list->length > 0)
        finish_place(list, element);
}

const char *complete_stacks_and_rows(struct decoder *decoder) {
    struct stanza *stanza = &decoder->stanza;
    const struct place_list *stack = &decoder->tables.stack;
    finish_row(decoder);
    if (stack->length > 0)
        stanza->pause.stack = stanza->incident.stack =
            log_intern(decoder->log, stack->text + 1, stack->length - 1);
    return stanza->kind == STANZA_TABLE && !decoder->tables.has_name ? "it has no name" : NULL;
}

void table_decoder_clear(struct table_decoder *tables) {
    tables->stack.length = tables->name.length = tables->chain.length = 0;
    tables->in_row = tables->has_name = false;
}

void table_decoder_free(struct table_decoder *tables) {
    free(tables->stack.text);
    free(tables->name.text);
    free(tables->chain.text);
}
