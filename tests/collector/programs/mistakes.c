/* Makes the embedding mistake that its argument names, or with "settings" prints those in effect.
 */
#include <dlfcn.h>
#include <errno.h>
#include <mcheap.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

struct box {
    size_t value;
    struct box *content;
};
static const mc_type box_type = {"box", sizeof(struct box), 0, MC_REF(struct box, content)};

static mc_thread *self;
static struct box *root;

static struct box *box_new(size_t value) {
    struct box *box = mc_alloc(self, &box_type);
    box->value = value;
    return box;
}

static void read_after_allocating(const volatile struct box *unrooted) {
    box_new(0);
    printf("read %zx\n", unrooted->value);
}

static void forget_root(void) {
    read_after_allocating(box_new(7));
}

/* The object lives on, and sliding alone would leave it where it is. */
static void keep_stale_copy(void) {
    read_after_allocating(root);
}

static void forget_root_of_large(void) {
    read_after_allocating(mc_alloc_bytes(self, MC_LARGE_BYTES));
}

static void forget_root_beside_pin(void) {
    mc_pin(self, root);
    forget_root();
}

static void store_stale_reference(void) {
    struct box *unrooted = box_new(7);
    mc_collect(self);
    mc_store(self, &root->content, unrooted);
}

static void miss_barrier(void) {
    mc_collect(self);
    struct box *young = box_new(7);
    root->content = young;
}

static void overrun(void) {
    char *bytes = mc_alloc_bytes(self, 8);
    box_new(7);
    memset(bytes, 'x', 16);
}

static void do_right(void) {
    mc_collect(self);
    struct box *young = box_new(7);
    mc_store(self, &root->content, young);
    box_new(0);
    printf("read %zx\n", root->content->value);
}

static void print_settings(void *context, const mc_event *event) {
    const mc_initialized_event *settings = &event->as.initialized;
    if (event->kind == MC_EVENT_INITIALIZED)
        fprintf(context, "%zu %zu %s %zu %d\n", settings->min_bytes, settings->max_bytes,
                settings->generational ? "generational" : "full", settings->stress_interval,
                settings->verify);
}

static const struct {
    const char *name;
    void (*make)(void);
} mistakes[] = {
    {"forget-root", forget_root},
    {"stale-copy", keep_stale_copy},
    {"forget-large", forget_root_of_large},
    {"forget-beside-pin", forget_root_beside_pin},
    {"store-stale", store_stale_reference},
    {"miss-barrier", miss_barrier},
    {"overrun", overrun},
    {"none", do_right},
};

int main(int argc, char **argv) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    mc_config config = {.size = sizeof config, .min_bytes = 1 << 20, .max_bytes = 8 << 20};
    errno = 0;
    mc_heap *heap = mc_heap_create(&config);
    if (argc != 2 || !heap || errno || dlerror())
        return EXIT_FAILURE;
    if (strcmp(argv[1], "settings") == 0)
        mc_listener_add(heap, print_settings, stdout);
    self = mc_thread_attach(heap);
    mc_global_add(self, &root, 1);
    root = box_new(1);
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++)
        if (strcmp(argv[1], mistakes[i].name) == 0)
            mistakes[i].make();
    mc_collect_nursery(self);
    mc_heap_destroy(heap);
    return EXIT_SUCCESS;
}
