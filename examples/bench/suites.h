/* A suite is one file, one line here, and one row in main.c. */
#ifndef BENCH_SUITES_H
#define BENCH_SUITES_H

#include "contest.h"
#include "results.h"

#include <math.h>

struct plan {
    size_t runs; /* rounds of the slowest contests; quicker ones take a multiple */
    bool quick;  /* tiny inputs, which only show that everything runs */
};

void suite_allocators(const struct plan *plan);
void suite_pauses(const struct plan *plan);
void suite_shim(const struct plan *plan);
void suite_libgc(const struct plan *plan);
void suite_runtimes(const struct plan *plan);
void suite_reader(const struct plan *plan);

static inline struct command empty_pauses(const char *allocator, size_t count) {
    return (struct command){
        .words = {text(EXAMPLE_DIR "empty-pauses-%s", allocator), text("%zu", count)}};
}

#endif
