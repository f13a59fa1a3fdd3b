/* The table of findings, from the gravest down. */
#include "analyse/findings/findings.h"

#include "analyse/findings/evidence.h"
#include "collectors/collector.h"
#include "common/memory.h"

static const struct {
    const char *id;
    finding_test *test;
} findings[] = {
    {"out-of-memory", out_of_memory},
    {"live-set-growing", live_set_growing},
    {"heap-too-small", heap_too_small},
    {"explicit-collections", explicit_collections},
    {"compaction-prevented", compaction_prevented},
    {"memory-not-returned", memory_not_returned},
    {"growth-outside-heap", growth_outside_heap},
    {"large-block-warning", large_block_warning},
};

void diagnose(struct summary *summary) {
    for (size_t i = 0; i < COUNT_OF(findings); i++) {
        struct evidence evidence = findings[i].test(summary);
        if (!evidence.text)
            continue;
        struct finding finding = {
            findings[i].id, evidence.text,
            advice_for(summary->heap, evidence.advice, evidence.suggested_bytes)};
        APPEND(summary->findings, summary->finding_count, finding);
    }
}

const char *finding_id_at(size_t index) {
    return index < COUNT_OF(findings) ? findings[index].id : NULL;
}
