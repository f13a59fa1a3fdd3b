/* An ephemeron whose key is not marked yet waits on that key: it puts a stand-in type, which lies
 * inside the ephemeron, into the key's header. Marking reads the flags of every type anyway, so it
 * notices the key at no cost to other objects. Each ephemeron is thus handled at most three times
 * however they are chained, and no memory is needed.
 *
 * Invariant: a header holds a stand-in only during marking, and only if no root reaches its object
 * without an ephemeron. So a thread that has stepped out never sees one in what it holds. */
#include "ephemerons.h"

#include "mark.h"
#include "tags.h"

struct mc_ephemeron {
    word key, value;
    /* Used only while marking, which reads nothing of a stand-in but its flags. */
    union {
        mc_type stand_in;
        struct {
            /* Waiting: what the key's header held before. Woken: the next that is. */
            uintptr_t link;
            uint32_t unused, flags;
            mc_ephemeron *next; /* that is unasked, or that has waited */
        };
    };
};
_Static_assert(offsetof(mc_ephemeron, flags) == offsetof(mc_ephemeron, stand_in.flags),
               "the links must spare the stand-in's flags");
_Static_assert(MC_OBJECT_BYTES(sizeof(mc_ephemeron)) == MC_EPHEMERON_BYTES,
               "the header states this size");

/* Compaction and the write barrier treat the key and the value like any slots. */
static const mc_type ephemeron_type = {"ephemeron", sizeof(mc_ephemeron), EPHEMERON_FLAG,
                                       MC_REF(mc_ephemeron, key) | MC_REF(mc_ephemeron, value)};

mc_ephemeron *mc_ephemeron_create(mc_thread *thread, void *key, void *value) {
    mc_scope scope = mc_scope_open(thread);
    MC_ROOT(thread, key);
    MC_ROOT(thread, value);
    mc_ephemeron *ephemeron = mc_alloc_array(thread, &ephemeron_type, 0);
    mc_scope_close(thread, scope);
    if (ephemeron) {
        mc_store(thread, &ephemeron->key, key);
        mc_ephemeron_set_value(thread, ephemeron, value);
    }
    return ephemeron;
}

void *mc_ephemeron_key(const mc_ephemeron *ephemeron) {
    return (void *)ephemeron->key;
}

void *mc_ephemeron_value(const mc_ephemeron *ephemeron) {
    return (void *)ephemeron->value;
}

void mc_ephemeron_set_value(mc_thread *thread, mc_ephemeron *ephemeron, void *value) {
    if (ephemeron->key)
        mc_store(thread, &ephemeron->value, value);
}

void mc_ephemeron_found(struct collection *collection, uintptr_t header) {
    mc_ephemeron *ephemeron = (mc_ephemeron *)(header + WORD);
    ephemeron->next = collection->unasked;
    collection->unasked = ephemeron;
}

static void wait_for_key(struct collection *collection, mc_ephemeron *ephemeron, word *header) {
    ephemeron->link = *header;
    ephemeron->stand_in.flags = AWAITED_FLAG;
    *header = (uintptr_t)&ephemeron->stand_in;
    ephemeron->next = collection->waiting;
    collection->waiting = ephemeron;
}

void mc_ephemerons_wake(struct collection *collection, uintptr_t key_header) {
    word *header = (word *)key_header;
    while (header_type(key_header)->flags & AWAITED_FLAG) {
        mc_ephemeron *ephemeron = (mc_ephemeron *)(*header - offsetof(mc_ephemeron, stand_in));
        *header = ephemeron->link;
        ephemeron->link = (uintptr_t)collection->woken;
        collection->woken = ephemeron;
    }
}

bool mc_ephemerons_advance(struct collection *collection) {
    bool any = collection->unasked || collection->woken;
    for (mc_ephemeron *ephemeron; (ephemeron = collection->unasked);) {
        uintptr_t key_header = header_in(collection->heap->tags, ephemeron->key);
        collection->unasked = ephemeron->next;
        if (key_header && mc_is_unmarked(collection, key_header))
            wait_for_key(collection, ephemeron, (word *)key_header);
        else
            mc_mark_slot(collection, &ephemeron->value);
    }
    for (mc_ephemeron *ephemeron; (ephemeron = collection->woken);) {
        collection->woken = (mc_ephemeron *)ephemeron->link;
        mc_mark_slot(collection, &ephemeron->value);
    }
    return any;
}

void mc_ephemerons_finish(struct collection *collection, bool clear) {
    for (mc_ephemeron *ephemeron = collection->waiting; ephemeron; ephemeron = ephemeron->next) {
        uintptr_t key_header = (ephemeron->key & ~collection->heap->config.tag_mask) - WORD;
        if (!mc_is_unmarked(collection, key_header))
            continue;
        mc_ephemerons_wake(collection, key_header);
        if (clear) {
            ephemeron->key = ephemeron->value = 0;
            collection->event.weak_cleared++;
        }
    }
    collection->waiting = collection->woken = NULL;
}
