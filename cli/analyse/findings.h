/* To add a finding, write its test and give it a row in findings.c. */
#ifndef CLI_FINDINGS_H
#define CLI_FINDINGS_H

#include "analyse/summary.h"

/* Adds the findings to a summary whose figures are complete. */
void diagnose(struct summary *summary);

/* What a test found. */
struct evidence {
    char *text;             /* NULL if all is well */
    double suggested_bytes; /* stands for SIZE in the advice */
    bool at_limit;          /* the heap's maximum size is in the way */
};

typedef struct evidence finding_test(const struct summary *summary);

finding_test heap_too_small, live_set_growing, memory_not_returned, growth_outside_heap,
    explicit_collections, compaction_prevented, large_block_warning, out_of_memory;

#endif
