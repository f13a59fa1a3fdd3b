/* The types of objects in a heap that records none. The first word tells a C++ class, a Guile type
 * or a Crystal class. Any other object goes by its kind and size. One thread uses this at a time,
 * with libgc's lock held. */
#ifndef SHIM_LIBGC_CLASSES_H
#define SHIM_LIBGC_CLASSES_H

#include "records/table.h"
#include "sources/libgc/leaks/objects.h"

enum { CRYSTAL_TYPE_IDS = 64 * 1024, REMEMBERED_WORDS = 4096 };

/* All but `objects` begins as zeros. */
struct classes {
    const struct libgc_objects *objects;
    enum { RUNTIME_OTHER, RUNTIME_GUILE, RUNTIME_CRYSTAL } runtime;

    /* Plain data can pass for a type id, and a log holds no contents. So ids are numbered anew. */
    uint16_t crystal_class_count, crystal_classes[CRYSTAL_TYPE_IDS];

    /* What has been found out about first words, until classes_refresh. */
    struct {
        uintptr_t pages_of_no_library[REMEMBERED_WORDS];
        uintptr_t vtables[REMEMBERED_WORDS], other_words[REMEMBERED_WORDS];
    } known;
};

/* Call it before each census: libraries come and go. */
void classes_refresh(struct classes *classes);

/* A type in the sense of leaks/types.h. */
uint64_t classes_type_of(struct classes *classes, uintptr_t object, struct shape shape);

/* A type_namer. Call it within objects_hold. */
bool classes_name(void *classes, uint64_t type, struct label *label);

#endif
