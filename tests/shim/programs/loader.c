/* loader HOW LIBRARY...: opens source libraries late, collects in each, and closes them; twice.
 * The Nth library collects N times, so that a call which reaches the wrong one shows. */
#include "scenario.h"

#include <dlfcn.h>

enum { LIBRARIES_MAX = 4 };

static void use(void *library, int collections) {
    void *(*open_source)(void) = (void *(*)(void))(size_t)dlsym(library, "source_open");
    void (*collect)(void *) = (void (*)(void *))(size_t)dlsym(library, "source_collect");
    void (*close_source)(void *) = (void (*)(void *))(size_t)dlsym(library, "source_close");
    void *handle = open_source();
    while (collections-- > 0)
        collect(handle);
    close_source(handle);
}

int main(int argc, char **argv) {
    int count = argc - 2;
    REQUIRE(count > 0 && count <= LIBRARIES_MAX);
    int flags = RTLD_LOCAL | (strstr(argv[1], "now") ? RTLD_NOW : RTLD_LAZY) |
                (strstr(argv[1], "deep") ? RTLD_DEEPBIND : 0) |
                (strstr(argv[1], "global") ? RTLD_GLOBAL : 0);
    for (int round = 0; round < 2; round++) {
        void *libraries[LIBRARIES_MAX];
        for (int i = 0; i < count; i++) {
            libraries[i] = dlopen(argv[i + 2], flags);
            REQUIRE(libraries[i] && !dlerror());
        }
        for (int i = 0; i < count; i++)
            use(libraries[i], i + 1);
        for (int i = 0; i < count; i++)
            REQUIRE(dlclose(libraries[i]) == 0);
    }
    return 0;
}
