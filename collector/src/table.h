/* A counted set of addresses, for pins and global roots; and arrays that grow. */
#ifndef MCHEAP_TABLE_H
#define MCHEAP_TABLE_H

#include "object.h"

struct entry {
    uintptr_t address;
    size_t additions;
    union {
        size_t slots; /* of a global root */
        struct {
            uint32_t position; /* among the young pins, if it is one */
            uint32_t since;    /* the count of collections when it was pinned */
        } pin;
    };
};

struct table {
    struct entry *entries;
    size_t count, capacity;
};

/* These return NULL when out of memory, and when the address is not there. */
struct entry *mc_table_add(struct table *table, uintptr_t address);
struct entry *mc_table_find(const struct table *table, uintptr_t address);
bool mc_table_remove(struct table *table, uintptr_t address);

/* `array` is the address of the pointer to the items. Returns false when out of memory. */
bool mc_array_reserve(void *array, size_t *capacity, size_t count, size_t item_bytes);

#endif
