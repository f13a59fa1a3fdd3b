/* libgc-latecomer LIBGC OTHER: collects twice, loads another library, and collects five times. */
#include "scenario.h"

#include <dlfcn.h>

static void call(void *library, const char *name, int times) {
    while (times-- > 0)
        ((void (*)(void))(size_t)dlsym(library, name))();
}

int main(int argc, char **argv) {
    REQUIRE(argc == 3);
    void *libgc = dlopen(argv[1], RTLD_NOW);
    REQUIRE(libgc);
    call(libgc, "GC_init", 1);
    call(libgc, "GC_gcollect", 2);
    REQUIRE(dlopen(argv[2], RTLD_NOW));
    call(libgc, "GC_gcollect", 5);
    return 0;
}
