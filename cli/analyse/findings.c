/* The table of findings, from the gravest down. */
#include "analyse/findings.h"

#include "collectors/collector.h"
#include "common/memory.h"

static const struct {
    const char *id;
    finding_test *test;
    enum advice advice;
} findings[] = {
    {"out-of-memory", out_of_memory, ADVICE_OUT_OF_MEMORY},
    {"live-set-growing", live_set_growing, ADVICE_LIVE_SET_GROWING},
    {"heap-too-small", heap_too_small, ADVICE_HEAP_TOO_SMALL},
    {"explicit-collections", explicit_collections, ADVICE_EXPLICIT_COLLECTIONS},
    {"compaction-prevented", compaction_prevented, ADVICE_COMPACTION_PREVENTED},
    {"memory-not-returned", memory_not_returned, ADVICE_MEMORY_NOT_RETURNED},
    {"growth-outside-heap", growth_outside_heap, ADVICE_GROWTH_OUTSIDE_HEAP},
    {"large-block-warning", large_block_warning, ADVICE_LARGE_BLOCK},
};

void diagnose(struct summary *summary) {
    for (size_t i = 0; i < COUNT_OF(findings); i++) {
        struct evidence evidence = findings[i].test(summary);
        if (!evidence.text)
            continue;
        enum advice topic = evidence.at_limit ? ADVICE_RAISE_LIMIT : findings[i].advice;
        struct finding finding = {findings[i].id, evidence.text,
                                  advice_for(summary->heap, topic, evidence.suggested_bytes)};
        APPEND(summary->findings, summary->finding_count, finding);
    }
}
