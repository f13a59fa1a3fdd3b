#include "records/census.h"

#include "base/memory.h"

#include <string.h>

enum { SLOT_BITS = 16, SLOT_COUNT = 1 << SLOT_BITS };
_Static_assert(2 * CENSUS_CLASSES_MAX <= SLOT_COUNT, "a search must soon meet an empty slot");

struct tally {
    uint64_t key;
    uintptr_t class_id;
    struct count count;
};

/* A hash table. The tallies lie together, so that a few classes touch few pages. */
struct tallies {
    size_t count;
    uint16_t slots[SLOT_COUNT]; /* the index of a tally plus 1, or 0 */
    struct tally items[CENSUS_CLASSES_MAX];
};

struct census {
    struct count others;
    struct tallies by_class, by_name;
    struct table table;
};

struct census *census_create(void) {
    struct census *census = memory_take(sizeof *census);
    if (census)
        census->others = NO_COUNT;
    return census;
}

void census_destroy(struct census *census) {
    if (census)
        memory_return(census, sizeof *census);
}

/* NULL if the key is new and there is no room. */
static inline struct count *count_under(struct tallies *tallies, uint64_t key, uintptr_t class_id) {
    size_t slot = key * 0x9e3779b97f4a7c15 >> (64 - SLOT_BITS);
    for (; tallies->slots[slot]; slot = (slot + 1) % SLOT_COUNT)
        if (tallies->items[tallies->slots[slot] - 1].key == key)
            return &tallies->items[tallies->slots[slot] - 1].count;
    if (tallies->count == CENSUS_CLASSES_MAX)
        return NULL;
    struct tally *tally = &tallies->items[tallies->count++];
    *tally = (struct tally){key, class_id, NO_COUNT};
    tallies->slots[slot] = (uint16_t)tallies->count;
    return &tally->count;
}

static void empty(struct tallies *tallies) {
    tallies->count = 0;
    memset(tallies->slots, 0, sizeof tallies->slots);
}

void census_add(struct census *census, uintptr_t class_id, struct count count) {
    struct count *sum = count_under(&census->by_class, class_id, class_id);
    count_add(sum ? sum : &census->others, count);
}

void census_count(struct census *census, uintptr_t class_id, figure bytes) {
    census_add(census, class_id, (struct count){1, bytes});
}

struct count census_drain(struct census *census,
                          void (*visit)(uintptr_t class_id, struct count count, void *context),
                          void *context) {
    struct count others = census->others;
    for (size_t i = 0; i < census->by_class.count; i++)
        visit(census->by_class.items[i].class_id, census->by_class.items[i].count, context);
    census->others = NO_COUNT;
    empty(&census->by_class);
    return others;
}

/* FNV-1a. In 64 bits, the hash can stand for the name. */
static uint64_t hash_of(const char *name) {
    uint64_t hash = 0xcbf29ce484222325;
    for (; *name; name++)
        hash = (hash ^ (unsigned char)*name) * 0x100000001b3;
    return hash;
}

const struct table *census_finish(struct census *census, census_namer *name_of, void *context,
                                  uint64_t ns, uint64_t *objects) {
    *objects = 0;
    table_start(&census->table, "types", ns);
    if (census->others.objects != UNKNOWN) {
        table_add(&census->table, CENSUS_OTHER_CLASSES, census->others);
        *objects = census->others.objects;
    }
    for (size_t i = 0; i < census->by_class.count; i++) {
        const struct tally *tally = &census->by_class.items[i];
        uint64_t key = hash_of(name_of(tally->class_id, context));
        count_add(count_under(&census->by_name, key, tally->class_id), tally->count);
        *objects += tally->count.objects;
    }
    for (size_t i = 0; i < census->by_name.count; i++) {
        const struct tally *tally = &census->by_name.items[i];
        table_add(&census->table, name_of(tally->class_id, context), tally->count);
    }
    census->others = NO_COUNT;
    empty(&census->by_class);
    empty(&census->by_name);
    return &census->table;
}
