/* mcheap heaps whose live, freed and moved bytes are known beforehand. */
#include "scenario.h"

#include <mcheap.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/prctl.h>

struct cell {
    struct cell *next;
    long value[2];
};

_Static_assert(MC_OBJECT_BYTES(sizeof(struct cell)) == 32, "the tests count on this size");

static const mc_type cell_type = {"cell", sizeof(struct cell), 0, MC_REF(struct cell, next)};
static mc_heap *heap;
static mc_thread *thread;
static struct cell *list;

static void push(long count, long garbage_before_each) {
    while (count-- > 0) {
        for (long i = 0; i < garbage_before_each; i++)
            REQUIRE(mc_alloc(thread, &cell_type));
        struct cell *cell = mc_alloc(thread, &cell_type);
        REQUIRE(cell);
        mc_store(thread, &cell->next, list);
        list = cell;
    }
}

static void alternate(long count) {
    push(count, 1);
    mc_collect(thread);
    mc_collect(thread);
}

static void keep_large(long count) {
    void *kept = mc_alloc_bytes(thread, (size_t)count);
    mc_scope scope = mc_scope_open(thread);
    MC_ROOT(thread, kept);
    REQUIRE(kept && mc_alloc_bytes(thread, (size_t)count));
    mc_collect(thread);
    mc_scope_close(thread, scope);
}

static void churn(long count) {
    push(1000, 0);
    while (count-- > 0)
        REQUIRE(mc_alloc(thread, &cell_type));
    mc_collect(thread);
}

static void grow_and_shrink(long count) {
    push(count, 0);
    list = NULL;
    for (int i = 0; i < 3; i++)
        mc_collect(thread);
}

static void hold_still(long count) {
    push(count, 1);
    mc_critical_enter(thread);
    mc_collect(thread);
    mc_critical_leave(thread);
    mc_collect(thread);
}

static void exhaust(long count) {
    (void)count;
    for (struct cell *cell; (cell = mc_alloc(thread, &cell_type)); list = cell)
        mc_store(thread, &cell->next, list);
}

static void do_nothing(mc_thread *finalizing, void *object, void *context) {
    (void)finalizing, (void)object, (void)context;
}

static void let_go(long count) {
    static void *weak[64];
    REQUIRE(mc_global_add(thread, weak, 64));
    for (long i = 0; i < count; i++)
        weak[i] = mc_weak_create(thread, mc_alloc(thread, &cell_type));
    for (long i = 0; i < 2 * count; i++)
        REQUIRE(mc_finalizer_add(thread, mc_alloc(thread, &cell_type), do_nothing, NULL));
    mc_collect(thread);
    mc_finalizers_run(thread);
    mc_collect(thread);
}

static void scavenge(long count) {
    push(count, 1);
    mc_collect_nursery(thread);
}

static atomic_int stage;

/* Reaches its safepoints only every `milliseconds`, and the first only after that long. */
static void *dawdle(void *milliseconds) {
    prctl(PR_SET_NAME, "dawdler");
    mc_thread *own = mc_thread_attach(heap);
    stage = 1;
    while (stage != 2) {
        usleep((useconds_t)(size_t)milliseconds * 1000);
        mc_safepoint(own);
    }
    mc_thread_detach(own);
    printf("%d", (int)gettid());
    return NULL;
}

/* The second collection is asked for just after the other thread has begun a whole sleep. */
static void wait_for_another_thread(long milliseconds) {
    pthread_t other;
    REQUIRE(pthread_create(&other, NULL, dawdle, (void *)(size_t)milliseconds) == 0);
    while (stage != 1)
        sched_yield();
    mc_collect(thread);
    mc_collect(thread);
    stage = 2;
    pthread_join(other, NULL);
}

static const struct scenario scenarios[] = {
    {"alternate", alternate},
    {"large", keep_large},
    {"churn", churn},
    {"resize", grow_and_shrink},
    {"critical", hold_still},
    {"exhaust", exhaust},
    {"let-go", let_go},
    {"scavenge", scavenge},
    {"threads", wait_for_another_thread},
    {NULL, NULL},
};

int main(int argc, char **argv) {
    heap = mc_heap_create(NULL);
    thread = mc_thread_attach(heap);
    REQUIRE(mc_global_add(thread, &list, 1) && play(scenarios, argc, argv));
    mc_heap_destroy(heap);
    return 0;
}
