#include "source.h"

#include <malloc.h>
#include <stdio.h>

/* Under a sanitizer nothing else starts glibc's own malloc, and it crashes if two threads do so at
 * once. This call starts it, and no sanitizer replaces it. */
static __attribute__((constructor)) void start_malloc(void) {
    char ignored[64];
    FILE *sink = fmemopen(ignored, sizeof ignored, "w");
    if (sink) {
        malloc_info(0, sink);
        fclose(sink);
    }
}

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
