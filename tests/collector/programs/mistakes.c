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

static void hide_under(uintptr_t tag) {
    struct box *hidden = box_new(7);
    mc_store(self, &root->content, (void *)((uintptr_t)hidden | tag));
}

static void hide_in_nan(void) {
    hide_under(0xfffc000000000000);
}

static void hide_under_low_tag(void) {
    hide_under(2);
}

static void hide_in_data(void) {
    struct box *hidden = box_new(7);
    root->value = (uintptr_t)hidden;
}

static void keep_pinned_in_data(void) {
    hide_in_data();
    mc_pin(self, (void *)root->value);
}

static void pin_inside(void) {
    mc_pin(self, &root->content);
}

/* Gives the word at the object's own `value` as a slot, or nothing for 0. */
static void trace_badly(void *object, mc_slot_fn *visit, void *context) {
    size_t offset = ((struct box *)object)->value;
    if (offset)
        visit(context, (char *)object + offset);
}

static void trace_offset(const mc_traced_type *type, size_t offset) {
    struct box *box = mc_alloc(self, &type->type);
    box->value = offset;
    mc_store(self, &box->content, root);
}

static const mc_traced_type traced_type = {{"traced", sizeof(struct box), MC_TRACED, 0},
                                           trace_badly};

static void trace_too_little(void) {
    trace_offset(&traced_type, 0);
}

static void trace_outside(void) {
    trace_offset(&traced_type, sizeof(struct box));
}

static void trace_twice(void) {
    static const mc_traced_type type = {
        {"traced", sizeof(struct box), MC_TRACED, MC_REF(struct box, content)}, trace_badly};
    trace_offset(&type, offsetof(struct box, content));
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
    {"hide-in-nan", hide_in_nan},
    {"hide-under-low-tag", hide_under_low_tag},
    {"hide-in-data", hide_in_data},
    {"pinned-in-data", keep_pinned_in_data},
    {"pin-inside", pin_inside},
    {"trace-too-little", trace_too_little},
    {"trace-outside", trace_outside},
    {"trace-twice", trace_twice},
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
