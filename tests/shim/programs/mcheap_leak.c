/* Planted leaks on mcheap. Three sites make objects of one size in a strict rhythm: new_scratch's
 * die at once, new_cached's fill a cache that then stays level, and new_order's leak. */
#include "scenario.h"

#include <errno.h>
#include <mcheap.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/wait.h>

enum { SCRATCH_PER_ROUND = 3, CACHED = 20000, BLOB_BYTES = 200000 };

struct item {
    struct item *next;
    char secret[184];
};
_Static_assert(MC_OBJECT_BYTES(sizeof(struct item)) == 200, "the tests count on this size");

#define ITEM_TYPE(name) \
    { name, sizeof(struct item), 0, MC_REF(struct item, next) }
static const mc_type scratch_type = ITEM_TYPE("Scratch"), cached_type = ITEM_TYPE("Cached"),
                     order_type = ITEM_TYPE("Order");
static const mc_type blob_type = {"Blob", sizeof(void *), MC_BYTE_ELEMENTS, 1};

static mc_heap *heap;
static _Thread_local mc_thread *thread;
static void **cache;
static struct item *orders;
static atomic_bool clerk_is_done;

static inline __attribute__((always_inline)) struct item *new_item(const mc_type *type) {
    errno = EDOM;
    struct item *item = mc_alloc(thread, type);
    REQUIRE(item && errno == EDOM);
    strcpy(item->secret, "the contents of an object");
    return item;
}

static __attribute__((noinline)) struct item *new_scratch(void) {
    return new_item(&scratch_type);
}

static __attribute__((noinline)) struct item *new_cached(void) {
    return new_item(&cached_type);
}

static __attribute__((noinline)) struct item *new_order(void) {
    return new_item(&order_type);
}

static __attribute__((noinline)) struct item *new_blob(void) {
    struct item *blob = mc_alloc_array(thread, &blob_type, BLOB_BYTES);
    REQUIRE(blob);
    return blob;
}

/* `*list` is a root. */
static void push(struct item **list, struct item *item) {
    mc_store(thread, &item->next, *list);
    *list = item;
}

static void serve(struct item **list, long rounds) {
    for (long round = 0; round < rounds; round++) {
        for (int i = 0; i < SCRATCH_PER_ROUND; i++)
            new_scratch();
        struct item *cached = new_cached();
        if (list == &orders)
            mc_store(thread, &cache[round % CACHED], cached);
        push(list, new_order());
    }
}

static void leak_through_global(long rounds) {
    serve(&orders, rounds);
    mc_collect(thread);
}

/* Allocates enough to earn tables, and too little for a streak that calls for a full collection. */
static void collect_nursery_until_killed(void) {
    for (long i = 0; i < 1500000; i++)
        new_scratch();
    mc_collect_nursery(thread);
    pause();
}

static void leak_and_linger(long rounds) {
    serve(&orders, CACHED);
    mc_collect_nursery(thread);
    serve(&orders, rounds - CACHED);
    collect_nursery_until_killed();
}

static void leak_large_objects(long count) {
    for (long i = 0; i < count; i++) {
        new_blob();
        push(&orders, new_blob());
    }
    mc_collect(thread);
}

static void *leak_on_own_stack(void *rounds) {
    pthread_setname_np(pthread_self(), "clerk");
    thread = mc_thread_attach(heap);
    struct item *list = NULL;
    MC_ROOT(thread, list);
    serve(&list, *(long *)rounds);
    mc_collect(thread);
    clerk_is_done = true;
    mc_thread_detach(thread);
    return NULL;
}

/* This thread only churns, so that both of them collect. */
static void leak_on_another_thread(long rounds) {
    pthread_t clerk;
    pthread_attr_t small_stack;
    REQUIRE(!pthread_attr_init(&small_stack) &&
            !pthread_attr_setstacksize(&small_stack, 64 * 1024));
    REQUIRE(pthread_create(&clerk, &small_stack, leak_on_own_stack, &rounds) == 0);
    while (!clerk_is_done)
        new_scratch();
    pthread_join(clerk, NULL);
}

static void leak_through_nameless_roots(long rounds) {
    struct item **slot = calloc(1, sizeof(void *));
    REQUIRE(slot && mc_global_add(thread, slot, 1));
    serve(slot, rounds);
    serve(&orders, rounds / 2);
    REQUIRE(mc_pin(thread, orders));
    orders = NULL;
    mc_collect(thread);
    free(slot);
}

/* The orders grow old and give way to a blob. In a roomy heap no collection finds them dead. */
/* Too little is allocated to earn a table. */
static void leak_and_idle(long rounds) {
    mc_collect_nursery(thread);
    serve(&orders, rounds);
    for (;; usleep(10000))
        mc_collect_nursery(thread);
}

static void drop_old_objects(long rounds) {
    serve(&orders, rounds);
    mc_collect_nursery(thread);
    mc_collect_nursery(thread);
    orders = new_blob();
    collect_nursery_until_killed();
}

/* One array holds chains of two objects. Their first types share a name, and the second has none.
 */
static void fill_wide_array(long length) {
    static const mc_type twins[] = {{"Twin", 8, 0, 1}, {"Twin", 16, 0, 1}}, unnamed = {.size = 24};
    REQUIRE((cache = mc_alloc_refs(thread, (size_t)length)));
    for (long i = 0; i < length; i++) {
        void *twin = mc_alloc(thread, &twins[i % 2]);
        mc_store(thread, &cache[i], twin);
        void *leaf = mc_alloc(thread, &unnamed);
        mc_store(thread, cache[i], leaf);
    }
    mc_collect(thread);
}

static void list_no_variables(void *milliseconds, mc_variable_fn *report, void *reporter) {
    (void)report, (void)reporter;
    usleep((useconds_t)(*(long *)milliseconds * 1000));
}

static void be_slow_to_inspect(long milliseconds) {
    mc_variables_set(thread, list_no_variables, &milliseconds);
    mc_collect(thread);
}

static void leak_in_child(long rounds) {
    serve(&orders, rounds);
    pid_t child = fork();
    int status;
    if (child == 0)
        leak_through_global(rounds);
    else
        REQUIRE(waitpid(child, &status, 0) == child && status == 0);
}

int main(int argc, char **argv) {
    static const struct scenario scenarios[] = {
        {"global", leak_through_global},
        {"linger", leak_and_linger},
        {"idle", leak_and_idle},
        {"large", leak_large_objects},
        {"thread", leak_on_another_thread},
        {"nameless", leak_through_nameless_roots},
        {"dropped", drop_old_objects},
        {"fork", leak_in_child},
        {"wide", fill_wide_array},
        {"slow", be_slow_to_inspect},
        {0},
    };
    REQUIRE((heap = mc_heap_create(NULL)) && (thread = mc_thread_attach(heap)));
    REQUIRE(mc_global_add(thread, &cache, 1) && mc_global_add(thread, &orders, 1));
    REQUIRE((cache = mc_alloc_refs(thread, CACHED)));
    REQUIRE(play(scenarios, argc, argv));
    mc_heap_destroy(heap);
    return 0;
}
