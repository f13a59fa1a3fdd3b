/* Loads the libpython that it is given, privately; runs it twice, unloads it, and does all that
 * again. The lives collect once, twice, three and four times. */
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>

#define CALL(library, type, name) ((type)(uintptr_t)dlsym(library, name))

int main(int argc, char **argv) {
    int life = 0;
    for (int loads = 0; loads < 2 && argc == 2; loads++) {
        void *library = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
        if (!library) {
            puts(dlerror());
            return 1;
        }
        for (int starts = 0; starts < 2; starts++) {
            CALL(library, void (*)(void), "Py_Initialize")();
            for (int i = life++; i >= 0; i--)
                CALL(library, long (*)(void), "PyGC_Collect")();
            CALL(library, void (*)(void), "Py_Finalize")();
        }
        dlclose(library);
    }
    return 0;
}
