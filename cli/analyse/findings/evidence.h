/* The tests for findings. To add a finding, write its test in the file of its family, and give it a
 * row in findings.c. docs/findings.md states the same thresholds. */
#ifndef CLI_EVIDENCE_H
#define CLI_EVIDENCE_H

#include "analyse/summary.h"
#include "collectors/advice.h"

/* What a test found. */
struct evidence {
    char *text;             /* whole sentences; NULL if all is well */
    enum advice advice;     /* the topic on which the heap's collector is asked */
    double suggested_bytes; /* stands for SIZE in the advice */
    char *more_advice;      /* whole sentences that follow the collector's; or NULL */
};

#define ALL_IS_WELL ((struct evidence){0})

typedef struct evidence finding_test(const struct summary *summary);

finding_test heap_too_small, finalizer_pressure;                       /* pressure.c */
finding_test live_set_growing, growth_outside_heap;                    /* growth.c */
finding_test collection_disabled;                                      /* disabled.c */
finding_test fragmented_heap;                                          /* fragmentation.c */
finding_test memory_not_returned;                                      /* retention.c */
finding_test explicit_collections, compaction_prevented, slow_to_stop; /* habits.c */
finding_test large_block_warning, finalization_cycles, out_of_memory;  /* incidents.c */

/* The note that stands in for growth_outside_heap while a program builds its data; or NULL. */
char *building_outside_heap(const struct summary *summary);

/* After the tests. What was counted before collection stopped says nothing of the rest of the run.
 */
void forget_trend_if_disabled(struct summary *summary);

struct occurrences {
    const struct incident *first; /* or NULL */
    int64_t count;                /* with repeats */
};

struct occurrences find_incidents(const struct heap *heap, enum incident_kind kind,
                                  enum incident_code code);

/* Of those that come earlier in the table. */
bool has_found(const struct summary *summary, finding_test *test);

/* In per cent of the time logged; NAN if that is unknown. */
double share_of_run(const struct summary *summary, int64_t ns);

/* Whether a heap of that size is within a tenth of its limit. */
bool is_near_limit(const struct heap *heap, double bytes);

/* Ends a sentence, with the stack if there is one. Frees the beginning. */
char *with_stack(char *beginning, const char *stack);

#endif
