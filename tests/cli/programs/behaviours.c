/* `behaviours-COLLECTOR NAME`: programs with a fault, each beside a similar one without it. */
#include "heap_under_test.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LISTS = 256 };

/* Many lists, so that a stale pointer keeps little alive under a conservative collector. */
static struct node *lists[LISTS];

#ifdef WITH_LIBGC
enum { LARGE_BYTES = 4 * MIB };

/* libgc warns of a large block when stray words point into every place where it could go. */
static void allocate_large(void *(*allocate)(size_t)) {
    enum { STRETCH_BYTES = 16 * LARGE_BYTES, STRAYS = 256 };
    static volatile GC_word strays[STRAYS];
    void *stretch = GC_MALLOC_ATOMIC(STRETCH_BYTES); /* the kernel may map it anywhere */
    for (size_t i = 0; i < STRAYS; i++)
        strays[i] = (GC_word)stretch + i * (STRETCH_BYTES / STRAYS) + 8;
    GC_FREE(stretch);
    collect();
    for (int i = 0; i < 8 && strays[0]; i++)
        lists[i] = allocate(LARGE_BYTES);
}

static void large_blocks(void) {
    allocate_large(GC_malloc);
}

static void large_blocks_off_page(void) {
    allocate_large(GC_malloc_ignore_off_page);
}
#endif

static void churn(size_t bytes) {
    for (size_t i = 0; i < bytes / 64; i++)
        if (!new_node())
            exit(0);
}

/* A node is linked while it is the newest object, which needs no write barrier. */
static void keep(size_t bytes) {
    for (size_t i = 0; i < bytes / 64; i++) {
        struct node *node = new_node();
        if (!node)
            exit(0);
        node->next = lists[i % LISTS];
        lists[i % LISTS] = node;
    }
}

static void steady(void) {
    keep(7 * MIB);
    churn(200 * MIB);
}

static void small(void) {
    churn(200 * MIB);
}

static void grow_for(int rounds) {
    for (int round = 0; round < 200; round++) {
        if (round < rounds)
            keep(128 * KIB);
        churn(2 * MIB);
    }
}

static void leak(void) {
    grow_for(200);
}

static void warm_up(void) {
    grow_for(70);
}

/* Too slow to cause many full collections in a generational heap. */
static void trickle(int keeping_rounds, int rounds_between_drops) {
    for (int round = 1; round <= 256; round++) {
        if (round <= keeping_rounds)
            keep(32 * KIB);
        if (round % rounds_between_drops == 0)
            memset(lists, 0, sizeof lists);
        churn(MIB);
    }
}

static void slow_leak(void) {
    trickle(256, INT_MAX);
}

static void slow_warm_up(void) {
    trickle(128, INT_MAX);
}

static void promoted_garbage(void) {
    trickle(256, 16);
}

static void fast_leak(void) {
    for (int round = 0; round < 32 * KIB; round++) {
        keep(KIB);
        churn(3 * KIB);
    }
}

static void spike(void) {
    keep(64 * MIB);
    collect();
    memset(lists, 0, sizeof lists);
    for (int i = 0; i < 8; i++)
        collect();
}

#ifdef WITH_LIBGC
/* What is live stays the same size, but its old objects die a few at a time. */
static void replace_slowly(void) {
    static void *volatile table[16 * KIB];
    for (size_t i = 0; i < 16 * KIB; i++)
        table[i] = GC_MALLOC_ATOMIC(KIB - 16);
    collect();
    for (size_t i = 0; i < 8 * KIB && table[0]; i++) {
        table[i] = GC_MALLOC_ATOMIC(KIB - 16);
        churn(16 * KIB);
    }
}

/* No collection sees the peak, and a survivor in every block keeps libgc from unmapping it. */
static void sparse(void) {
    GC_disable();
    for (int i = 0; i < 32 * KIB; i++) {
        keep(64);
        churn(KIB);
    }
    GC_enable();
    collect();
    collect();
}
#endif

/* The shim may leave 50 ms between samples of the resident size, and each round needs one. */
static void use_malloc(bool leaking) {
    static char *volatile blocks[20];
    for (int round = 0; round < 20; round++) {
        char *block = blocks[round] = malloc(MIB);
        for (size_t i = 0; block && i < MIB; i += KIB)
            ((volatile char *)block)[i] = 1;
        if (!leaking)
            free(block);
        usleep(51 * 1000);
        churn(8 * MIB);
    }
}

static void malloc_leak(void) {
    use_malloc(true);
}

static void malloc_and_free(void) {
    use_malloc(false);
}

static void collect_every(int rounds) {
    keep(4 * MIB);
    for (int round = 1; round <= 60; round++) {
        churn(256 * KIB);
        if (round % rounds == 0)
            collect();
    }
}

static void collect_often(void) {
    collect_every(1);
}

static void collect_rarely(void) {
    collect_every(20);
}

#ifndef WITH_LIBGC
static void long_critical_region(void) {
    keep(MIB);
    mc_critical_enter(thread);
    churn(64 * MIB);
    mc_critical_leave(thread);
}

static void short_critical_regions(void) {
    keep(MIB);
    for (int round = 0; round < 64; round++) {
        mc_critical_enter(thread);
        lists[0]->payload[0]++;
        mc_critical_leave(thread);
        churn(MIB);
    }
}
#endif

static const struct {
    const char *name;
    void (*run)(void);
} behaviours[] = {
    {"steady", steady},
    {"small", small},
    {"leak", leak},
    {"warm-up", warm_up},
    {"fast-leak", fast_leak},
    {"slow-leak", slow_leak},
    {"slow-warm-up", slow_warm_up},
    {"promoted-garbage", promoted_garbage},
    {"spike", spike},
    {"malloc-leak", malloc_leak},
    {"malloc-and-free", malloc_and_free},
    {"collect-often", collect_often},
    {"collect-rarely", collect_rarely},
#ifdef WITH_LIBGC
    {"replace-slowly", replace_slowly},
    {"sparse", sparse},
    {"large-blocks", large_blocks},
    {"large-blocks-off-page", large_blocks_off_page},
#else
    {"long-critical-region", long_critical_region},
    {"short-critical-regions", short_critical_regions},
#endif
};

int main(int argc, char **argv) {
    for (size_t i = 0; argc == 2 && i < sizeof behaviours / sizeof *behaviours; i++) {
        if (strcmp(argv[1], behaviours[i].name) == 0) {
            start(lists, LISTS);
            behaviours[i].run();
            return 0;
        }
    }
    fputs("usage: behaviours NAME\n", stderr);
    return 2;
}
