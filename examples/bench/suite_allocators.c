/* Every workload on every allocator. Collectors also run under the shim, which gives their longest
 * pause. */
#include "suites.h"

#include <string.h>

enum allocator { MCHEAP, FIXED, GLIBC, MIMALLOC, JEMALLOC, LIBGC, MARKSWEEP, ARENA, ALLOCATORS };

static const struct {
    const char *row, *name, *suffix, *setting;
    bool collects;
} allocators[ALLOCATORS] = {
    [MCHEAP] = {"mcheap", "mcheap", "mcheap", NULL, true},
    [FIXED] = {"fixed", "mcheap at twice the live size", "mcheap", NULL, true},
    [GLIBC] = {"glibc", "glibc malloc", "malloc", NULL, false},
    [MIMALLOC] = {"mimalloc", "mimalloc", "malloc", "LD_PRELOAD=libmimalloc.so.2", false},
    [JEMALLOC] = {"jemalloc", "jemalloc", "malloc", "LD_PRELOAD=libjemalloc.so.2", false},
    [LIBGC] = {"libgc", "libgc", "libgc", NULL, true},
    [MARKSWEEP] = {"marksweep", "marksweep", "marksweep", NULL, true},
    [ARENA] = {"arena", "arena", "arena", NULL, false},
};

struct bound {
    enum allocator ours, theirs;
    enum { TIME, MEMORY } figure;
    double limit; /* 0 ends a list */
};

enum { MOST_BOUNDS = 8 };

static const struct workload {
    const char *suite, *name, *size, *quick_size;
    bool suits_arena;
    bool is_long; /* too long for every peer: it runs only what its bounds need */
    /* The most that is live is the stretch tree: 2^20 nodes of 24 bytes, or 2^19 of 32. */
    const char *twice_live;
    struct bound bounds[MOST_BOUNDS];
} workloads[] = {
    {"binary-trees", "binary-trees", "18", "14", .suits_arena = true, .twice_live = "48M",
     .bounds = {{MCHEAP, MIMALLOC, TIME, 0.60},
                {MCHEAP, LIBGC, MEMORY, 1},
                {MCHEAP, LIBGC, TIME, 0.35},
                {FIXED, LIBGC, TIME, 0.25},
                {FIXED, MIMALLOC, TIME, 0.60},
                {FIXED, ARENA, TIME, 2}}},
    {"binary-trees-20", "binary-trees", "20", "15", .is_long = true,
     .bounds = {{MCHEAP, MIMALLOC, TIME, 0.60}, {MCHEAP, LIBGC, MEMORY, 1}}},
    {"gcbench", "gcbench", "16", "13", .suits_arena = true, .twice_live = "32M",
     .bounds = {{MCHEAP, MIMALLOC, TIME, 0.45},
                {MCHEAP, LIBGC, MEMORY, 1.25},
                {MCHEAP, LIBGC, TIME, 0.35},
                {FIXED, LIBGC, TIME, 0.25},
                {FIXED, MIMALLOC, TIME, 0.60},
                {FIXED, ARENA, TIME, 2}}},
    {"fragmenter", "fragmenter", "30000", "1000",
     .bounds = {{MCHEAP, MIMALLOC, TIME, 1.3}, {MCHEAP, MIMALLOC, MEMORY, 1.5}}},
    {"cache", "cache", "100000", "10000",
     .bounds = {{MCHEAP, MIMALLOC, TIME, 0.60}, {MCHEAP, LIBGC, TIME, 0.75}}},
    {"two-threads", "two-threads", "16", "11", .suits_arena = true,
     .bounds = {{MCHEAP, MIMALLOC, TIME, 0.75}}},
};

static bool takes_part(const struct workload *workload, enum allocator allocator) {
    if (workload->is_long)
        return allocator == MCHEAP || allocator == MIMALLOC || allocator == LIBGC;
    return (allocator != ARENA || workload->suits_arena) &&
           (allocator != FIXED || workload->twice_live);
}

/* An allocator's logged run is ALLOCATORS entries after its plain one. */
static void enter(struct contender *runs, const struct workload *workload, const char *size,
                  enum allocator allocator) {
    struct command command = {
        {allocators[allocator].setting},
        {text(EXAMPLE_DIR "%s-%s", workload->name, allocators[allocator].suffix), size}};
    if (allocator == FIXED) {
        command = command_with(command, text("MCHEAP_MIN=%s", workload->twice_live));
        command = command_with(command, text("MCHEAP_MAX=%s", workload->twice_live));
    }
    runs[allocator].command = command;
    if (workload->is_long && allocator == LIBGC) {
        runs[allocator].most_rounds = 2; /* only its memory is judged */
    } else if (allocators[allocator].collects) {
        struct contender *logged = &runs[ALLOCATORS + allocator];
        logged->command = with_logging(command, LOG_FILE);
        logged->reads_log = true;
        logged->most_rounds = workload->is_long ? 1 : FEW_ROUNDS;
    }
}

static void tabulate(const char *id, const char *title, const struct contender *runs) {
    static const struct column columns[] = {{"allocator", "Allocator", 0},
                                            TIME_COLUMNS,
                                            {"least_ratio", "mcheap / it, least", 2},
                                            {"median_ratio", "mcheap / it, median", 2},
                                            {"peak_resident_mib", "Peak MiB", 1},
                                            {"longest_pause_ms", "Longest pause ms", 1},
                                            {"logged_ratio", NULL, 2},
                                            {0}};
    table_begin(id, title, columns);
    for (enum allocator allocator = 0; allocator < ALLOCATORS; allocator++) {
        const struct contender *run = &runs[allocator], *logged = run + ALLOCATORS;
        const struct samples *ours = &runs[MCHEAP].wall_ms, *theirs = &run->wall_ms;
        if (theirs->count > 0)
            table_row(
                allocators[allocator].name,
                (struct estimate[]){TIME_FIGURES(theirs),
                                    allocator == MCHEAP ? NO_FIGURE : least_ratio(ours, theirs),
                                    allocator == MCHEAP ? NO_FIGURE : median_ratio(ours, theirs),
                                    exactly(samples_median(&run->peak_mib)),
                                    exactly(samples_median(&logged->longest_pause_ms)),
                                    median_ratio(&logged->wall_ms, theirs)});
    }
}

static struct goal goal_for(const char *title, const struct contender *runs, struct bound bound) {
    const struct contender *ours = &runs[bound.ours], *theirs = &runs[bound.theirs];
    const char *name =
        text("%s, %s: %s / %s", title, bound.figure == TIME ? "least time" : "peak memory",
             allocators[bound.ours].name, allocators[bound.theirs].name);
    if (bound.figure == TIME)
        return (struct goal){name, bound.limit, least_ratio, &ours->wall_ms,
                             .theirs = &theirs->wall_ms};
    return (struct goal){name, bound.limit, steady_ratio, &ours->peak_mib,
                         .theirs = &theirs->peak_mib};
}

/* A row is an allocator, and mcheap runs beside whichever are chosen. */
static void compare(struct plan *plan, const struct workload *workload) {
    const char *size = plan->quick ? workload->quick_size : workload->size;
    const char *title = text("%s %s", workload->name, size);
    struct contender runs[2 * ALLOCATORS] = {0};
    for (enum allocator allocator = 0; allocator < ALLOCATORS; allocator++)
        if (takes_part(workload, allocator) && plan_row(plan, allocators[allocator].row))
            enter(runs, workload, size, allocator);
    if (plan->surveying)
        return;
    enter(runs, workload, size, MCHEAP);
    struct goal goals[MOST_BOUNDS + 1] = {0};
    for (size_t i = 0; i < MOST_BOUNDS && workload->bounds[i].limit > 0; i++)
        goals[i] = goal_for(title, runs, workload->bounds[i]);
    contest_run(plan, &(struct contest){title, runs, COUNT(runs), .goals = goals});
    tabulate(workload->suite, title, runs);
}

void suite_workload(struct plan *plan) {
    for (size_t i = 0; i < COUNT(workloads); i++)
        if (strcmp(workloads[i].suite, plan->suite) == 0)
            compare(plan, &workloads[i]);
}
