/* `mishaps-COLLECTOR NAME`: programs that hinder their collector, and their harmless twins. */
#define GC_THREADS
#include "heap_under_test.h"

#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <string.h>
#include <time.h>

enum { ROOTS = 256 * KIB };

static void *roots[ROOTS];
static sem_t out_of_reach;

static void stay_out_of_reach(void) {
    sem_post(&out_of_reach);
    nanosleep(&(struct timespec){.tv_nsec = 300L * 1000 * 1000}, NULL);
}

#ifdef WITH_LIBGC
static void *ignore_the_collector(void *unused) {
    sigset_t all, usual;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &usual);
    stay_out_of_reach();
    sigprocmask(SIG_SETMASK, &usual, NULL);
    return unused;
}
#else
static void *ignore_the_collector(void *unused) {
    mc_thread *self = mc_thread_attach(heap);
    stay_out_of_reach();
    mc_thread_detach(self);
    return unused;
}
#endif

/* A busy machine may start the collection too late, and then it is tried again. */
static void stubborn_thread(void) {
    sem_init(&out_of_reach, 0, 0);
    for (double waited = 0; waited < 0.2;) {
        pthread_t other;
        struct timespec from, to;
        if (pthread_create(&other, NULL, ignore_the_collector, NULL) != 0)
            abort();
        sem_wait(&out_of_reach);
        clock_gettime(CLOCK_MONOTONIC, &from);
        collect();
        clock_gettime(CLOCK_MONOTONIC, &to);
        pthread_join(other, NULL);
        waited = (double)(to.tv_sec - from.tv_sec) + (double)(to.tv_nsec - from.tv_nsec) / 1e9;
    }
}

static void make_garbage(int mib) {
    for (int i = 0; i < mib * KIB; i++)
        if (!new_block())
            abort();
}

/* It keeps nearly all that it allocates, and ends when it has loaded. */
static void loads_a_document(void) {
    for (int i = 0; i < 32 * KIB; i++)
        roots[i] = new_block();
}

/* Keeps that many blocks, and drops `garbage` others for each. */
static void build(int blocks, int garbage) {
    for (int i = 0; i < blocks; i++) {
        roots[i] = new_block();
        for (int j = 0; j < garbage; j++)
            new_block();
    }
}

static void builds_until_it_ends(void) {
    build(18 * KIB, 10);
}

static void builds_in_its_last_phase(void) {
    make_garbage(256);
    build(18 * KIB, 8);
}

#ifdef WITH_LIBGC
static void never_enabled_again(void) {
    make_garbage(8);
    GC_disable();
    make_garbage(48);
}

static void disabled_while_loading(void) {
    GC_disable();
    loads_a_document();
    GC_enable();
    make_garbage(128);
}

/* One object survives in each block, and then the program moves on to another size. */
static void scatters_survivors(void) {
    enum { BLOCK = 4 * KIB, SURVIVORS = ROOTS / 2 };
    size_t kept = SURVIVORS;
    for (size_t size = 64; size <= 256; size += 16) {
        size_t count = (size_t)4 * MIB / size;
        for (size_t i = 0; i < count; i++)
            roots[i] = GC_MALLOC_ATOMIC(size - 1);
        for (size_t i = 0; i < count; i += BLOCK / size)
            roots[kept++] = roots[i];
        memset(roots, 0, count * sizeof *roots);
    }
    collect();
}

static void finalize(void *object, void *data) {
    (void)object, (void)data;
}

static void make_pairs(void (*enrol)(void *, GC_finalization_proc, void *, GC_finalization_proc *,
                                     void **)) {
    for (int i = 0; i < 100; i++) {
        struct node *first = new_node();
        first->next = new_node();
        first->next->next = first;
        enrol(first, finalize, NULL, NULL, NULL);
    }
    collect();
}

static void finalizers_in_cycles(void) {
    make_pairs(GC_register_finalizer);
}

static void unordered_finalizers(void) {
    make_pairs(GC_register_finalizer_no_order);
}

static void many_finalizers(void) {
    for (int i = 0; i < ROOTS; i++) {
        roots[i] = new_node();
        GC_register_finalizer(roots[i], finalize, NULL, NULL, NULL);
    }
}
#endif

static void only_garbage(void) {
    make_garbage(128);
}

static const struct {
    const char *name;
    void (*run)(void);
} mishaps[] = {
    {"stubborn-thread", stubborn_thread},
    {"loads-a-document", loads_a_document},
    {"builds-until-it-ends", builds_until_it_ends},
    {"builds-in-its-last-phase", builds_in_its_last_phase},
    {"only-garbage", only_garbage},
#ifdef WITH_LIBGC
    {"never-enabled-again", never_enabled_again},
    {"disabled-while-loading", disabled_while_loading},
    {"scatters-survivors", scatters_survivors},
    {"finalizers-in-cycles", finalizers_in_cycles},
    {"unordered-finalizers", unordered_finalizers},
    {"many-finalizers", many_finalizers},
#endif
};

int main(int argc, char **argv) {
    for (size_t i = 0; argc == 2 && i < sizeof mishaps / sizeof *mishaps; i++) {
        if (strcmp(argv[1], mishaps[i].name) == 0) {
            start(roots, ROOTS);
            mishaps[i].run();
            return 0;
        }
    }
    return 2;
}
