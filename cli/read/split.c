#include "read/split.h"

#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

enum role { OPENS_ALWAYS, OPENS_WITH_ATTRIBUTES, OPENS_IF_COLLECTION, OPENS_LOG, ENDS_EXCLUSIVE };

struct boundary {
    const char *name;
    size_t length;
    enum role role;
};

#define BOUNDARY(name, role) \
    { name, sizeof(name) - 1, role }

static const struct boundary boundaries[] = {
    BOUNDARY("exclusive-start", OPENS_WITH_ATTRIBUTES),
    BOUNDARY("exclusive-end", ENDS_EXCLUSIVE),
    BOUNDARY("verbosegc", OPENS_LOG),
    BOUNDARY("initialized", OPENS_ALWAYS),
    BOUNDARY("af", OPENS_WITH_ATTRIBUTES),
    BOUNDARY("sys", OPENS_WITH_ATTRIBUTES),
    BOUNDARY("con", OPENS_IF_COLLECTION),
    BOUNDARY("heap-resized", OPENS_WITH_ATTRIBUTES),
    BOUNDARY("setting-changed", OPENS_WITH_ATTRIBUTES),
    BOUNDARY("collector-warning", OPENS_WITH_ATTRIBUTES),
    BOUNDARY("out-of-memory", OPENS_WITH_ATTRIBUTES),
    BOUNDARY("abandoned", OPENS_WITH_ATTRIBUTES),
    BOUNDARY("lost", OPENS_WITH_ATTRIBUTES),
    BOUNDARY("finished", OPENS_WITH_ATTRIBUTES),
};
static const struct boundary *const exclusive_start = &boundaries[0];

enum { LONGEST_NAME = 20 };

struct tag {
    const struct boundary *boundary; /* NULL for any other tag */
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

static const struct boundary *boundary_named(const char *name, size_t length) {
    for (const struct boundary *each = boundaries; each < boundaries + COUNT_OF(boundaries); each++)
        if (each->length == length && *each->name == *name && !memcmp(each->name, name, length))
            return each;
    return NULL;
}

/* False if more input is needed to tell. `*end` is a NUL. */
static bool read_tag(const char *start, const char *end, struct tag *tag) {
    *tag = (struct tag){.start = start, .closing = start[1] == '/'};
    const char *name = start + 1 + tag->closing;
    size_t length = 0;
    while (length < LONGEST_NAME &&
           ((name[length] >= 'a' && name[length] <= 'z') || name[length] == '-'))
        length++;
    tag->end = name + length;
    if (tag->end == end)
        return false;
    const struct boundary *boundary = boundary_named(name, length);
    if (!boundary || !*tag->end || !strchr(" >/\t\r\n", *tag->end))
        return true;
    const char *last = tag_end(start, end);
    if (last == end && end - start <= STANZA_LIMIT)
        return false;
    tag->boundary = boundary;
    tag->whole = *last == '>';
    tag->empty = tag->whole && last[-1] == '/';
    tag->end = last + tag->whole;
    return true;
}

static bool tag_has(const struct tag *tag, const char *text) {
    return memmem(tag->start, (size_t)(tag->end - tag->start), text, strlen(text)) != NULL;
}

static bool opens_stanza(const struct tag *tag) {
    if (tag->closing)
        return false;
    switch (tag->boundary->role) {
    case OPENS_WITH_ATTRIBUTES:
        return tag_has(tag, "=");
    case OPENS_IF_COLLECTION: /* the other steps of a concurrent cycle are no pauses */
        return tag_has(tag, "\"collection\"");
    default:
        return tag->boundary->role != ENDS_EXCLUSIVE;
    }
}

static bool take(struct splitter *splitter, enum piece_kind kind, const char *end,
                 struct piece *piece) {
    const char *bytes = splitter->buffer + splitter->start;
    *piece = (struct piece){kind, splitter->open->name, bytes, (size_t)(end - bytes)};
    splitter->scanned = (size_t)(end - splitter->buffer);
    splitter->open = NULL;
    splitter->resyncing = kind == PIECE_INTERRUPTED;
    return true;
}

static bool step_inside(struct splitter *splitter, const struct tag *tag, struct piece *piece) {
    if (opens_stanza(tag) || tag->boundary->role == OPENS_LOG)
        return take(splitter, PIECE_INTERRUPTED, tag->start, piece);
    if (!tag->whole)
        return false;
    if (splitter->open == exclusive_start)
        return tag->boundary->role == ENDS_EXCLUSIVE && (tag->empty || tag->closing) &&
               take(splitter, PIECE_STANZA, tag->end, piece);
    if (tag->boundary == splitter->open && !tag->empty)
        splitter->nested += tag->closing ? -1 : 1;
    return splitter->nested < 0 && take(splitter, PIECE_STANZA, tag->end, piece);
}

static bool is_stray_end(const struct tag *tag) {
    enum role role = tag->boundary->role;
    if (role == ENDS_EXCLUSIVE)
        return !tag->closing;
    return tag->closing && tag->boundary != exclusive_start &&
           (role == OPENS_ALWAYS || role == OPENS_WITH_ATTRIBUTES);
}

static bool step_outside(struct splitter *splitter, const struct tag *tag, struct piece *piece) {
    bool opens = opens_stanza(tag), stray = is_stray_end(tag);
    if (stray && splitter->resyncing)
        stray = splitter->resyncing = false;
    if (!opens && !stray)
        return false;
    splitter->open = tag->boundary;
    splitter->start = (size_t)(tag->start - splitter->buffer);
    splitter->nested = 0;
    if (stray)
        return take(splitter, PIECE_STRAY_END, tag->end, piece);
    if (tag->boundary->role == OPENS_LOG)
        return take(splitter, PIECE_HEADER, tag->end, piece);
    return tag->empty && tag->boundary != exclusive_start &&
           take(splitter, PIECE_STANZA, tag->end, piece);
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
        if (!next || !read_tag(next, end, &tag))
            return false;
        splitter->scanned = (size_t)(tag.end - buffer);
        if (tag.boundary && (splitter->open ? step_inside : step_outside)(splitter, &tag, piece))
            return true;
    }
}

bool splitter_rest(struct splitter *splitter, struct piece *piece) {
    if (!splitter->open && splitter->scanned < splitter->length) {
        /* The input may have ended within the first tag of a stanza. */
        const char *name = splitter->buffer + splitter->scanned + 1;
        splitter->open = boundary_named(name, strcspn(name, " "));
        splitter->start = splitter->scanned;
    }
    return splitter->open &&
           take(splitter, PIECE_UNFINISHED, splitter->buffer + splitter->length, piece);
}

void splitter_free(struct splitter *splitter) {
    free(splitter->buffer);
}
