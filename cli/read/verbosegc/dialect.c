/* The table of dialects, and its two indexes by name. Both are hashed with linear probing, and are
 * built at first use. */
#include "read/verbosegc/dialect.h"

#include "common/memory.h"

#include <stdint.h>
#include <string.h>

static const struct dialect *const dialects[] = {&classic_dialect, &current_dialect,
                                                 &metronome_dialect, &gctap_dialect};

enum { SLOTS = 512 };

static struct stanza_tag tags[SLOTS];

/* Rows of one name take a slot each, so that no dialect hides another's. */
static struct {
    const struct dialect *dialect;
    const struct element_type *type;
    size_t length; /* of its name */
} elements[SLOTS];

static size_t first_slot(const char *name, size_t length) {
    return length == 0
               ? 0
               : ((uint8_t)name[0] * 37U + (uint8_t)name[length - 1] * 11U + length) % SLOTS;
}

static struct stanza_tag *tag_slot(const char *name, size_t length) {
    size_t slot = first_slot(name, length);
    while (tags[slot].name &&
           (tags[slot].length != length || memcmp(tags[slot].name, name, length) != 0))
        slot = (slot + 1) % SLOTS;
    return &tags[slot];
}

static struct stanza_tag *add_tag(const char *name) {
    struct stanza_tag *tag = tag_slot(name, strlen(name));
    if (!tag->name)
        *tag = (struct stanza_tag){.name = name, .length = strlen(name), .only_outside = true};
    return tag;
}

static void index_stanza(const struct dialect *dialect, const struct stanza_type *row) {
    struct stanza_type type = *row;
    type.dialect = dialect;
    struct stanza_tag *tag = add_tag(type.name);
    APPEND(tag->begins, tag->begins_count, type);
    if (type.if_tag_has) {
        memmove(tag->begins + 1, tag->begins, (tag->begins_count - 1) * sizeof type);
        tag->begins[0] = type;
    }
    tag->only_outside &= type.also_an_element;
    if (type.last_sibling) {
        tag = add_tag(type.last_sibling);
        tag->ends = row;
        tag->only_outside = false;
    }
}

static void index_element(const struct dialect *dialect, const struct element_type *type) {
    size_t slot = first_slot(type->name, strlen(type->name));
    while (elements[slot].type)
        slot = (slot + 1) % SLOTS;
    elements[slot].dialect = dialect;
    elements[slot].type = type;
    elements[slot].length = strlen(type->name);
}

static void build_indexes(void) {
    for (size_t i = 0; i < COUNT_OF(dialects); i++) {
        for (const struct stanza_type *type = dialects[i]->stanzas; type->name; type++)
            index_stanza(dialects[i], type);
        for (const struct element_type *type = dialects[i]->elements; type->name; type++)
            index_element(dialects[i], type);
    }
}

const struct stanza_tag *stanza_tag_named(const char *name, size_t length) {
    static bool built;
    if (!built)
        build_indexes();
    built = true;
    const struct stanza_tag *tag = tag_slot(name, length);
    return tag->name ? tag : NULL;
}

/* A stanza is found before these two look into it, so the indexes are there. */
bool dialects_use(const char *name, size_t length) {
    for (size_t slot = first_slot(name, length); elements[slot].type; slot = (slot + 1) % SLOTS)
        if (elements[slot].length == length && memcmp(elements[slot].type->name, name, length) == 0)
            return true;
    return tag_slot(name, length)->name != NULL;
}

void dialect_decode(const struct dialect *dialect, struct decoder *decoder,
                    const struct element *element) {
    for (size_t slot = first_slot(element->name, strlen(element->name)); elements[slot].type;
         slot = (slot + 1) % SLOTS)
        if ((elements[slot].dialect == dialect || elements[slot].dialect == dialect->extension) &&
            strcmp(elements[slot].type->name, element->name) == 0)
            elements[slot].type->decode(decoder, element);
}
