#include "sources/libgc/leaks/guile.h"

#include "base/text.h"
#include "host/descriptor.h"
#include "host/guard.h"

#include <fcntl.h>
#include <unistd.h>

/* The first word of a pair is a value, which is even. That of a struct is its vtable plus 1, and
 * any other object has a tag in the low 7 bits. */
enum { TAG_MASK = 0x7f, STRUCT_MASK = 7, STRUCT_BITS = 1 };
enum {
    PAIR = 0x02, /* no tag is even */
    SYMBOL = 0x05,
    VARIABLE = 0x07,
    NUMBER = 0x17,
    CHARACTERS = 0x27,
    BYTEVECTOR = 0x4d
};

static const char *const built_in[TAG_MASK + 1] = {
    [PAIR] = "pair",
    [SYMBOL] = "symbol",
    [VARIABLE] = "variable",
    [0x0d] = "vector",
    [0x0f] = "weak vector",
    [0x15] = "string",
    [NUMBER] = "number",
    [0x1d] = "hash table",
    [0x1f] = "pointer",
    [0x25] = "fluid",
    [CHARACTERS] = "stringbuf",
    [0x35] = "keyword",
    [0x37] = "atomic box",
    [0x3d] = "syntax",
    [0x45] = "procedure",
    [0x47] = "continuation",
    [BYTEVECTOR] = "bytevector",
    [0x5d] = "array",
    [0x77] = "smob",
    [0x7d] = "port",
};

enum { VTABLE_NAME_WORD = 5, SYMBOL_CHARACTERS_WORD = 1 };
enum { WIDE_CHARACTERS = 0x400 }; /* UTF-32, and otherwise Latin-1 */

static bool is_object(const struct libgc_objects *objects, uintptr_t word) {
    return word >= LOWEST_ADDRESS && word % GRANULE_BYTES == 0 && objects->base(word) == word;
}

static bool has_tag(const struct libgc_objects *objects, uintptr_t word, uintptr_t tag) {
    return is_object(objects, word) && (word_at(word, 0) & TAG_MASK) == tag;
}

static bool is_vtable(const struct libgc_objects *objects, uintptr_t word) {
    return is_object(objects, word) && (word_at(word, 0) & STRUCT_MASK) == STRUCT_BITS &&
           shape_of(objects, word).bytes > VTABLE_NAME_WORD * sizeof word;
}

static bool is_pair(struct shape shape, uintptr_t first_word) {
    return shape.kind == KIND_NORMAL && shape.bytes == 2 * sizeof first_word && first_word % 2 == 0;
}

uintptr_t guile_type_of(const struct libgc_objects *objects, uintptr_t object, struct shape shape) {
    uintptr_t first_word = word_at(object, 0), tag = first_word & TAG_MASK;
    if (!kind_has_pointers(shape.kind))
        return tag == NUMBER || tag == CHARACTERS || tag == BYTEVECTOR ? tag : 0;
    if (first_word % 2 == 0)
        return is_pair(shape, first_word) ? PAIR : 0;
    if ((first_word & STRUCT_MASK) == STRUCT_BITS)
        return is_vtable(objects, first_word - STRUCT_BITS) ? first_word - STRUCT_BITS : 0;
    return built_in[tag] ? tag : 0;
}

void guile_name_type(const struct libgc_objects *objects, uintptr_t type, struct label *label) {
    text_copy(label->name, sizeof label->name, type <= TAG_MASK ? built_in[type] : "struct");
    if (type > TAG_MASK)
        guile_name_symbol(objects, word_at(type, VTABLE_NAME_WORD), label);
}

bool guile_read_binding(const struct libgc_objects *objects, uintptr_t object, struct shape shape,
                        struct binding *binding) {
    *binding = (struct binding){word_at(object, 0), word_at(object, 1)};
    return is_pair(shape, binding->symbol) && has_tag(objects, binding->variable, VARIABLE) &&
           has_tag(objects, binding->symbol, SYMBOL);
}

/* The C library's conversions depend on the host's locale. */
static char *put_utf8(char *end, uint32_t character) {
    int following = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    *end++ = (char)((following ? 0xff80U >> following : 0) | character >> 6 * following);
    while (following-- > 0)
        *end++ = (char)(0x80 | (character >> 6 * following & 0x3f));
    return end;
}

/* The start of a buffer of characters: enough of it to overfill a label. */
struct characters {
    uintptr_t header, length;
    union {
        uint8_t narrow[sizeof(struct label){0}.name];
        uint32_t wide[sizeof(struct label){0}.name];
    };
};

/* Compiled code keeps its symbols' characters in its own file, outside the heap. Nothing shows that
 * such an address is sound, so the kernel is asked to read it. Gives the number of bytes read. */
static size_t read_characters(const struct libgc_objects *objects, uintptr_t address,
                              struct characters *characters) {
    if (is_object(objects, address)) {
        size_t bytes = shape_of(objects, address).bytes;
        bytes = bytes < sizeof *characters ? bytes : sizeof *characters;
        memcpy(characters, (const void *)address, bytes);
        return bytes;
    }
    struct guard guard;
    if (!guard_enter(&guard))
        return 0;
    struct descriptor memory = descriptor_open("/proc/self/mem", O_RDONLY, &(struct stat){0});
    ssize_t bytes =
        memory.valid ? pread(memory.number, characters, sizeof *characters, (off_t)address) : 0;
    descriptor_close(&memory);
    guard_leave(&guard);
    return bytes > 0 ? (size_t)bytes : 0;
}

void guile_name_symbol(const struct libgc_objects *objects, uintptr_t symbol, struct label *label) {
    struct characters characters = {0};
    if (!has_tag(objects, symbol, SYMBOL))
        return;
    size_t bytes = read_characters(objects, word_at(symbol, SYMBOL_CHARACTERS_WORD), &characters);
    bool is_wide = characters.header & WIDE_CHARACTERS;
    size_t length = characters.length < sizeof label->name ? characters.length : sizeof label->name;
    if ((characters.header & TAG_MASK) != CHARACTERS ||
        offsetof(struct characters, narrow) + length * (is_wide ? sizeof(uint32_t) : 1) > bytes)
        return;
    char name[sizeof label->name + sizeof(uint32_t)], *end = name;
    for (size_t i = 0; i < length && end < name + sizeof label->name; i++)
        end = put_utf8(end, is_wide ? characters.wide[i] : characters.narrow[i]);
    *end = '\0';
    text_copy(label->name, sizeof label->name, name);
}
