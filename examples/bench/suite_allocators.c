/* Every workload on every allocator. Collectors also run under the shim, which gives their longest
 * pause and the cost of logging. */
#include "suites.h"

enum allocator { MCHEAP, FIXED, GLIBC, MIMALLOC, JEMALLOC, LIBGC, MARKSWEEP, ARENA, ALLOCATORS };

static const struct {
    const char *name, *suffix, *setting;
    bool collects;
} allocators[ALLOCATORS] = {
    [MCHEAP] = {"mcheap", "mcheap", NULL, true},
    [FIXED] = {"mcheap at twice the live size", "mcheap", NULL, true},
    [GLIBC] = {"glibc malloc", "malloc", NULL, false},
    [MIMALLOC] = {"mimalloc", "malloc", "LD_PRELOAD=libmimalloc.so.2", false},
    [JEMALLOC] = {"jemalloc", "malloc", "LD_PRELOAD=libjemalloc.so.2", false},
    [LIBGC] = {"libgc", "libgc", NULL, true},
    [MARKSWEEP] = {"marksweep", "marksweep", NULL, true},
    [ARENA] = {"arena", "arena", NULL, false},
};

struct goal {
    enum allocator ours, theirs;
    enum { TIME, MEMORY } figure;
    double limit; /* 0 ends a list */
};

static const struct goal tree_goals[] = {
    {MCHEAP, LIBGC, TIME, 0.35},
    {MCHEAP, LIBGC, MEMORY, 1.25},
    {MCHEAP, MIMALLOC, TIME, 0.70},
    {FIXED, LIBGC, TIME, 0.25},
    {FIXED, MIMALLOC, TIME, 0.60},
    {FIXED, ARENA, TIME, 2.0},
    {0},
};
static const struct goal cache_goals[] = {{MCHEAP, LIBGC, TIME, 0.75}, {0}};

static const struct workload {
    const char *name, *size, *quick_size;
    size_t rounds; /* for each of the plan's runs */
    bool suits_arena;
    /* The most that is live is the stretch tree: 2^20 nodes of 24 bytes, or 2^19 of 32. */
    const char *twice_live;
    const struct goal *goals;
} workloads[] = {
    {"binary-trees", "18", "14", 1, true, "48M", tree_goals},
    {"gcbench", "16", "13", 2, true, "32M", tree_goals},
    {"fragmenter", "30000", "1000", 1, false, NULL, NULL},
    {"cache", "100000", "10000", 1, false, NULL, cache_goals},
    {"two-threads", "16", "11", 1, true, NULL, NULL},
};

/* Each allocator's logged run is the entry after its plain one. */
static struct contender *plain(struct contender *contenders, enum allocator allocator) {
    return &contenders[2 * (size_t)allocator];
}

static void enter(struct contender *contenders, const struct workload *workload, const char *size,
                  enum allocator allocator) {
    if ((allocator == ARENA && !workload->suits_arena) ||
        (allocator == FIXED && !workload->twice_live))
        return;
    struct command command = {
        {allocators[allocator].setting},
        {text(EXAMPLE_DIR "%s-%s", workload->name, allocators[allocator].suffix), size}};
    if (allocator == FIXED) {
        command = command_with(command, text("MCHEAP_MIN=%s", workload->twice_live));
        command = command_with(command, text("MCHEAP_MAX=%s", workload->twice_live));
    }
    struct contender *pair = plain(contenders, allocator);
    pair[0].command = command;
    if (allocators[allocator].collects) {
        pair[1].command = with_logging(command, LOG_FILE);
        pair[1].reads_log = true;
    }
}

static void tabulate(const char *id, const char *title, struct contender *contenders) {
    static const struct column columns[] = {{"allocator", "Allocator", 0},
                                            {"median_ms", "Median ms", 0},
                                            {"spread_percent", "Spread %", 0},
                                            {"peak_resident_mib", "Peak MiB", 1},
                                            {"longest_pause_ms", "Longest pause ms", 1},
                                            {"logged_ratio", "Logged / plain", 2},
                                            {0}};
    table_begin(id, title, columns);
    for (enum allocator allocator = 0; allocator < ALLOCATORS; allocator++) {
        const struct contender *run = plain(contenders, allocator), *logged = run + 1;
        if (run->wall_ms.count > 0)
            table_row(allocators[allocator].name,
                      (double[]){samples_median(&run->wall_ms), 100 * samples_spread(&run->wall_ms),
                                 samples_median(&run->peak_mib),
                                 samples_median(&logged->longest_pause_ms),
                                 samples_ratio(&logged->wall_ms, &run->wall_ms)});
    }
    table_end();
}

static void judge(const char *title, struct contender *contenders, const struct goal *goal) {
    const struct contender *ours = plain(contenders, goal->ours);
    const struct contender *theirs = plain(contenders, goal->theirs);
    target(text("%s, %s: %s / %s", title, goal->figure == TIME ? "time" : "peak memory",
                allocators[goal->ours].name, allocators[goal->theirs].name),
           goal->figure == TIME ? samples_ratio(&ours->wall_ms, &theirs->wall_ms)
                                : samples_ratio(&ours->peak_mib, &theirs->peak_mib),
           goal->limit);
}

void suite_allocators(const struct plan *plan) {
    for (const struct workload *workload = workloads; workload < workloads + COUNT(workloads);
         workload++) {
        const char *size = plan->quick ? workload->quick_size : workload->size;
        const char *title = text("%s %s", workload->name, size);
        struct contender contenders[2 * ALLOCATORS] = {0};
        for (enum allocator allocator = 0; allocator < ALLOCATORS; allocator++)
            enter(contenders, workload, size, allocator);
        contest_run(title, contenders, COUNT(contenders), plan->runs * workload->rounds);
        tabulate(workload->name, title, contenders);
        for (const struct goal *goal = workload->goals; goal && goal->limit > 0; goal++)
            judge(title, contenders, goal);
    }
}
