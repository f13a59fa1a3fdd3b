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

/* The loader of glibc 2.28 has a hole of 2 MiB, in which the kernel often puts the shim. */
Test(image_table, an_object_in_the_hole_of_another_is_found) {
    enum { PAGE = 4096 };
    static struct {
        _Alignas(PAGE) ElfW(Ehdr) header;
        ElfW(Phdr) segments[3];
    } pages[5];
    char name[] = "made-up.so";
    struct link_map maps[2];
    for (size_t first = 0; first <= 2; first += 2) {
        pages[first].header = (ElfW(Ehdr)){
            {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3}, .e_phoff = sizeof(ElfW(Ehdr)), .e_phnum = 3};
        pages[first].segments[0] = (ElfW(Phdr)){.p_type = PT_DYNAMIC};
        pages[first].segments[1] = (ElfW(Phdr)){.p_type = PT_LOAD, .p_memsz = PAGE};
        maps[first / 2] = (struct link_map){
            .l_addr = (uintptr_t)&pages[first], .l_name = name, .l_ld = (void *)&pages[first]};
    }
    pages[0].segments[2] =
        (ElfW(Phdr)){.p_type = PT_LOAD, .p_vaddr = 4 * sizeof *pages, .p_memsz = 1};
    image_admit(&maps[1], true);
    image_admit(&maps[0], true);
    struct image image;
    for (size_t page = 0; page < 5; page += 2)
        cr_expect(image_at((uintptr_t)&pages[page], &image) && image.map == &maps[page == 2]);
    cr_expect(!image_at((uintptr_t)&pages[1], &image));
}
