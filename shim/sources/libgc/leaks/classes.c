#include "sources/libgc/leaks/classes.h"

#include "base/text.h"
#include "hooking/object.h"
#include "sources/libgc/leaks/guile.h"

#include <inttypes.h>
#include <stdio.h>

/* The top byte of a type says what the rest is. */
enum family {
    BY_SHAPE = 1, /* a size, a kind, and perhaps the number of a Crystal class */
    BY_VTABLE,
    BY_GUILE_TYPE,
    CRYSTAL_STRING
};
enum { FAMILY_SHIFT = 56, CLASS_SHIFT = 32, KIND_SHIFT = 16 };

/* libgc has a few dozen sizes up to here. Larger objects are taken together by powers of two. */
enum { SMALL_BYTES_MAX = 2048 };

static uint64_t type_in(enum family family, uint64_t detail) {
    return (uint64_t)family << FAMILY_SHIFT | detail;
}

/* A size above SMALL_BYTES_MAX is that plus the exponent of the next power of two. */
static uint64_t type_by_shape(struct shape shape, uint64_t crystal_class) {
    uint64_t size = shape.bytes <= SMALL_BYTES_MAX
                        ? shape.bytes
                        : SMALL_BYTES_MAX + 64 - (uint64_t)__builtin_clzll(shape.bytes - 1);
    return type_in(BY_SHAPE,
                   crystal_class << CLASS_SHIFT | (uint64_t)shape.kind << KIND_SHIFT | size);
}

static void recognise_runtime(const struct object *object, void *context) {
    struct classes *classes = context;
    if (strstr(object->path, "libguile-3.0"))
        classes->runtime = RUNTIME_GUILE;
    else if (object_find(object, "__crystal_main", NULL))
        classes->runtime = RUNTIME_CRYSTAL;
}

void classes_refresh(struct classes *classes) {
    memset(&classes->known, 0, sizeof classes->known);
    objects_each(recognise_runtime, classes);
}

/* ---- C++ ---- */

/* An object points to the first function of its vtable. Before that are the offset of the whole
 * object, which is 0, and the class's type_info, which is 0 in a program built without them. */
static void keep_if_vtable(void *candidate) {
    uintptr_t *word = candidate, start = *word - 2 * sizeof *word;
    enum mapping mapping = location_mapping(start, 3 * sizeof *word);
    if (mapping == MAPPED_ELSEWHERE || word_at(start, 0) != 0 ||
        location_mapping(word_at(start, 2), 1) != MAPPED_CODE ||
        (word_at(start, 1) ? location_mapping(word_at(start, 1), 1) == MAPPED_ELSEWHERE
                           : mapping == MAPPED_VARIABLE))
        *word = 0;
}

static bool is_vtable(struct classes *classes, uintptr_t word) {
    enum { PAGE_BITS = 12 };
    uintptr_t page = word >> PAGE_BITS;
    uintptr_t *foreign_page = &classes->known.pages_of_no_library[page % REMEMBERED_WORDS];
    if (word < LOWEST_ADDRESS || word % sizeof word != 0 || *foreign_page == page)
        return false;
    size_t slot = word / sizeof word % REMEMBERED_WORDS;
    if (classes->known.vtables[slot] == word || classes->known.other_words[slot] == word)
        return classes->known.vtables[slot] == word;
    if (!object_map_at(word)) {
        *foreign_page = object_map_at(page << PAGE_BITS) ? 0 : page;
        return false;
    }
    uintptr_t vtable = word;
    objects_hold(keep_if_vtable, &vtable);
    (vtable ? classes->known.vtables : classes->known.other_words)[slot] = word;
    return vtable != 0;
}

/* ---- Crystal ---- */

/* An instance begins with the 32-bit id of its class, and no table in the program names those. The
 * compiler fixes that of String, whose length in bytes comes next. */
static uint64_t crystal_type_of(struct classes *classes, uintptr_t first_word, struct shape shape) {
    enum { STRING_ID = 1, STRING_HEADER_BYTES = 12 };
    uint32_t id = (uint32_t)first_word;
    if (id == STRING_ID && shape.kind == KIND_POINTER_FREE &&
        (first_word >> 32) + STRING_HEADER_BYTES < shape.bytes)
        return type_in(CRYSTAL_STRING, 0);
    if (id <= STRING_ID || id >= CRYSTAL_TYPE_IDS || shape.bytes > SMALL_BYTES_MAX)
        return type_by_shape(shape, 0);
    if (!classes->crystal_classes[id])
        classes->crystal_classes[id] = ++classes->crystal_class_count;
    return type_by_shape(shape, classes->crystal_classes[id]);
}

/* ---- Any object ---- */

uint64_t classes_type_of(struct classes *classes, uintptr_t object, struct shape shape) {
    uintptr_t first_word = word_at(object, 0), guile_type;
    if (classes->runtime == RUNTIME_CRYSTAL)
        return crystal_type_of(classes, first_word, shape);
    if (is_vtable(classes, first_word))
        return type_in(BY_VTABLE, first_word);
    if (classes->runtime == RUNTIME_GUILE &&
        (guile_type = guile_type_of(classes->objects, object, shape)))
        return type_in(BY_GUILE_TYPE, guile_type);
    return type_by_shape(shape, 0);
}

/* Such as "48-byte objects", or "pointer-free objects of 4 to 8 KiB". */
static void describe_shape(uint64_t type, struct label *label) {
    static const char *const adjectives[] = {
        [KIND_POINTER_FREE] = "pointer-free ",
        [KIND_NORMAL] = "",
        [KIND_UNCOLLECTABLE] = "uncollectable ",
        [KIND_POINTER_FREE_UNCOLLECTABLE] = "pointer-free uncollectable ",
    };
    unsigned size = (uint16_t)type, kind = (uint16_t)(type >> KIND_SHIFT),
             crystal_class = (uint16_t)(type >> CLASS_SHIFT);
    bool is_custom = kind > KIND_POINTER_FREE_UNCOLLECTABLE;
    const char *adjective = is_custom ? "" : adjectives[kind];
    char detail[32] = "";
    if (is_custom || crystal_class)
        snprintf(detail, sizeof detail, " (%s %u)", is_custom ? "kind" : "class",
                 is_custom ? kind : crystal_class);
    if (size <= SMALL_BYTES_MAX) {
        snprintf(label->name, sizeof label->name, "%u-byte %sobjects%s", size, adjective, detail);
        return;
    }
    unsigned exponent = size - SMALL_BYTES_MAX, unit = exponent > 20 ? 20 : 10;
    uint64_t most = (uint64_t)1 << (exponent - unit);
    snprintf(label->name, sizeof label->name, "%sobjects of %" PRIu64 " to %" PRIu64 " %s%s",
             adjective, most / 2, most, unit == 20 ? "MiB" : "KiB", detail);
}

bool classes_name(void *context, uint64_t type, struct label *label) {
    const struct classes *classes = context;
    uintptr_t detail = type & (((uint64_t)1 << FAMILY_SHIFT) - 1);
    switch ((enum family)(type >> FAMILY_SHIFT)) {
    case BY_VTABLE:
        label->location = location_of(detail);
        return true;
    case BY_GUILE_TYPE:
        guile_name_type(classes->objects, detail, label);
        return true;
    case CRYSTAL_STRING:
        text_copy(label->name, sizeof label->name, "String");
        return true;
    case BY_SHAPE:
        break;
    }
    describe_shape(type, label);
    return false;
}
