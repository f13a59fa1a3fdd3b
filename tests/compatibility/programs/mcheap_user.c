/* Calls every function of release 0.1's mcheap.h, listens through its mcheap_hooks.h, and prints
 * what it heard: "FAILURES EXPLICIT LIVE_BYTES". Never bring it up to date. */
#include "scenario.h"

#include <mcheap.h>

enum { MIB = 1024 * 1024, CELLS = 1000, GARBAGE_CELLS = 150000 };

struct cell {
    struct cell *next;
    long value;
};

static const mc_type cell_type = {"cell", sizeof(struct cell), 0, MC_REF(struct cell, next)};
static const mc_type text_type = {"text", 0, MC_BYTE_ELEMENTS, 0};

static struct cell *list;

struct heard {
    size_t failures, explicit_pauses, live_bytes, max_bytes, refused_bytes;
    size_t weak_cleared, finalizers_queued;
    bool destroyed;
};

static size_t used_bytes(const mc_usage *usage) {
    return usage->nursery.total + usage->small.total + usage->large.total - usage->nursery.free -
           usage->small.free - usage->large.free;
}

static void hear(void *context, const mc_event *event) {
    struct heard *heard = context;
    REQUIRE(event->size >= sizeof *event);
    switch (event->kind) {
    case MC_EVENT_INITIALIZED:
        heard->max_bytes = event->as.initialized.max_bytes;
        break;
    case MC_EVENT_ALLOCATION_FAILURE_START:
        REQUIRE(event->as.pause.requested_bytes > 0 && event->as.pause.stopped_threads == 0);
        heard->failures++;
        break;
    case MC_EVENT_EXPLICIT_END:
        heard->explicit_pauses++;
        heard->live_bytes = used_bytes(event->usage);
        break;
    case MC_EVENT_COLLECTION_END:
        heard->weak_cleared += event->as.collection.weak_cleared;
        heard->finalizers_queued += event->as.collection.finalizers_queued;
        break;
    case MC_EVENT_OUT_OF_MEMORY:
        heard->refused_bytes = event->as.out_of_memory_bytes;
        break;
    case MC_EVENT_DESTROYED:
        heard->destroyed = true;
        break;
    default:
        break;
    }
}

static void build_list(mc_thread *thread) {
    for (long i = 0; i < GARBAGE_CELLS; i++) {
        struct cell *cell = mc_alloc(thread, &cell_type);
        REQUIRE(cell && mc_type_of(cell) == &cell_type);
        if (i % (GARBAGE_CELLS / CELLS) == 0) {
            cell->value = 1;
            mc_store(thread, &cell->next, list);
            list = cell;
        }
    }
}

/* The array is old when it gets its young element, so only the inline barrier keeps that alive. */
static void use_arrays(mc_thread *thread) {
    mc_scope scope = mc_scope_open(thread);
    void **array = mc_alloc_refs(thread, 4);
    MC_ROOT(thread, array);
    mc_collect(thread);
    char *text = mc_alloc_array(thread, &text_type, 6);
    memcpy(text, "young", 6);
    mc_store(thread, &array[3], text);
    mc_collect_nursery(thread);
    REQUIRE(mc_length(array) == 4 && strcmp(array[3], "young") == 0);
    mc_scope_close(thread, scope);
}

static void hold_still(mc_thread *thread) {
    long *pinned = mc_alloc_bytes(thread, sizeof *pinned);
    *pinned = 42;
    REQUIRE(mc_pin(thread, pinned));
    mc_collect(thread);
    mc_critical_enter(thread);
    mc_step_out(thread);
    mc_step_in(thread);
    mc_safepoint(thread);
    mc_critical_leave(thread);
    REQUIRE(*pinned == 42 && mc_unpin(thread, pinned));
}

static void note_finalized(mc_thread *thread, void *object, void *finalized) {
    (void)thread;
    *(bool *)finalized = mc_type_of(object) == &cell_type;
}

static void let_die(mc_thread *thread) {
    bool finalized = false;
    mc_scope scope = mc_scope_open(thread);
    mc_weak *weak = mc_weak_create(thread, mc_alloc(thread, &cell_type));
    MC_ROOT(thread, weak);
    REQUIRE(mc_finalizer_add(thread, mc_weak_get(weak), note_finalized, &finalized));
    mc_collect(thread);
    REQUIRE(!mc_weak_get(weak) && mc_finalizers_run(thread) == 1 && finalized);
    mc_scope_close(thread, scope);
}

int main(void) {
    struct heard heard = {0}, removed = {0};
    mc_heap *heap = mc_heap_create(&(mc_config){
        .size = sizeof(mc_config), .min_bytes = MIB, .max_bytes = 16 * MIB, .verify = true});
    REQUIRE(heap && mc_listener_add(heap, hear, &heard));
    REQUIRE(mc_listener_add(heap, hear, &removed) && mc_listener_remove(heap, hear, &removed));
    mc_thread *thread = mc_thread_attach(heap);
    REQUIRE(thread && mc_global_add(thread, &list, 1));

    build_list(thread);
    use_arrays(thread);
    hold_still(thread);
    let_die(thread);
    REQUIRE(!mc_alloc_bytes(thread, 64 * MIB));
    mc_collect(thread);

    long cells = 0;
    for (const struct cell *cell = list; cell; cell = cell->next)
        cells += cell->value;
    mc_usage usage = mc_heap_usage(thread);
    REQUIRE(cells == CELLS && used_bytes(&usage) == heard.live_bytes);
    REQUIRE(mc_global_remove(thread, &list));
    mc_thread_detach(thread);
    mc_heap_destroy(heap);

    REQUIRE(heard.max_bytes == 16 * MIB && heard.refused_bytes == MC_ARRAY_BYTES(64 * MIB));
    REQUIRE(heard.weak_cleared == 1 && heard.finalizers_queued == 1 && heard.destroyed);
    REQUIRE(removed.max_bytes == 16 * MIB && removed.failures == 0);
    printf("%zu %zu %zu\n", heard.failures, heard.explicit_pauses, heard.live_bytes);
    return 0;
}
