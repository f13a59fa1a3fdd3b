/* Invariant: the table is at most half full, and no empty entry lies between an address's home and
 * its entry. An empty entry is all zero. */
#include "table.h"

#include <stdlib.h>

enum { LEAST_CAPACITY = 16 };

static struct entry *find(const struct table *table, uintptr_t address) {
    size_t mask = table->capacity - 1, index = (address * 0x9e3779b97f4a7c15 >> 32) & mask;
    while (table->entries[index].additions && table->entries[index].address != address)
        index = (index + 1) & mask;
    return &table->entries[index];
}

static bool rehash(struct table *table, size_t capacity) {
    struct table old = *table;
    struct entry *entries = calloc(capacity, sizeof *entries);
    if (!entries)
        return false;
    *table = (struct table){entries, old.count, capacity};
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].additions)
            *find(table, old.entries[i].address) = old.entries[i];
    free(old.entries);
    return true;
}

struct entry *mc_table_add(struct table *table, uintptr_t address) {
    if (2 * table->count >= table->capacity &&
        !rehash(table, larger(2 * table->capacity, LEAST_CAPACITY)))
        return NULL;
    struct entry *entry = find(table, address);
    entry->address = address;
    table->count += entry->additions++ == 0;
    return entry;
}

/* The entries that follow an emptied one may belong in its place. */
static void vacate(struct table *table, struct entry *entry) {
    *entry = (struct entry){0};
    for (size_t index = (size_t)(entry - table->entries);;) {
        index = (index + 1) & (table->capacity - 1);
        struct entry follower = table->entries[index];
        if (!follower.additions)
            return;
        table->entries[index] = (struct entry){0};
        *find(table, follower.address) = follower;
    }
}

struct entry *mc_table_find(const struct table *table, uintptr_t address) {
    struct entry *entry = table->count ? find(table, address) : NULL;
    return entry && entry->additions ? entry : NULL;
}

bool mc_table_remove(struct table *table, uintptr_t address) {
    struct entry *entry = mc_table_find(table, address);
    if (!entry)
        return false;
    if (--entry->additions == 0) {
        vacate(table, entry);
        /* Collections read the whole table. */
        if (--table->count < table->capacity / 16 && table->capacity > LEAST_CAPACITY)
            rehash(table, table->capacity / 2);
    }
    return true;
}

bool mc_array_reserve(void *array, size_t *capacity, size_t count, size_t item_bytes) {
    if (count <= *capacity)
        return true;
    void *grown = reallocarray((void *)*(word *)array, 2 * count, item_bytes);
    if (grown) {
        *(word *)array = (uintptr_t)grown;
        *capacity = 2 * count;
    }
    return grown;
}
