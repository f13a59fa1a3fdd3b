/* Finds which root holds each live object, and through what types, in memory of a fixed size.
 *
 * The source owns the graph, and remembers which objects have been reached. It offers roots, and
 * this searches breadth-first from all that have been offered, so an object goes to the nearest. A
 * source that searches between offers gives the earlier roots the first claim. Nothing is kept for
 * each object: its bytes are added to its root, and to the chain of types that led to it.
 *
 * One thread uses it at a time. Nothing here locks or writes. */
#ifndef SHIM_HOLDERS_H
#define SHIM_HOLDERS_H

#include "leaks/types.h"

enum root_kind {
    ROOT_GLOBAL,        /* a word of static data */
    ROOT_VARIABLE,      /* one that the runtime names */
    ROOT_STACK,         /* of a thread or a fiber */
    ROOT_UNCOLLECTABLE, /* objects that only the program frees */
    ROOT_COLLECTOR,     /* its own data */
    ROOT_ANONYMOUS,
    ROOT_UNKNOWN /* for what is live, though no root that the source can see leads to it */
};

/* How something was reached. Only this module looks inside. */
struct way {
    uint32_t root, path;
};

/* An object that has been reached for the first time. Types are as in types.h. */
struct held {
    uintptr_t object;
    uint64_t bytes, type;
    bool has_references;
};

struct visit {
    uintptr_t object;
    uint64_t from; /* 0, or what was given to holders_resume_later */
    struct way way;
};

struct graph {
    void *context;
    /* Calls holders_reach for each object that this one refers to and that is new. After a few
     * hundred references it should leave the rest to holders_resume_later. */
    void (*scan)(void *context, struct visit visit);
    type_namer *name_type;
    /* Fills in an empty label, if it can. It is not asked about globals. */
    void (*name_root)(void *context, enum root_kind kind, uintptr_t key, struct label *label);
};

struct holders;

/* An empty search, or NULL if there is no memory. Most of that is touched only if it is needed. */
struct holders *holders_create(struct graph graph);
void holders_destroy(struct holders *holders);

/* A new root, to which the caller adds with holders_reach. The key is for name_root. */
struct way holders_add_root(struct holders *holders, enum root_kind kind, uintptr_t key);

/* A new root that is the word of static data at `address`. Offer them in order of address. */
void holders_add_global(struct holders *holders, uintptr_t address, struct held held);

/* Outside `scan` this may search, if many objects are waiting. */
void holders_reach(struct holders *holders, struct way from, struct held held);
void holders_resume_later(struct holders *holders, struct visit rest);

/* Until no object is waiting. */
void holders_search(struct holders *holders);

/* Starts and fills the table `holders`. Call it once. */
void holders_fill(struct holders *holders, struct table *table, uint64_t ns);

#endif
