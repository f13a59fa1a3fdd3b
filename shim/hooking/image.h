/* Which loaded object holds an address, and how that object lies in memory. The build takes the
 * answer from the loader (image_loader.c) or, before glibc 2.35, from a table (image_table.c). */
#ifndef SHIM_IMAGE_H
#define SHIM_IMAGE_H

#include <link.h>
#include <stdbool.h>

struct image {
    const struct link_map *map;
    uintptr_t start;
    const unsigned char *frame_index; /* the PT_GNU_EH_FRAME segment, or NULL */
};

struct segments {
    const ElfW(Phdr) * items;
    size_t count;
};

/* Finds only objects that are relocated. Takes no lock, which a stopped thread might hold, and
 * leaves errno alone. */
bool image_at(uintptr_t address, struct image *image);

/* Says that an object is relocated. `stays` if it can never be unloaded. Calls must not overlap. */
void image_admit(const struct link_map *map, bool stays);

static inline bool image_is_executable(const struct link_map *map) {
    return !*map->l_name;
}

/* Takes no lock. There are none if they are not in the object's first page. */
struct segments image_segments(const struct image *image);

/* Always finds them, but may have to take the loader's lock. */
struct segments image_segments_surely(const struct image *image);

/* A function, as the object's unwind tables give it. */
struct function_extent {
    uintptr_t start, bytes;
    const void *description; /* its FDE; NULL if no function holds the address */
};

struct function_extent image_function_at(const struct image *image, uintptr_t address);

#endif
