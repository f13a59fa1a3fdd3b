#include "source.h"

#define GC_THREADS
#include <gc/gc.h>
#include <unistd.h>

static void start(void) {
    GC_set_handle_fork(1);
    GC_set_markers_count(1);
    GC_INIT();
    GC_allow_register_threads();
}

void *source_open(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start);
    struct GC_stack_base stack;
    GC_get_stack_base(&stack);
    GC_register_my_thread(&stack);
    return NULL;
}

void source_collect(void *handle) {
    (void)handle;
    GC_gcollect();
}

void source_close(void *handle) {
    (void)handle;
    if (gettid() != getpid())
        GC_unregister_my_thread();
}
