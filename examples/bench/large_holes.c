/* Times large allocations that fit none of the holes which dead large objects have left. The mean
 * time goes to stderr. */
#include "clock.h"
#include "workload.h"

enum { REQUESTS = 500, REQUEST_BYTES = 4 * MC_LARGE_BYTES };

int main(UNUSED int argc, char **argv) {
    static const struct parameter parameter = {"HOLES", "between live objects", 8000, 1, 100000};
    size_t holes = last_argument(argv + 1, "", &parameter);
    /* There is room for everything, so that no collection falls among the timed requests. Little of
     * it is ever touched. */
    size_t bytes = 2 * (2 * holes * MC_LARGE_BYTES + (size_t)REQUESTS * REQUEST_BYTES);
    mc_config config = {.size = sizeof config, .min_bytes = bytes, .max_bytes = bytes};
    heap *shared = or_out_of_memory(mc_heap_create(&config));
    mutator *self = mutator_attach(shared);

    void **objects = new_references(self, 2 * holes);
    ROOT(self, objects);
    for (size_t i = 0; i < 2 * holes; i++) {
        void *object = new_bytes(self, MC_LARGE_BYTES);
        store(self, &objects[i], object);
    }
    for (size_t i = 0; i < holes; i++)
        store(self, &objects[2 * i], NULL);
    collect(self);

    size_t served = 0;
    double start = now_ms();
    for (size_t i = 0; i < REQUESTS; i++)
        served += mc_length(new_bytes(self, REQUEST_BYTES));
    fprintf(stderr, "time: %.3f us\n", (now_ms() - start) * 1e3 / REQUESTS);
    printf("bytes served\t check: %zu\n", served);
    UNROOT(self, objects);

    mutator_detach(self);
    heap_close(shared);
    return EXIT_SUCCESS;
}
