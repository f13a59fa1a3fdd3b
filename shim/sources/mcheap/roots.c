#include "sources/mcheap/roots.h"

#include "base/memory.h"
#include "base/text.h"
#include "leaks/holders.h"
#include "leaks/threads.h"

#include <inttypes.h>
#include <mcheap.h>
#include <stdio.h>

enum { NAME_BYTES = sizeof(struct label){0}.name, ALL_NAMES_BYTES = 8 * 1024 * 1024 };

/* Roots that have no name of their own are taken together, by kind. */
static const char *const nameless[] = {
    [MC_ROOT_VARIABLE] = "further variables",
    [MC_ROOT_GLOBAL] = "global roots outside static data",
    [MC_ROOT_SCOPED] = "scoped roots",
    [MC_ROOT_PIN] = "pinned objects",
    [MC_ROOT_FINALIZER] = "finalizers that have not been run",
};
enum { ROOT_KINDS = sizeof nameless / sizeof *nameless };

/* Only the pages that are used cost memory. */
struct search {
    mc_inspector *inspector;
    struct holders *holders;
    struct way way; /* by which the references that come next are reached */

    mc_root_info last_root;
    struct way last_root_way;
    bool has_nameless[ROOT_KINDS];
    struct way nameless_ways[ROOT_KINDS];

    size_t names_used;
    char names[ALL_NAMES_BYTES]; /* of variables, one after the other */
    uint64_t reached[];          /* a bit for each word of the heap */
};

bool mcheap_name_type(void *unused, uint64_t type, struct label *label) {
    (void)unused;
    const mc_type *description = (const mc_type *)(uintptr_t)type;
    if (description->name && *description->name)
        text_copy(label->name, sizeof label->name, description->name);
    else
        snprintf(label->name, sizeof label->name, "unnamed %s of %" PRIu32 " bytes",
                 description->flags & ~(uint32_t)MC_TRACED ? "array with a fixed part" : "type",
                 description->size);
    return true;
}

/* ---- References ---- */

/* False if the object was reached before. */
static bool claim(struct search *search, const void *object) {
    size_t word = ((uintptr_t)object - search->inspector->lowest) / sizeof(void *);
    uint64_t *bits = &search->reached[word / 64], bit = (uint64_t)1 << word % 64;
    bool is_new = !(*bits & bit);
    *bits |= bit;
    return is_new;
}

static struct held held_from(const struct search *search, const void *object) {
    const mc_type *type = mc_type_of(object);
    return (struct held){(uintptr_t)object, search->inspector->bytes(object), (uintptr_t)type,
                         .has_references =
                             type->refs || type->flags & (MC_REF_ELEMENTS | MC_TRACED)};
}

static void reach(void *context, const void *object) {
    struct search *search = context;
    if (claim(search, object))
        holders_reach(search->holders, search->way, held_from(search, object));
}

static void scan(void *context, struct visit visit) {
    struct search *search = context;
    search->way = visit.way;
    visit.from = search->inspector->references(search->inspector, (const void *)visit.object,
                                               visit.from, reach, search);
    if (visit.from)
        holders_resume_later(search->holders, visit);
}

/* ---- Roots ---- */

static struct way nameless_way(struct search *search, mc_root_kind kind) {
    if (!search->has_nameless[kind])
        search->nameless_ways[kind] =
            holders_add_root(search->holders, ROOT_ANONYMOUS, (uintptr_t)nameless[kind]);
    search->has_nameless[kind] = true;
    return search->nameless_ways[kind];
}

/* The name lasts only as long as the call that reports it. NULL if there is no room. */
static const char *keep_name(struct search *search, const mc_root_info *root) {
    size_t length = root->name_length < NAME_BYTES ? root->name_length : NAME_BYTES;
    char *name = search->names + search->names_used;
    if (search->names_used + length >= ALL_NAMES_BYTES)
        return NULL;
    search->names_used += length + 1;
    return memcpy(name, root->name, length);
}

/* The key of a stack is its thread's id, and that of any other root but a global is its name. */
static struct way new_way(struct search *search, const mc_root_info *root) {
    const char *variable = root->name_length > 0 ? keep_name(search, root) : NULL;
    if (variable)
        return holders_add_root(search->holders, ROOT_VARIABLE, (uintptr_t)variable);
    if (root->slots && location_of((uintptr_t)root->slots).binary)
        return holders_add_root(search->holders, ROOT_GLOBAL, (uintptr_t)root->slots);
    if (root->thread_id)
        return holders_add_root(search->holders, ROOT_STACK, root->thread_id);
    return nameless_way(search, root->kind);
}

static void name_root(void *context, enum root_kind kind, uintptr_t key, struct label *label) {
    (void)context;
    if (kind == ROOT_STACK)
        threads_name(key, label);
    else
        text_copy(label->name, sizeof label->name, (const char *)key);
}

/* The slots of one mc_global_add are one holder, and so are the scoped roots of one thread. */
static bool continues(const mc_root_info *last, const mc_root_info *root) {
    return last->object && root->kind != MC_ROOT_VARIABLE && root->kind == last->kind &&
           root->slots == last->slots && root->thread_id == last->thread_id;
}

/* Each kind of root has the first claim over the later ones. So a local variable that points into a
 * global's list takes none of it. */
static void offer_root(void *context, const mc_root_info *root) {
    struct search *search = context;
    if ((size_t)root->kind >= ROOT_KINDS)
        return;
    if (root->kind != search->last_root.kind)
        holders_search(search->holders);
    if (!claim(search, root->object))
        return;
    if (!continues(&search->last_root, root))
        search->last_root_way = new_way(search, root);
    search->last_root = *root;
    holders_reach(search->holders, search->last_root_way, held_from(search, root->object));
}

bool mcheap_find_holders(mc_inspector *inspector, struct table *table, uint64_t ns) {
    size_t words = (inspector->highest - inspector->lowest) / sizeof(void *);
    size_t bytes = sizeof(struct search) + (words / 64 + 1) * sizeof(uint64_t);
    struct search *search = memory_take(bytes);
    if (!search)
        return false;
    struct holders *holders =
        holders_create((struct graph){search, scan, mcheap_name_type, name_root});
    if (holders) {
        search->inspector = inspector;
        search->holders = holders;
        inspector->roots(inspector, offer_root, search);
        holders_search(holders);
        holders_fill(holders, table, ns);
    }
    holders_destroy(holders);
    memory_return(search, bytes);
    return holders != NULL;
}
