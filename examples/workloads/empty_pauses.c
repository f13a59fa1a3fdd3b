/* Collects an empty heap over and over, so that what logging adds to a pause stands out. The mean
 * time of a collection and the resident size go to stderr. */
#include "clock.h"
#include "workload.h"

#include <string.h>

enum { WARM_UP_SHARE = 100 };

/* Unlike the figure of getrusage, this one is exact. */
static long resident_kib(void) {
    long kib = -1;
    FILE *file = fopen("/proc/self/smaps_rollup", "re");
    if (!file)
        return kib;
    for (char line[256]; kib < 0 && fgets(line, sizeof line, file);)
        if (strncmp(line, "Rss:", 4) == 0)
            kib = strtol(line + 4, NULL, 10);
    fclose(file);
    return kib;
}

static double collect_often(mutator *self, size_t count) {
    double start = now_ms();
    for (size_t i = 0; i < count; i++)
        collect(self);
    return now_ms() - start;
}

int main(UNUSED int argc, char **argv) {
    static const struct parameter parameter = {"COUNT", "of collections", 10000, 1, 1000000000};
    size_t count = last_argument(argv + 1, "", &parameter);
    heap *shared = heap_open();
    mutator *self = mutator_attach(shared);

    double total_ms = collect_often(self, count / WARM_UP_SHARE);
    resident_kib(); /* the first reading pages in its own code */
    long warm_kib = resident_kib();
    total_ms += collect_often(self, count - count / WARM_UP_SHARE);
    long last_kib = resident_kib();

    fprintf(stderr, "collection: %.3f us\n", total_ms * 1e3 / (double)count);
    if (last_kib >= 0)
        fprintf(stderr, "resident: %ld KiB\ngrowth: %ld KiB\n", last_kib, last_kib - warm_kib);
    printf("collections\t check: %zu\n", count);

    mutator_detach(self);
    heap_close(shared);
    return EXIT_SUCCESS;
}
