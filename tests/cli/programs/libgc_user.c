/* Starts libgc, insists on its own divisor, and makes garbage; or, with an argument, does nothing.
 */
#include <gc.h>

int main(int argc, char **argv) {
    (void)argv;
    if (argc == 1) {
        GC_INIT();
        GC_set_free_space_divisor(7);
        for (int i = 0; i < 100000; i++)
            GC_reachable_here(GC_MALLOC(1000));
    }
    return 0;
}
