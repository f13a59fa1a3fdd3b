/* A heap's statistics. */
#ifndef CLI_SUMMARY_H
#define CLI_SUMMARY_H

#include "analyse/figures.h"
#include "analyse/leaks.h"
#include "analyse/live_trend.h"
#include "model/log.h"

struct stack_tally {
    const char *stack;
    struct tally pauses;
};

struct call_tally {
    const char *function;
    struct tally calls;
    int64_t released_bytes; /* how far the resident size fell during them; a rise counts as 0 */
    bool summed;            /* some are known only as sums, so `released_bytes` is unknown */
};

struct tally_accuracy {
    enum accuracy total, max;
};

struct finding {
    const char *id;
    char *evidence, *advice; /* whole sentences, which may quote the log */
};

/* Something that is no fault, but limits what the findings mean. */
struct note {
    const char *id;
    char *text;
};

struct summary {
    const struct heap *heap;
    double figure[FIGURE_COUNT]; /* in each figure's unit; NAN if unknown */
    enum accuracy accuracy[FIGURE_COUNT];
    /* The same, of just what has been written so far. It does not change when the process ends. */
    enum accuracy logged_accuracy[FIGURE_COUNT];
    int64_t resolution_ns; /* 1, or 1000 if every pause and phase is whole microseconds long */
    struct tally by_cause[CAUSE_COUNT];
    struct tally_accuracy cause_accuracy[CAUSE_COUNT];
    bool sums_may_wait;         /* the process may have short pauses that it has not written yet */
    size_t gaps;                /* places where pauses are missing from the logs */
    struct stack_tally *stacks; /* most pauses first */
    size_t stack_count;
    struct call_tally *calls; /* of wrapped functions, in the order of their first calls */
    size_t call_count;
    struct phase *phases; /* totals: the four with figures of their own first, then as they came */
    size_t phase_count;
    enum accuracy phase_accuracy[MOST_PHASES]; /* in the order of `phases` */
    struct leaks leaks;
    const char *blind_spot; /* what the collector's log cannot see, as whole sentences; or NULL */
    struct finding *findings;
    size_t finding_count;
    struct live_trend live;
    char *live_text; /* the same, as whole sentences */
    struct note *notes;
    size_t note_count;
};

/* Statistics and findings. The summary points into the log, which must outlive it. */
struct summary summarise(const struct heap *heap);
void summary_free(struct summary *summary);

/* The time in the phase of that name, or NAN. */
double summary_phase_ns(const struct summary *summary, const char *name);

/* The figure with its unit, and with its mark if it is inexact. */
struct label format_figure(const struct summary *summary, enum figure figure);

#endif
