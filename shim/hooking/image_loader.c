/* From glibc 2.35 on, the loader itself finds an object by address without a lock. */
#include "hooking/image.h"

#include <dlfcn.h>

bool image_at(uintptr_t address, struct image *image) {
    struct dl_find_object found;
    if (_dl_find_object((void *)address, &found) != 0)
        return false;
    *image =
        (struct image){found.dlfo_link_map, (uintptr_t)found.dlfo_map_start, found.dlfo_eh_frame};
    return true;
}

void image_admit(const struct link_map *map, bool stays) {
    (void)map, (void)stays;
}
