/* Preloaded into a libgc program, it writes what libgc's walk finds after each collection to the
 * file "walks". */
#include <fcntl.h>
#include <gc/gc.h>
#include <gc/gc_mark.h>
#include <stdio.h>
#include <unistd.h>

static int walks;

static void add_size(void *object, size_t bytes, void *total) {
    (void)object;
    *(size_t *)total += bytes;
}

static void on_event(GC_EventType event) {
    if (event != GC_EVENT_RECLAIM_END)
        return;
    size_t bytes = 0;
    GC_enumerate_reachable_objects_inner(add_size, &bytes);
    dprintf(walks, "%zu\n", bytes);
}

static __attribute__((constructor)) void start(void) {
    walks = open("walks", O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    GC_set_on_collection_event(on_event);
}
