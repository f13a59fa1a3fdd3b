/* A direct-mapped cache that keeps storing young objects into old ones, which is the worst case for
 * generations. A miss puts a new entry in the table, some hits give an old entry a new value, and
 * every request is answered with a short-lived copy. */
#include "workload.h"

enum { REQUESTS_PER_SLOT = 20, KEYS_PER_SLOT = 2, HITS_PER_REFRESH = 4, MOST_FIELDS = 4 };

struct field {
    struct field *next;
    uint64_t content;
};

struct entry {
    struct field *value;
    uint64_t key, hits;
};

static const shape field_shape = SHAPE(struct field, 1);
static const shape entry_shape = SHAPE(struct entry, 1);

/* `list` is the address of a root. */
static inline void push_field(mutator *self, struct field **list, uint64_t content) {
    struct field *field = new_object(self, &field_shape);
    field->content = content;
    store(self, &field->next, *list);
    *list = field;
}

static void release_fields(mutator *self, struct field *fields) {
    for (struct field *next; RELEASES_BY_HAND && fields; fields = next) {
        next = fields->next;
        release(self, fields);
    }
}

static void release_entry(mutator *self, struct entry *entry) {
    if (RELEASES_BY_HAND && entry) {
        release_fields(self, entry->value);
        release(self, entry);
    }
}

static struct field *compute_value(mutator *self, uint64_t version) {
    struct field *value = NULL;
    ROOT(self, value);
    for (uint64_t i = 0; i <= version % MOST_FIELDS; i++)
        push_field(self, &value, version + i);
    UNROOT(self, value);
    return value;
}

static uint64_t reply_with(mutator *self, struct field *value, uint64_t checksum) {
    struct field *reply = NULL;
    ROOT(self, value);
    ROOT(self, reply);
    for (; value; value = value->next)
        push_field(self, &reply, value->content);
    UNROOT(self, value);
    for (const struct field *field = reply; field; field = field->next)
        checksum = checksum_add(checksum, field->content);
    release_fields(self, reply);
    return checksum;
}

int main(UNUSED int argc, char **argv) {
    static const struct parameter parameter = {"SLOTS", "in the cache", 100000, 1, 1000000000};
    size_t slots = last_argument(argv + 1, "", &parameter);
    heap *shared = heap_open();
    mutator *self = mutator_attach(shared);
    struct entry **table = new_references(self, slots);
    ROOT(self, table);

    uint64_t random = 1, checksum = 0;
    size_t requests = slots * REQUESTS_PER_SLOT, misses = 0;
    for (size_t request = 0; request < requests; request++) {
        size_t key = random_below(&random, slots * KEYS_PER_SLOT), slot = key / KEYS_PER_SLOT;
        if (!table[slot] || table[slot]->key != key) {
            misses++;
            release_entry(self, table[slot]);
            struct entry *entry = new_object(self, &entry_shape);
            *entry = (struct entry){.key = key};
            store(self, &table[slot], entry);
        }
        if (table[slot]->hits++ % HITS_PER_REFRESH == 0) {
            release_fields(self, table[slot]->value);
            struct field *value = compute_value(self, request);
            store(self, &table[slot]->value, value);
        }
        checksum = reply_with(self, table[slot]->value, checksum);
    }
    printf("%zu requests, %zu misses\t check: %" PRIu64 "\n", requests, misses, checksum);

    for (size_t slot = 0; slot < slots; slot++)
        release_entry(self, table[slot]);
    release(self, table);
    UNROOT(self, table);
    mutator_detach(self);
    heap_close(shared);
    return EXIT_SUCCESS;
}
