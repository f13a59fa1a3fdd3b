/* A suite is one function, declared here and listed in main.c, that runs in about a minute. It puts
 * each piece of work behind plan_row(), so that the user can pick it. */
#ifndef BENCH_SUITES_H
#define BENCH_SUITES_H

#include "contest.h"
#include "results.h"

void suite_workload(struct plan *plan);
void suite_pause_random(struct plan *plan);
void suite_pause_growth(struct plan *plan);
void suite_scaling(struct plan *plan);
void suite_shim_time(struct plan *plan);
void suite_shim_instructions(struct plan *plan);
void suite_shim_memory(struct plan *plan);
void suite_libgc_collection(struct plan *plan);
void suite_libgc_programs(struct plan *plan);
void suite_leaks(struct plan *plan);
void suite_python(struct plan *plan);
void suite_ruby(struct plan *plan);
void suite_reader(struct plan *plan);

/* The columns that describe a time in ms, and their figures. */
// clang-format off
#define TIME_COLUMNS                                                \
    {"least_ms", "Least ms", 0}, {"median_ms", "Median ms", 0},     \
    {"spread_percent", NULL, 0}, {"rounds", "Rounds", 0}
#define TIME_FIGURES(times)                                         \
    exactly(samples_least(times)), exactly(samples_median(times)),  \
    exactly(100 * samples_spread(times)), exactly((double)(times)->count)
// clang-format on

static const struct column without_and_with_columns[] = {
    {"figure", "Figure", 0}, {"without", "Without", 2}, {"with", "With the shim", 2}, {0}};

static inline void without_and_with(const char *name, double without, double with) {
    table_row(name, (struct estimate[]){exactly(without), exactly(with)});
}

static inline struct command empty_pauses(const char *allocator, size_t count) {
    return (struct command){
        .words = {text(EXAMPLE_DIR "empty-pauses-%s", allocator), text("%zu", count)}};
}

#endif
