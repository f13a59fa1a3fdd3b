/* Planted leaks on libgc. Only the first GC_gcollect is sure to have tables, so each scenario ends
 * with its only one. */
#define GC_THREADS
#include "scenario.h"

#include <errno.h>
#include <gc.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/wait.h>

/* libgc adds a byte to each. A small object comes from a batch, and the others one by one. */
enum { SMALL = 256 - 1, MEDIUM = 1024 - 1, LARGE = 64 * 1024 - 1, CACHED = 20000 };

struct item {
    struct item *next;
    char secret[48];
};

/* Volatile, since the compiler would otherwise drop what is only written. */
static struct item *volatile orders, *volatile scratch, *volatile shelves[100000];
static struct item **cache;
static int has_threads; /* libgc itself changes errno when it stops them */

#define SITE(name, allocation)                                                           \
    static __attribute__((noinline)) struct item *name(struct item *next) {              \
        errno = EDOM;                                                                    \
        struct item *item = allocation;                                                  \
        REQUIRE(item != NULL && (errno == EDOM || has_threads));                         \
        memcpy(item->secret, "the contents of " #name, sizeof "the contents of " #name); \
        item->next = next;                                                               \
        return item;                                                                     \
    }
SITE(new_scratch, GC_MALLOC(SMALL))
SITE(new_cached, GC_MALLOC(SMALL))
SITE(new_order, GC_MALLOC(SMALL))
SITE(new_medium, GC_MALLOC(MEDIUM))
SITE(new_freed, GC_MALLOC(MEDIUM))
SITE(new_outgrown, GC_MALLOC(MEDIUM))
SITE(new_resized, GC_REALLOC(new_outgrown(NULL), 2 * MEDIUM))
SITE(new_large, GC_MALLOC(LARGE))
SITE(new_off_page, GC_MALLOC_IGNORE_OFF_PAGE(LARGE))
SITE(new_uncollectable, GC_MALLOC_UNCOLLECTABLE(MEDIUM))

/* A round of four divides the sixteen objects of a block, so one site gets each batch's first. */
static void take_orders(long count) {
    if (!cache)
        cache = GC_MALLOC(CACHED * sizeof(void *));
    for (long i = 0; i < count; i++) {
        scratch = new_scratch(NULL);
        scratch = new_scratch(NULL);
        cache[i % CACHED] = new_cached(NULL);
        orders = new_order(orders);
    }
}

static void global(long count) {
    take_orders(count);
    GC_gcollect();
}

static void linger(long count) {
    global(count);
    pause();
}

static void forking(long count) {
    take_orders(count);
    pid_t child = fork();
    if (child == 0) {
        global(count);
        exit(0);
    }
    int status;
    REQUIRE(waitpid(child, &status, 0) == child && status == 0);
}

static struct leaker {
    struct item *(*site)(struct item *next);
    long object_bytes, bytes;
    struct item *list;
} leakers[] = {{.site = new_order, SMALL + 1},
               {.site = new_medium, MEDIUM + 1},
               {.site = new_large, LARGE + 1},
               {.site = new_off_page, LARGE + 1},
               {.site = new_uncollectable, MEDIUM + 1}};
enum { LEAKERS = sizeof leakers / sizeof *leakers };

static void *leak(void *context) {
    struct leaker *leaker = context;
    for (long bytes = 0; bytes < leaker->bytes; bytes += leaker->object_bytes)
        leaker->list = leaker->site(leaker->list);
    return NULL;
}

/* Each way to allocate leaks this many bytes, on a thread of its own. */
static void every_way(long bytes) {
    pthread_t threads[LEAKERS];
    has_threads = 1;
    for (size_t i = 0; i < LEAKERS; i++) {
        leakers[i].bytes = bytes;
        REQUIRE(pthread_create(&threads[i], NULL, leak, &leakers[i]) == 0);
    }
    for (size_t i = 0; i < LEAKERS; i++)
        REQUIRE(pthread_join(threads[i], NULL) == 0);
    GC_gcollect();
}

/* Each object that leaks takes the place of one that has just been freed. */
static void freeing(long count) {
    for (long i = 0; i < count; i++) {
        GC_FREE(new_freed(NULL));
        orders = new_medium(orders);
        orders = new_resized(orders);
        orders = new_medium(orders);
    }
    GC_gcollect();
}

/* Under GC_FIND_LEAK, libgc would report any object that the shim had made garbage of. */
static void tidy(long count) {
    for (long i = 0; i < count; i++)
        orders = new_order(orders);
    GC_gcollect();
}

/* Nearly all objects of this size are sampled. A stray word may keep a few. */
static void dropping(long count) {
    void **links = calloc((size_t)count, sizeof *links);
    REQUIRE(links);
    for (long i = 0; i < count; i++) {
        links[i] = GC_MALLOC_ATOMIC((size_t)2 * 1024 * 1024);
        REQUIRE(GC_general_register_disappearing_link(&links[i], links[i]) == GC_SUCCESS);
    }
    GC_gcollect();
    long kept = 0;
    for (long i = 0; i < count; i++) {
        kept += links[i] != NULL;
        GC_unregister_disappearing_link(&links[i]);
    }
    free(links);
    REQUIRE(kept <= 4);
}

static __attribute__((noinline)) struct item *new_list(long count) {
    struct item *list = NULL;
    while (count-- > 0)
        list = new_order(list);
    return list;
}

static sem_t clerk_is_ready, clerk_may_go;

static void wait_for(sem_t *semaphore) {
    while (sem_wait(semaphore) != 0)
        REQUIRE(errno == EINTR);
}

static void *clerk(void *count) {
    pthread_setname_np(pthread_self(), "clerk");
    struct item *list = new_list(*(long *)count);
    sem_post(&clerk_is_ready);
    wait_for(&clerk_may_go);
    GC_reachable_here(list);
    return NULL;
}

/* Five kinds of root hold from one to five times `count` objects. The stack also points into the
 * global's list. */
static void every_root(long count) {
    long clerks = count;
    has_threads = 1;
    pthread_t thread;
    REQUIRE(sem_init(&clerk_is_ready, 0, 0) == 0 && sem_init(&clerk_may_go, 0, 0) == 0);
    REQUIRE(pthread_create(&thread, NULL, clerk, &clerks) == 0);
    wait_for(&clerk_is_ready);
    struct item *local = new_list(2 * count);
    struct item **registered = calloc(1, sizeof(void *));
    REQUIRE(registered);
    GC_add_roots(registered, registered + 1);
    *registered = new_list(3 * count);
    new_uncollectable(new_list(4 * count));
    orders = new_list(5 * count);
    struct item *second = orders->next;
    GC_gcollect();
    GC_reachable_here(local);
    GC_reachable_here(second);
    sem_post(&clerk_may_go);
    REQUIRE(pthread_join(thread, NULL) == 0);
    GC_remove_roots(registered, registered + 1);
    free(registered);
}

static void on_stack(long count) {
    struct item *local = new_list(count);
    GC_gcollect();
    GC_reachable_here(local);
}

static void static_array(long count) {
    for (long i = 0; i < count; i++)
        shelves[i] = new_order(NULL);
    GC_gcollect();
}

int main(int argc, char **argv) {
    static const struct scenario scenarios[] = {
        {"global", global},
        {"linger", linger},
        {"fork", forking},
        {"every-way", every_way},
        {"freeing", freeing},
        {"tidy", tidy},
        {"dropping", dropping},
        {"on-stack", on_stack},
        {"every-root", every_root},
        {"static-array", static_array},
        {NULL, NULL},
    };
    GC_set_handle_fork(1);
    GC_INIT();
    return !play(scenarios, argc, argv);
}
