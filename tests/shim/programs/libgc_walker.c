/* Keeps objects of many sizes, and prints what libgc's own walk finds after each collection. */
#include "scenario.h"

#define GC_THREADS
#include <gc/gc.h>
#include <gc/gc_mark.h>

enum { SLOTS = 2000 };

static GC_on_collection_event_proc earlier;
static long spied_walks;

/* A test gives this the name of the data in which libgc keeps its sums. */
GC_word GC_decoys[4096] = {1000, 2000, 3000};

/* A test renames this to libgc's name for the walk, and so counts the shim's. */
void GC_enumerate_reachable_objects_spied(GC_reachable_object_proc visit, void *data);
void GC_enumerate_reachable_objects_spied(GC_reachable_object_proc visit, void *data) {
    spied_walks++;
    GC_enumerate_reachable_objects_inner(visit, data);
}

static void add_size(void *object, size_t bytes, void *total) {
    (void)object;
    *(size_t *)total += bytes;
}

static void print_walk(GC_EventType event) {
    if (earlier)
        earlier(event);
    if (event != GC_EVENT_RECLAIM_END)
        return;
    size_t bytes = 0;
    GC_enumerate_reachable_objects_inner(add_size, &bytes);
    dprintf(STDOUT_FILENO, "%zu\n", bytes);
}

static void churn(long collections) {
    void **slots = GC_MALLOC_UNCOLLECTABLE(SLOTS * sizeof *slots);
    for (size_t i = 0; GC_get_gc_no() < (GC_word)collections; i++) {
        size_t bytes = i % 1000 == 0 ? 9000 : 8 + i % 37 * 11;
        void *object = i % 3 ? GC_MALLOC(bytes) : GC_MALLOC_ATOMIC(bytes);
        if (i % 11 == 0)
            GC_FREE(object);
        else if (i % 5 == 0)
            GC_PTR_STORE_AND_DIRTY(&slots[i / 5 % SLOTS], object);
    }
}

int main(int argc, char **argv) {
    earlier = GC_get_on_collection_event();
    GC_set_on_collection_event(print_walk);
    GC_INIT();
    REQUIRE(play((const struct scenario[]){{"churn", churn}, {0}}, argc, argv));
    dprintf(STDOUT_FILENO, "walks: %ld\n", spied_walks);
    return 0;
}
