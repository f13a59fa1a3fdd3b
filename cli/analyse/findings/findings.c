/* The table of findings, from the gravest down. */
#include "analyse/findings/findings.h"

#include "analyse/findings/evidence.h"
#include "collectors/collector.h"
#include "common/memory.h"
#include "common/text.h"

#include <stdlib.h>

static const struct {
    const char *id;
    finding_test *test;
} findings[] = {
    {"out-of-memory", out_of_memory},
    {"collection-disabled", collection_disabled},
    {"live-set-growing", live_set_growing},
    {"finalization-cycles", finalization_cycles},
    {"fragmented-heap", fragmented_heap},
    {"heap-too-small", heap_too_small},
    {"finalizer-pressure", finalizer_pressure},
    {"slow-to-stop", slow_to_stop},
    {"explicit-collections", explicit_collections},
    {"compaction-prevented", compaction_prevented},
    {"memory-not-returned", memory_not_returned},
    {"growth-outside-heap", growth_outside_heap},
    {"large-block-warning", large_block_warning},
};

bool has_found(const struct summary *summary, finding_test *test) {
    for (size_t i = 0; i < summary->finding_count; i++)
        for (size_t row = 0; row < COUNT_OF(findings); row++)
            if (findings[row].test == test && findings[row].id == summary->findings[i].id)
                return true;
    return false;
}

/* Frees the evidence's own advice. */
static char *advice_on(const struct heap *heap, struct evidence evidence) {
    char *advice = advice_for(heap, evidence.advice, evidence.suggested_bytes);
    if (!evidence.more_advice)
        return advice;
    char *whole = string_format("%s %s", advice, evidence.more_advice);
    free(advice);
    free(evidence.more_advice);
    return whole;
}

void diagnose(struct summary *summary) {
    for (size_t i = 0; i < COUNT_OF(findings); i++) {
        struct evidence evidence = findings[i].test(summary);
        if (!evidence.text)
            continue;
        struct finding finding = {findings[i].id, evidence.text,
                                  advice_on(summary->heap, evidence)};
        APPEND(summary->findings, summary->finding_count, finding);
    }
    forget_trend_if_disabled(summary);
}

const char *finding_id_at(size_t index) {
    return index < COUNT_OF(findings) ? findings[index].id : NULL;
}
