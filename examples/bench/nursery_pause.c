/* Times nursery collections of a short list, beside many old objects that are plain, pinned or have
 * finalizers. The median time goes to stderr. */
#include "clock.h"
#include "statistics.h"
#include "workload.h"

enum { YOUNG_LINKS = 2000, PAUSES = 21, AGEING_COLLECTIONS = 3 };

enum kind { PLAIN, PINNED, FINALIZED, KIND_COUNT };
static const char *const kind_names[KIND_COUNT] = {"plain", "pinned", "finalized"};

struct link {
    struct link *next;
};

static const shape link_shape = SHAPE(struct link, 1);

static void finalize(UNUSED mutator *self, UNUSED void *object, UNUSED void *context) {}

static void **make_old_objects(mutator *self, size_t count, enum kind kind) {
    void **objects = new_references(self, count);
    ROOT(self, objects);
    for (size_t i = 0; i < count; i++) {
        void *object = new_object(self, &link_shape);
        ((struct link *)object)->next = NULL;
        store(self, &objects[i], object);
    }
    for (size_t i = 0; i < AGEING_COLLECTIONS; i++)
        collect(self);
    for (size_t i = 0; i < count; i++) {
        if (kind == PINNED)
            pin(self, objects[i]);
        if (kind == FINALIZED && !mc_finalizer_add(self, objects[i], finalize, NULL))
            or_out_of_memory(NULL);
    }
    collect(self);
    UNROOT(self, objects);
    return objects;
}

/* Adds the links that survived to `survivors`. */
static double time_one_pause(mutator *self, size_t *survivors) {
    struct link *list = NULL;
    ROOT(self, list);
    for (size_t i = 0; i < YOUNG_LINKS; i++) {
        struct link *link = new_object(self, &link_shape);
        store(self, &link->next, list);
        list = link;
    }
    double start = now_ms();
    mc_collect_nursery(self);
    double pause_ms = now_ms() - start;
    for (const struct link *link = list; link; link = link->next)
        ++*survivors;
    UNROOT(self, list);
    return pause_ms;
}

int main(int argc, char **argv) {
    static const char leading[] = "plain|pinned|finalized ";
    static const struct parameter parameter = {"COUNT", "of old objects", 1000000, 1, 100000000};
    enum kind kind = PLAIN;
    while (kind < KIND_COUNT && (argc < 2 || strcmp(argv[1], kind_names[kind]) != 0))
        kind++;
    if (kind == KIND_COUNT)
        refuse_arguments(leading, &parameter);
    size_t count = last_argument(argv + 2, leading, &parameter);

    heap *shared = heap_open();
    mutator *self = mutator_attach(shared);
    void **old = make_old_objects(self, count, kind);
    ROOT(self, old);
    struct samples pauses_ms = {.count = PAUSES};
    size_t survivors = 0;
    for (size_t i = 0; i < PAUSES; i++)
        pauses_ms.values[i] = time_one_pause(self, &survivors);
    fprintf(stderr, "time: %.3f us\n", 1e3 * samples_median(&pauses_ms));
    printf("young links\t check: %zu\n", survivors);
    UNROOT(self, old);

    mutator_detach(self);
    heap_close(shared);
    return EXIT_SUCCESS;
}
