#include "source.h"

#include <malloc.h>

void *source_open(void) {
    return NULL;
}

void source_collect(void *handle) {
    (void)handle;
    malloc_trim(0);
}

void source_close(void *handle) {
    (void)handle;
}
