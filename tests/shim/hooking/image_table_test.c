/* The substitute for what glibc lacks before 2.35, against real loads and unloads. */
#include "hooking/image.h"
#include "preload.h"

#include <dlfcn.h>
#include <errno.h>
#include <sys/mman.h>

struct library {
    void *handle;
    struct link_map *map;
    uintptr_t function;
};

static struct library load(void) {
    struct library library = {.handle = dlopen(HOST("libcallee.so"), RTLD_NOW)};
    cr_assert(library.handle && dlinfo(library.handle, RTLD_DI_LINKMAP, &library.map) == 0);
    library.function = (uintptr_t)dlsym(library.handle, "same_int");
    return library;
}

Test(image_table, an_object_is_found_once_it_is_admitted) {
    struct library library = load();
    struct image image;
    cr_expect(!image_at(library.function, &image));
    image_admit(library.map, false);
    errno = EDOM;
    cr_assert(image_at(library.function, &image));
    cr_expect(image.map == library.map && errno == EDOM);
    cr_expect_eq(image_function_at(&image, library.function + 1).start, library.function);
    cr_expect_null(image_function_at(&image, (uintptr_t)library.map->l_ld).description);
    cr_expect(!image_at((uintptr_t)&image, &image));
}

Test(image_table, an_unloaded_object_is_not_found_whatever_takes_its_place) {
    for (int round = 0; round < 3; round++) {
        struct library library = load();
        image_admit(library.map, false);
        struct image image;
        cr_assert(image_at(library.function, &image) && image.map == library.map);
        void *start = (void *)image.start;
        cr_assert_eq(dlclose(library.handle), 0);
        cr_expect(!image_at(library.function, &image));
        cr_assert_eq(mmap(start, 1, round % 2 ? PROT_READ : PROT_NONE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0),
                     start);
        cr_expect(!image_at(library.function, &image));
    }
}
