/* What libgc's public interface tells about single objects. None of it takes libgc's lock. */
#ifndef SHIM_LIBGC_OBJECTS_H
#define SHIM_LIBGC_OBJECTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The kinds that every libgc has. A program may add its own, with other ways to find pointers. */
enum { KIND_POINTER_FREE, KIND_NORMAL, KIND_UNCOLLECTABLE, KIND_POINTER_FREE_UNCOLLECTABLE };

enum { GRANULE_BYTES = 16 }; /* every object's address and size is a multiple */
enum { LOWEST_ADDRESS = 64 * 1024 };

struct libgc_objects {
    uintptr_t (*base)(uintptr_t address); /* of the object or free slot there, or else 0 */
    /* These two crash unless they are given a base. */
    int (*is_marked)(uintptr_t object);
    int (*kind_and_size)(uintptr_t object, size_t *bytes);
    void (*each_marked)(void (*visit)(void *object, size_t bytes, void *data), void *data);
};

struct shape {
    int kind;
    size_t bytes;
};

static inline struct shape shape_of(const struct libgc_objects *objects, uintptr_t object) {
    struct shape shape;
    shape.kind = objects->kind_and_size(object, &shape.bytes);
    return shape;
}

static inline bool kind_has_pointers(int kind) {
    return kind != KIND_POINTER_FREE && kind != KIND_POINTER_FREE_UNCOLLECTABLE;
}

static inline bool kind_is_uncollectable(int kind) {
    return kind == KIND_UNCOLLECTABLE || kind == KIND_POINTER_FREE_UNCOLLECTABLE;
}

/* The host's other threads may be writing the word, and it may be padding of the host's. */
__attribute__((no_sanitize("address"))) static inline uintptr_t word_at(uintptr_t address,
                                                                        size_t index) {
    return ((const volatile uintptr_t *)address)[index];
}

#endif
