/* A heap's statistics. */
#ifndef CLI_SUMMARY_H
#define CLI_SUMMARY_H

#include "common/units.h"
#include "model/log.h"

/* The headline figures. Each is a JSON key, a --fail-if name and a row of `compare`. */
enum figure {
    FIGURE_PAUSES,
    FIGURE_TOTAL,
    FIGURE_MEAN,
    FIGURE_P50,
    FIGURE_P90,
    FIGURE_P99,
    FIGURE_MAX,
    FIGURE_ELAPSED,
    FIGURE_PAUSED,
    FIGURE_MMU_1MS,
    FIGURE_MMU_10MS,
    FIGURE_MMU_100MS,
    FIGURE_MMU_1S,
    FIGURE_MARK,
    FIGURE_SWEEP,
    FIGURE_COMPACT,
    FIGURE_SCAVENGE,
    FIGURE_ALLOCATED,
    FIGURE_ALLOCATION_RATE,
    FIGURE_LIVE_PEAK,
    FIGURE_LIVE_LAST,
    FIGURE_HEAP_PEAK,
    FIGURE_HEAP_LAST,
    FIGURE_RESIDENT_PEAK,
    FIGURE_RESIDENT_LAST,
    FIGURE_COMPACTIONS,
    FIGURE_MOVED,
    FIGURE_PREVENTED,
    FIGURE_EXPLICIT,
    FIGURE_ABANDONED,
    FIGURE_ABANDONED_TIME,
    FIGURE_WARNINGS,
    FIGURE_OUT_OF_MEMORY,
    FIGURE_LOST,
    FIGURE_CPU,
    FIGURE_OVERHEAD,
    FIGURE_FINDINGS,
    FIGURE_COUNT
};

struct figure_info {
    const char *name;        /* in --fail-if and in `compare --json` */
    const char *group, *key; /* in `report --json`; the group may be NULL */
    const char *label;
    enum unit unit;
};
extern const struct figure_info figures[FIGURE_COUNT];

struct stack_tally {
    const char *stack;
    struct tally pauses;
};

struct call_tally {
    const char *function;
    struct tally calls;
    int64_t released_bytes; /* how far the resident size fell during them; a rise counts as 0 */
};

struct finding {
    const char *id;
    char *evidence, *advice; /* whole sentences, which may quote the log */
};

struct summary {
    const struct heap *heap;
    double figure[FIGURE_COUNT]; /* in each figure's unit; NAN if unknown */
    enum accuracy live_accuracy, allocated_accuracy;
    struct tally by_cause[CAUSE_COUNT];
    size_t gaps;                /* places where pauses are missing from the logs */
    struct stack_tally *stacks; /* most pauses first */
    size_t stack_count;
    struct call_tally *calls; /* of wrapped functions, in the order of their first calls */
    size_t call_count;
    struct finding *findings;
    size_t finding_count;
};

/* Statistics and findings. The summary points into the log, which must outlive it. */
struct summary summarise(const struct heap *heap);
void summary_free(struct summary *summary);

enum accuracy figure_accuracy(const struct summary *summary, enum figure figure);

/* The figure with its unit, after "~" if it is an estimate or "<=" if it is an upper bound. */
struct label format_figure(const struct summary *summary, enum figure figure);
struct label format_marked(enum unit unit, double value, enum accuracy accuracy);

#endif
