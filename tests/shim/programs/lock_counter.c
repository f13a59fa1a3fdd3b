/* lock-counter PLUG-IN...: loads each, and prints how many objects were listed under the loader's
 * lock meanwhile. */
#include "scenario.h"

#include <dlfcn.h>
#include <link.h>

typedef int listing_callback(struct dl_phdr_info *info, size_t size, void *data);

struct listing {
    listing_callback *callback;
    void *data;
};

static long listed;

static int count(struct dl_phdr_info *info, size_t size, void *data) {
    const struct listing *listing = data;
    listed++;
    return listing->callback(info, size, listing->data);
}

int dl_iterate_phdr(listing_callback *callback, void *data) {
    int (*real)(listing_callback *, void *) =
        (int (*)(listing_callback *, void *))(size_t)dlsym(RTLD_NEXT, "dl_iterate_phdr");
    return real(count, &(struct listing){callback, data});
}

int main(int argc, char **argv) {
    listed = 0;
    for (int i = 1; i < argc; i++)
        REQUIRE(dlopen(argv[i], RTLD_NOW));
    printf("%ld\n", listed);
    return 0;
}
