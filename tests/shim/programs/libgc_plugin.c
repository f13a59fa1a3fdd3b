/* A plug-in that checks that all of its calls reach one copy of libgc. */
#include "scenario.h"
#include "source.h"

#include <gc/gc.h>

static GC_word expected;

void *source_open(void) {
    GC_INIT();
    return NULL;
}

/* A tail call: the return address does not tell whose GC_gcollect is meant. */
static __attribute__((noinline)) void collect(void) {
    GC_gcollect();
}

void source_collect(void *handle) {
    (void)handle;
    expected = GC_get_gc_no() + 1;
    collect();
    REQUIRE(GC_get_gc_no() == expected && GC_base(GC_MALLOC(100000)));
}

void source_close(void *handle) {
    (void)handle;
}
