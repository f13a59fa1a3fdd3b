/* Tables with weak keys, which are compared as eq? does. An entry is an ephemeron, so a value that
 * refers to its own key does not keep the entry alive. Objects move, so they are hashed by
 * mc_identity_hash and never by address. */
#include "lisp.h"

enum { LEAST_BUCKETS = 8 };

static value *bucket_of(value *buckets, value key) {
    uint64_t hash = (uintptr_t)key * 0x9e3779b97f4a7c15 >> 32;
    if (object_of(key) && !(hash = mc_identity_hash(thread, object_of(key))))
        allocated(NULL);
    return &buckets[hash % mc_length(buckets)];
}

/* To an ephemeron a NULL key is a dead one, so the empty list goes by another name. */
static value stored_key(value key) {
    return key ? key : NOTHING;
}

static mc_ephemeron *find_entry(const struct table *table, value key) {
    for (value link = *bucket_of(table->buckets, key); link; link = tail(link))
        if (mc_ephemeron_key(head(link)) == key)
            return head(link);
    return NULL;
}

size_t table_count(value table) {
    value *buckets = ((struct table *)expect(table, &table_type))->buckets;
    size_t count = 0;
    for (size_t i = 0; i < mc_length(buckets); i++)
        for (value link = buckets[i]; link; link = tail(link))
            count += mc_ephemeron_key(head(link)) != NULL;
    return count;
}

static void link_into(struct table *table, value link) {
    value *bucket = bucket_of(table->buckets, mc_ephemeron_key(head(link)));
    mc_store(thread, &pair_of(link)->tail, *bucket);
    mc_store(thread, bucket, link);
    table->count++;
}

/* Drops the cleared entries, and makes room for as many again as are left. */
static void rebuild(struct table *table) {
    mc_scope scope = mc_scope_open(thread);
    MC_ROOT(thread, table);
    value buckets = new_array(&vector_type, 2 * table_count(table) + LEAST_BUCKETS);
    mc_scope_close(thread, scope);
    value *old = table->buckets;
    mc_store(thread, &table->buckets, buckets);
    table->count = 0;
    for (size_t i = 0; i < mc_length(old); i++) {
        for (value link = old[i], next; link; link = next) {
            next = tail(link);
            if (mc_ephemeron_key(head(link)))
                link_into(table, link);
        }
    }
}

value new_table(void) {
    mc_scope scope = mc_scope_open(thread);
    value buckets = new_array(&vector_type, LEAST_BUCKETS);
    MC_ROOT(thread, buckets);
    struct table *table = allocated(mc_alloc(thread, &table_type));
    mc_store(thread, &table->buckets, buckets);
    mc_scope_close(thread, scope);
    return table;
}

value table_get(value table, value key, value otherwise) {
    const mc_ephemeron *entry = find_entry(expect(table, &table_type), stored_key(key));
    return entry ? mc_ephemeron_value(entry) : otherwise;
}

void table_put(value any, value key, value content) {
    struct table *table = expect(any, &table_type);
    key = stored_key(key);
    mc_ephemeron *entry = find_entry(table, key);
    if (entry) {
        mc_ephemeron_set_value(thread, entry, content);
        return;
    }
    mc_scope scope = mc_scope_open(thread);
    MC_ROOT(thread, table);
    MC_ROOT(thread, key);
    value link = cons(allocated(mc_ephemeron_create(thread, key, content)), NULL);
    link_into(table, link);
    if (table->count > mc_length(table->buckets))
        rebuild(table);
    mc_scope_close(thread, scope);
}
