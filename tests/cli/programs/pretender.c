/* `pretender NAME [KIB...]`: reports through gctap.h what a collector with that fault would. */
#include <gctap.h>
#include <stdlib.h>
#include <unistd.h>

#define MIB ((size_t)1 << 20)

static gctap_reporter *tap;

struct collection {
    gctap_cause cause;
    size_t allocated, live, heap;
    useconds_t length_us;
};

static void report(struct collection collection) {
    gctap_pause_begin(tap, collection.cause, collection.cause == GCTAP_ALLOCATION_FAILURE ? 64 : 0);
    gctap_allocated(tap, GCTAP_UNKNOWN, collection.allocated);
    gctap_heap_before(tap, collection.live + collection.allocated, collection.heap);
    if (collection.length_us > 0)
        usleep(collection.length_us);
    gctap_heap_after(tap, collection.live, collection.heap);
    gctap_pause_end(tap);
}

/* Each number is what one collection finds alive. */
static void shaped(char **live_kib) {
    for (; *live_kib; live_kib++)
        report((struct collection){
            .allocated = 8 * MIB, .live = strtoul(*live_kib, NULL, 10) << 10, .heap = 64 * MIB});
}

static void grow(size_t *heap) {
    gctap_resized(tap, *heap, *heap + *heap / 2);
    *heap += *heap / 2;
}

static void never_collects(char **unused) {
    (void)unused;
    for (size_t heap = MIB; heap < 256 * MIB;)
        grow(&heap);
}

static void fragments(char **unused) {
    (void)unused;
    for (size_t heap = 16 * MIB; heap < 256 * MIB; grow(&heap))
        report((struct collection){.allocated = 4 * MIB, .live = 2 * MIB, .heap = heap});
}

static void forced_by_finalizers(char **unused) {
    (void)unused;
    for (int i = 0; i < 20; i++)
        report((struct collection){GCTAP_FINALIZERS, 4 * MIB, MIB, 64 * MIB, 2000});
}

/* Pauses that the runtime begins lie between those that allocation forces, 40 MiB apart. */
static void mixes_pauses(char **unused) {
    (void)unused;
    for (int i = 0; i < 60; i++) {
        report((struct collection){GCTAP_ALLOCATION_FAILURE, 40 * MIB, MIB, 64 * MIB, 500});
        for (int j = 0; j < 30; j++)
            report((struct collection){GCTAP_RUNTIME, 0, MIB, 64 * MIB, 0});
    }
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(char **arguments);
    } parts[] = {
        {"shaped", shaped},
        {"never-collects", never_collects},
        {"fragments", fragments},
        {"forced-by-finalizers", forced_by_finalizers},
        {"mixes-pauses", mixes_pauses},
    };
    tap = gctap_open("toy", "1");
    for (size_t i = 0; argc > 1 && i < sizeof parts / sizeof *parts; i++) {
        if (strcmp(argv[1], parts[i].name) == 0) {
            parts[i].run(argv + 2);
            return 0;
        }
    }
    return 2;
}
