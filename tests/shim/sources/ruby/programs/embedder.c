/* ruby-embedder LIBRARY STARTER SCRIPT: loads Ruby late, runs the script, and unloads it. STARTER
 * is ruby_init or ruby_setup. It may also be ruby_init's offset in the library, in hex: a call that
 * passes through no table, like that in an executable which contains Ruby. */
#include "scenario.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>

#define FUNCTION(type, name) ((type)(size_t)dlsym(library, name))

static void start(void *library, const char *starter) {
    if (strcmp(starter, "ruby_setup") == 0) {
        REQUIRE(FUNCTION(int (*)(void), starter)() == 0);
    } else if (strcmp(starter, "ruby_init") == 0) {
        FUNCTION(void (*)(void), starter)();
    } else {
        struct link_map *map = NULL;
        REQUIRE(dlinfo(library, RTLD_DI_LINKMAP, &map) == 0);
        ((void (*)(void))(map->l_addr + strtoul(starter, NULL, 16)))();
    }
}

int main(int argc, char **argv) {
    REQUIRE(argc == 4);
    void *library = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
    REQUIRE(library);
    FUNCTION(void (*)(void *), "ruby_init_stack")(__builtin_frame_address(0));
    start(library, argv[2]);

    char name[] = "embedded", no_gems[] = "--disable-gems";
    char *arguments[] = {name, no_gems, argv[3], NULL};
    void *program = FUNCTION(void *(*)(int, char **), "ruby_options")(3, arguments);
    REQUIRE(FUNCTION(int (*)(void *), "ruby_exec_node")(program) == 0);

    errno = EDOM;
    FUNCTION(void (*)(void), "rb_gc")();
    REQUIRE(errno == EDOM);

    REQUIRE(FUNCTION(int (*)(int), "ruby_cleanup")(0) == 0);
    REQUIRE(dlclose(library) == 0);
    return 0;
}
