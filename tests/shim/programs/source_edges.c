/* Part of each source library. Its constructor runs before the shim's, and its destructor after. */
#include "source.h"

#include <stdlib.h>

static void collect_if(const char *variable) {
    if (!getenv(variable))
        return;
    void *handle = source_open();
    source_collect(handle);
    source_close(handle);
}

static __attribute__((constructor)) void early(void) {
    collect_if("COLLECT_IN_CONSTRUCTOR");
}

static __attribute__((destructor)) void late(void) {
    collect_if("COLLECT_IN_DESTRUCTOR");
}
