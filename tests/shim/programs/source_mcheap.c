#include "source.h"

#include <mcheap.h>
#include <stdlib.h>

struct handle {
    mc_heap *heap;
    mc_thread *thread;
};

void *source_open(void) {
    struct handle *handle = malloc(sizeof *handle);
    handle->heap = mc_heap_create(
        &(mc_config){.size = sizeof(mc_config), .min_bytes = 256 * 1024, .max_bytes = 1024 * 1024});
    handle->thread = mc_thread_attach(handle->heap);
    return handle;
}

void source_collect(void *handle) {
    mc_collect(((struct handle *)handle)->thread);
}

void source_close(void *handle) {
    mc_heap_destroy(((struct handle *)handle)->heap);
    free(handle);
}
