/* Drives libgc through its modes, and prints its own count of collections. */
#include "scenario.h"

#define GC_THREADS
#include <dlfcn.h>
#include <gc/gc.h>
#include <setjmp.h>
#include <stdatomic.h>

struct node {
    struct node *next;
    long padding[6]; /* with libgc's extra byte, a 64-byte cell */
};

static struct node *volatile kept;
static void *volatile dropped;

static void keep_one_in(long stride, long count) {
    for (long i = 0; i < count; i++) {
        struct node *node = GC_MALLOC(sizeof *node);
        if (i % stride == 0) {
            GC_PTR_STORE_AND_DIRTY(&node->next, kept);
            kept = node;
        }
    }
}

static void churn(long count) {
    keep_one_in(8, count);
}

static void keep_nothing(long count) {
    while (count-- > 0)
        dropped = GC_MALLOC(40);
}

static void collect(long count) {
    while (count-- > 0)
        GC_gcollect();
}

static void ask_directly(long count) {
    (void)count;
    GC_gcollect();
    GC_gcollect_and_unmap();
    GC_try_to_collect(GC_get_stop_func());
    GC_disable();
    churn(200000);
    GC_enable();
    GC_collect_a_little();
}

static void ask_in_every_way(long count) {
    ask_directly(count);
    ((void (*)(void))(size_t)dlsym(RTLD_DEFAULT, "GC_gcollect"))();
}

static void stay_sparse(long count) {
    GC_disable();
    keep_one_in(16, count);
    GC_enable();
    collect(2);
}

static void allocate_large(long bytes) {
    GC_word enough = GC_get_gc_no() + 20;
    for (int i = 0; GC_get_gc_no() < enough; i++)
        dropped = i % 2 ? GC_MALLOC_ATOMIC((size_t)bytes)
                        : GC_MALLOC_ATOMIC_IGNORE_OFF_PAGE((size_t)bytes);
}

static void churn_and_ask(long count) {
    for (int i = 0; i < 20; i++) {
        churn(count / 20);
        GC_gcollect();
    }
}

static long polls_left;

static int give_up(void) {
    return polls_left-- <= 0;
}

static void cancel(long polls) {
    GC_disable();
    keep_one_in(1, 200000);
    GC_enable();
    GC_gcollect();
    churn(1);
    polls_left = polls;
    REQUIRE(!GC_try_to_collect(give_up));
    usleep(300 * 1000);
    GC_gcollect();
}

static void allocate_in_finalizer(void *object, void *bytes) {
    (void)object;
    allocate_large((long)(size_t)bytes);
}

static void nest(long bytes) {
    GC_disable();
    for (int i = 0; i < 5; i++)
        GC_REGISTER_FINALIZER(GC_MALLOC(64), allocate_in_finalizer, (void *)(size_t)bytes, 0, 0);
    GC_enable();
    GC_gcollect();
}

static atomic_int busy;

/* Is often stopped while it holds the locks of malloc and stdio. */
static void *hold_locks(void *unused) {
    FILE *sink = fopen("/dev/null", "we");
    for (busy++; busy > 0;) {
        void *volatile block = malloc(5000);
        free(block);
        fputs("x", sink);
        dropped = GC_MALLOC(16);
    }
    fclose(sink);
    return unused;
}

static void share_with_threads(long count) {
    pthread_t threads[2];
    for (size_t i = 0; i < 2; i++)
        REQUIRE(pthread_create(&threads[i], NULL, hold_locks, NULL) == 0);
    while (busy < 2)
        sched_yield();
    collect(count);
    busy = 0;
    for (size_t i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
}

static long first_calls, second_calls, growths, warnings;
static GC_on_collection_event_proc earlier;

static void first_callback(GC_EventType event) {
    first_calls += event == GC_EVENT_RECLAIM_END;
}

static void second_callback(GC_EventType event) {
    second_calls += event == GC_EVENT_RECLAIM_END;
    earlier(event);
}

static void count_growth(GC_word bytes) {
    growths += bytes > 0;
}

static void count_warning(char *format, GC_word argument) {
    (void)format, (void)argument;
    warnings++;
}

static void *count_failure(size_t bytes) {
    printf("no room for %zu\n", bytes);
    return NULL;
}

void run_out_of_memory(long bytes);
__attribute__((noinline)) void run_out_of_memory(long bytes) {
    GC_set_max_heap_size(1 << 20);
    GC_set_oom_fn(count_failure);
    REQUIRE(!GC_MALLOC((size_t)bytes));
}

static jmp_buf escape;

static void *escape_from_failure(size_t bytes) {
    (void)bytes;
    longjmp(escape, 1);
}

static void do_nothing(void *object, void *context) {
    (void)object, (void)context;
}

/* Afterwards, libgc's own tables are what fills the heap. */
static void catch_out_of_memory(long bytes) {
    static void *volatile objects[20000];
    for (size_t i = 0; i < sizeof objects / sizeof objects[0]; i++)
        objects[i] = GC_MALLOC(16);
    GC_set_max_heap_size(64 << 20);
    GC_set_oom_fn(escape_from_failure);
    if (!setjmp(escape))
        dropped = GC_MALLOC((size_t)bytes);
    for (size_t i = 0; i < 50 * (sizeof objects / sizeof objects[0]); i++)
        GC_REGISTER_FINALIZER(objects[i % 20000], i / 20000 % 2 ? NULL : do_nothing, 0, 0, 0);
}

static void set_own_callbacks(long count) {
    earlier = GC_get_on_collection_event();
    REQUIRE(earlier == first_callback && !GC_get_on_heap_resize());
    GC_set_on_collection_event(second_callback);
    GC_set_on_heap_resize(count_growth);
    GC_set_warn_proc(count_warning);
    collect(count);
    REQUIRE(first_calls == count + 1 && second_calls == count);
    GC_set_on_collection_event(NULL);
    GC_expand_hp(256 * 1024);
    run_out_of_memory(1 << 22);
    REQUIRE(growths > 0 && warnings > 0 && second_calls == count);
}

/* Words that only look like pointers put every page of a free stretch on libgc's blacklist. The
 * kernel may map that stretch anywhere, so it is found by allocating it. */
static void provoke_large_block_warning(long bytes) {
    enum { PAGE = 4096, PAGES = 8192 };
    static volatile GC_word decoys[PAGES];
    void *stretch = GC_MALLOC_ATOMIC((size_t)PAGES * PAGE);
    REQUIRE(stretch);
    for (size_t i = 0; i < sizeof decoys / sizeof *decoys; i++)
        decoys[i] = (GC_word)stretch + i * PAGE;
    GC_FREE(stretch);
    collect(2);
    for (int i = 0; i < 10; i++)
        dropped = GC_MALLOC((size_t)bytes);
}

static void drop_callback(long count) {
    GC_set_on_collection_event(NULL);
    collect(count);
}

static void change_divisor(long divisor) {
    GC_set_free_space_divisor((GC_word)divisor);
    collect(2);
}

static const struct scenario scenarios[] = {
    {"churn", churn},
    {"garbage", keep_nothing},
    {"collect", collect},
    {"ask", ask_directly},
    {"every-way", ask_in_every_way},
    {"sparse", stay_sparse},
    {"large", allocate_large},
    {"mixed", churn_and_ask},
    {"cancel", cancel},
    {"nest", nest},
    {"threads", share_with_threads},
    {"callbacks", set_own_callbacks},
    {"no-callback", drop_callback},
    {"oom", run_out_of_memory},
    {"blacklist", provoke_large_block_warning},
    {"divisor", change_divisor},
    {"catch", catch_out_of_memory},
    {NULL, NULL},
};

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "callbacks") == 0)
        GC_set_on_collection_event(first_callback);
    GC_INIT();
    REQUIRE(play(scenarios, argc, argv));
    printf("%lu\n", (unsigned long)GC_get_gc_no());
    return 0;
}
