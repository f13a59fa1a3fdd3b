#include "source.h"

#include <gctap.h>

void *source_open(void) {
    return gctap_open("test", "1");
}

void source_collect(void *handle) {
    gctap_pause_begin(handle, GCTAP_EXPLICIT, 0);
    gctap_heap_before(handle, 900, 1000);
    gctap_phase_begin(handle, GCTAP_MARK);
    gctap_phase_end(handle, GCTAP_MARK);
    gctap_heap_after(handle, 100, 1000);
    gctap_pause_end(handle);
}

void source_close(void *handle) {
    gctap_close(handle);
}
