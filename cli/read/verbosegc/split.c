#include "read/verbosegc/split.h"

#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

struct tag {
    const struct stanza_tag *meaning; /* NULL for any other tag */
    const char *start, *end;
    bool closing, whole, empty;
};

size_t count_newlines(const char *bytes, size_t length) {
    enum { BLOCK = 128 }; /* a fixed count, which compilers vectorise */
    size_t count = 0;
    for (; length >= BLOCK; bytes += BLOCK, length -= BLOCK) {
        unsigned char in_block = 0;
        for (int i = 0; i < BLOCK; i++)
            in_block = (unsigned char)(in_block + (bytes[i] == '\n'));
        count += in_block;
    }
    for (size_t i = 0; i < length; i++)
        count += bytes[i] == '\n';
    return count;
}

const char *tag_end(const char *tag, const char *end) {
    bool quoted = false;
    for (tag++; tag < end && *tag != '<' && (quoted || *tag != '>'); tag++)
        quoted ^= *tag == '"';
    return tag;
}

static void count_lines_until(struct splitter *splitter, size_t offset) {
    splitter->lines +=
        count_newlines(splitter->buffer + splitter->counted, offset - splitter->counted);
    splitter->counted = offset;
}

size_t splitter_line(struct splitter *splitter, const struct piece *piece) {
    count_lines_until(splitter, (size_t)(piece->bytes - splitter->buffer));
    return splitter->lines + 1;
}

void splitter_feed(struct splitter *splitter, const char *bytes, size_t length) {
    size_t spent = splitter->open ? splitter->start : splitter->scanned;
    if (spent > 0) {
        count_lines_until(splitter, spent);
        splitter->length -= spent;
        memmove(splitter->buffer, splitter->buffer + spent, splitter->length);
        splitter->scanned -= spent;
        splitter->start = splitter->counted = 0;
    }
    if (splitter->length + length >= splitter->capacity) {
        splitter->capacity = 2 * (splitter->length + length) + 1;
        splitter->buffer = checked(realloc(splitter->buffer, splitter->capacity));
    }
    memcpy(splitter->buffer + splitter->length, bytes, length);
    splitter->length += length;
    splitter->buffer[splitter->length] = '\0';
}

static size_t name_length(const char *name) {
    enum { LONGER_THAN_ANY_NAME = 64 };
    size_t length = 0;
    while (length < LONGER_THAN_ANY_NAME &&
           ((name[length] >= 'a' && name[length] <= 'z') || name[length] == '-'))
        length++;
    return length;
}

/* False if more input is needed to tell. `*end` is a NUL. */
static bool read_tag(const struct splitter *splitter, const char *start, const char *end,
                     struct tag *tag) {
    *tag = (struct tag){.start = start, .closing = start[1] == '/'};
    const char *name = start + 1 + tag->closing;
    tag->end = name + name_length(name);
    if (tag->end == end)
        return false;
    const struct stanza_tag *meaning = stanza_tag_named(name, (size_t)(tag->end - name));
    if (!meaning || (splitter->open && meaning->only_outside && meaning != splitter->open_tag) ||
        !*tag->end || !strchr(" >/\t\r\n", *tag->end))
        return true;
    const char *last = tag_end(start, end);
    if (last == end && end - start <= STANZA_LIMIT)
        return false;
    tag->meaning = meaning;
    tag->whole = *last == '>';
    tag->empty = tag->whole && last[-1] == '/';
    tag->end = last + tag->whole;
    return true;
}

/* The type of the stanza that the tag begins, or NULL. */
static const struct stanza_type *type_begun_by(const struct tag *tag) {
    for (size_t i = 0; !tag->closing && i < tag->meaning->begins_count; i++) {
        const struct stanza_type *type = &tag->meaning->begins[i];
        const char *text = type->if_tag_has ? type->if_tag_has : "=";
        if (memmem(tag->start, (size_t)(tag->end - tag->start), text, strlen(text)))
            return type;
    }
    return NULL;
}

/* The type that a tag of this name most likely belongs to, when its attributes are not there. */
static const struct stanza_type *likeliest_type(const struct stanza_tag *meaning) {
    return meaning->begins_count > 0 ? &meaning->begins[meaning->begins_count - 1] : meaning->ends;
}

static bool take(struct splitter *splitter, enum piece_kind kind, const char *end,
                 struct piece *piece) {
    const char *bytes = splitter->buffer + splitter->start;
    *piece = (struct piece){kind, splitter->open, bytes, (size_t)(end - bytes)};
    splitter->scanned = (size_t)(end - splitter->buffer);
    /* What can be an element may lie within the interrupted stanza. */
    splitter->resyncing =
        kind == PIECE_INTERRUPTED || (splitter->resyncing && splitter->open->also_an_element);
    splitter->open = NULL;
    return true;
}

static bool step_inside(struct splitter *splitter, const struct tag *tag, struct piece *piece) {
    if (type_begun_by(tag) || likeliest_type(tag->meaning)->kind == STANZA_HEADER)
        return take(splitter, PIECE_INTERRUPTED, tag->start, piece);
    if (!tag->whole)
        return false;
    if (splitter->open->last_sibling)
        return strcmp(tag->meaning->name, splitter->open->last_sibling) == 0 &&
               (tag->empty || tag->closing) && take(splitter, PIECE_STANZA, tag->end, piece);
    if (tag->meaning == splitter->open_tag && !tag->empty)
        splitter->nested += tag->closing ? -1 : 1;
    return splitter->nested < 0 && take(splitter, PIECE_STANZA, tag->end, piece);
}

/* Where other elements share a stanza's name, an end tag alone proves no damage. */
static bool is_stray_end(const struct tag *tag) {
    if (tag->meaning->ends)
        return !tag->closing;
    const struct stanza_type *type = likeliest_type(tag->meaning);
    return tag->closing && type->kind != STANZA_HEADER && !type->last_sibling &&
           !type->also_an_element && !(type->if_tag_has && *type->if_tag_has);
}

static bool step_outside(struct splitter *splitter, const struct tag *tag, struct piece *piece) {
    const struct stanza_type *type = type_begun_by(tag);
    bool stray = is_stray_end(tag);
    if (stray && splitter->resyncing)
        stray = splitter->resyncing = false;
    if (!type && !stray)
        return false;
    splitter->open = type ? type : likeliest_type(tag->meaning);
    splitter->open_tag = tag->meaning;
    splitter->start = (size_t)(tag->start - splitter->buffer);
    splitter->nested = 0;
    if (!type)
        return take(splitter, PIECE_STRAY_END, tag->end, piece);
    if (type->kind == STANZA_HEADER)
        return take(splitter, PIECE_HEADER, tag->end, piece);
    return tag->empty && !type->last_sibling && take(splitter, PIECE_STANZA, tag->end, piece);
}

bool splitter_next(struct splitter *splitter, struct piece *piece) {
    const char *buffer = splitter->buffer, *end = buffer + splitter->length;
    for (;;) {
        const char *next =
            memchr(buffer + splitter->scanned, '<', splitter->length - splitter->scanned);
        splitter->scanned = (size_t)((next ? next : end) - buffer);
        if (splitter->open && splitter->scanned - splitter->start > STANZA_LIMIT)
            return take(splitter, PIECE_INTERRUPTED, buffer + splitter->scanned, piece);
        struct tag tag;
        if (!next || !read_tag(splitter, next, end, &tag))
            return false;
        splitter->scanned = (size_t)(tag.end - buffer);
        if (tag.meaning && (splitter->open ? step_inside : step_outside)(splitter, &tag, piece))
            return true;
    }
}

bool splitter_rest(struct splitter *splitter, struct piece *piece) {
    if (!splitter->open && splitter->scanned < splitter->length) {
        /* The input may have ended within the first tag of a stanza. */
        const char *name = splitter->buffer + splitter->scanned + 1;
        const struct stanza_tag *meaning = stanza_tag_named(name, strcspn(name, " "));
        splitter->open = meaning ? likeliest_type(meaning) : NULL;
        splitter->start = splitter->scanned;
    }
    return splitter->open &&
           take(splitter, PIECE_UNFINISHED, splitter->buffer + splitter->length, piece);
}

/* The end of the tag, if it is such an element; or NULL. One that looks damaged is left for the
 * parser to find, since it may be where two stanzas were spliced. */
static const char *after_unused_element(const char *tag, const char *end) {
    size_t length = name_length(tag + 1);
    if (length == 0 || tag[1 + length] != ' ' || dialects_use(tag + 1, length))
        return NULL;
    const char *last = tag_end(tag + length, end);
    bool is_sound = last < end && *last == '>' && last[-1] == '/';
    return is_sound && !memchr(tag, '\n', (size_t)(last - tag)) ? last + 1 : NULL;
}

size_t piece_copy_used(const struct piece *piece, char *copy) {
    const char *end = piece->bytes + piece->length, *uncopied = piece->bytes;
    char *out = copy;
    for (const char *tag = uncopied; (tag = memchr(tag, '<', (size_t)(end - tag)));) {
        const char *after = after_unused_element(tag, end);
        if (after) {
            out = mempcpy(out, uncopied, (size_t)(tag - uncopied));
            uncopied = after;
        }
        tag = after ? after : tag + 1;
    }
    return (size_t)((char *)mempcpy(out, uncopied, (size_t)(end - uncopied)) - copy);
}

void splitter_free(struct splitter *splitter) {
    free(splitter->buffer);
}
