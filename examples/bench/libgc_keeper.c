/* libgc-keeper COUNT: keeps that many small objects through some collections. It first collects a
 * few times with little, so that the shim has checked libgc's sums before the heap is large. */
#include <gc/gc.h>
#include <stdlib.h>

enum { CHECKS = 3, COLLECTIONS = 8, PER_BUNCH = 1000 };

static void **volatile kept;

static void keep(long count) {
    GC_disable();
    for (; count > 0; count -= PER_BUNCH) {
        void **bunch = GC_MALLOC((1 + PER_BUNCH) * sizeof *bunch);
        bunch[0] = kept;
        kept = bunch;
        for (size_t i = 1; i <= PER_BUNCH; i++)
            bunch[i] = GC_MALLOC(sizeof(void *));
    }
    GC_enable();
}

int main(int argc, char **argv) {
    GC_INIT();
    /* In one piece, because each growth of the heap is logged too. */
    long count = argc > 1 ? strtol(argv[1], NULL, 10) : 0;
    GC_expand_hp((size_t)(count + PER_BUNCH) * 40);
    for (int i = 0; i < CHECKS + COLLECTIONS; i++) {
        keep(i < CHECKS ? 1 : i == CHECKS ? count : 0);
        GC_gcollect();
    }
    return EXIT_SUCCESS;
}
