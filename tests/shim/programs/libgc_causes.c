/* Makes libgc begin collections in each of its ways. */
#include "scenario.h"

#define GC_THREADS
#include <gc/gc.h>
#include <gc/gc_mark.h>
#include <semaphore.h>

enum { KEPT_MAX = 1 << 18 };

static void *volatile kept[KEPT_MAX], *volatile dropped;

static void do_nothing(void *object, void *context) {
    (void)object, (void)context;
}

static void register_finalizers(long count) {
    for (long i = 0; i < count; i++) {
        kept[i] = GC_MALLOC(16);
        if (i % 2)
            GC_register_finalizer(kept[i], do_nothing, NULL, NULL, NULL);
        else
            GC_register_finalizer_no_order(kept[i], do_nothing, NULL, NULL, NULL);
    }
}

/* The table stays small, but each registration leaves its entry behind as garbage. */
static void register_again_and_again(long count) {
    kept[0] = GC_MALLOC(16);
    for (long i = 0; i < count; i++)
        GC_register_finalizer(kept[0], i % 2 ? NULL : do_nothing, NULL, NULL, NULL);
}

static void register_links(long count) {
    void **links = calloc((size_t)count, sizeof *links);
    for (long i = 0; i < count; i++) {
        links[i] = kept[i] = GC_MALLOC(16);
        REQUIRE(GC_general_register_disappearing_link(&links[i], kept[i]) == GC_SUCCESS);
    }
    dropped = links;
}

/* Each collection warns of every pair again. */
static void make_finalization_cycles(long count) {
    GC_disable();
    for (long i = 0; i < count; i++) {
        void **first = GC_MALLOC(sizeof *first), **second = GC_MALLOC(sizeof *second);
        *first = second;
        *second = first;
        GC_register_finalizer(first, do_nothing, NULL, NULL, NULL);
    }
    GC_enable();
    for (int i = 0; i < 10; i++)
        GC_gcollect();
}

static void turn_incremental(long count) {
    dropped = GC_MALLOC((size_t)count);
    GC_enable_incremental();
    GC_start_incremental_collection();
}

/* 16 MiB stay live, and are replaced slowly among garbage. */
static void hold_steady(long count) {
    enum { SLOTS = 1 << 15, BYTES = 500 };
    for (long i = 0; i < SLOTS; i++)
        kept[i] = GC_MALLOC(BYTES);
    GC_gcollect();
    for (long i = 0; i < count; i++) {
        dropped = GC_MALLOC(BYTES);
        if (i % 40 == 0)
            kept[i / 40 % SLOTS] = GC_MALLOC(BYTES);
    }
}

static int give_up_when_marking(void) {
    static int polls;
    return ++polls > 100;
}

/* In incremental mode the cancelled collection stays under way, and the fork must finish it. */
static void fork_mid_cycle(long count) {
    GC_disable();
    for (long i = 0; i < count; i++)
        kept[i] = GC_MALLOC(100);
    GC_enable();
    REQUIRE(!GC_try_to_collect(give_up_when_marking));
    if (fork() == 0)
        _exit(0);
}

static sem_t has_allocated;

static void *idle(void *unused) {
    sem_post(&has_allocated);
    for (;;)
        pause();
    return unused;
}

static void *allocate_and_idle(void *unused) {
    for (size_t bytes = 16; bytes < 384; bytes += 16)
        for (int i = 0; i < 300; i++)
            dropped = GC_MALLOC(bytes);
    /* libgc does not stop a thread that has said that it blocks. */
    return getenv("BLOCKING") ? GC_do_blocking(idle, unused) : idle(unused);
}

static void collect_beside_idle_threads(long count) {
    sem_init(&has_allocated, 0, 0);
    for (long i = 0; i < count; i++) {
        pthread_t thread;
        REQUIRE(pthread_create(&thread, NULL, allocate_and_idle, NULL) == 0);
        while (sem_wait(&has_allocated) != 0)
            continue;
    }
    GC_gcollect();
}

static long full_starts;

static void count_full_start(void) {
    full_starts++;
}

static void set_own_start_callback(long count) {
    REQUIRE(!GC_get_start_callback());
    GC_set_start_callback(count_full_start);
    REQUIRE(GC_get_start_callback() == count_full_start);
    hold_steady(count);
    printf("%ld\n", full_starts);
}

static void collect_once(long count) {
    (void)count;
    GC_gcollect();
}

static const struct scenario scenarios[] = {
    {"finalizers", register_finalizers},
    {"register-again", register_again_and_again},
    {"links", register_links},
    {"cycles", make_finalization_cycles},
    {"turn-incremental", turn_incremental},
    {"steady", hold_steady},
    {"fork", fork_mid_cycle},
    {"idle-threads", collect_beside_idle_threads},
    {"start-callback", set_own_start_callback},
    {"collect", collect_once},
    {NULL, NULL},
};

int main(int argc, char **argv) {
    GC_set_handle_fork(1);
    GC_INIT();
    REQUIRE(play(scenarios, argc, argv));
    return 0;
}
