#include "pages.h"

#include "files.h"

#include "common/memory.h"
#include "html/html.h"

struct heap *add_steady_heap(struct log *log, size_t pause_count) {
    static struct phase marking = {PHASE_MARK, 60 * NS_PER_US};
    struct heap *heap = heap_new();
    APPEND(log->heaps, log->heap_count, heap);
    heap->collector = "toy";
    heap->epoch_us = INT64_C(1930381200000000);
    heap->until_ns = (int64_t)pause_count * NS_PER_MS;
    heap->finished = true;
    for (size_t i = 0; i < pause_count; i++) {
        struct pause pause = pause_unknown();
        pause.start_ns = (int64_t)i * NS_PER_MS + 450 * NS_PER_US;
        pause.duration_ns = 100 * NS_PER_US;
        pause.phases = &marking;
        pause.phase_count = 1;
        pause.cause = CAUSE_ALLOCATION;
        pause_add_collection(&pause, COLLECTION_FULL);
        pause.used_before = 4 << 20;
        pause.used_after = 1 << 20;
        pause.heap_after = 8 << 20;
        APPEND(heap->pauses, heap->pause_count, pause);
    }
    return heap;
}

void write_page(const char *path, struct log *log) {
    struct summary *summaries = kept(zeroed(log->heap_count, sizeof *summaries));
    for (size_t i = 0; i < log->heap_count; i++)
        summaries[i] = summarise(log->heaps[i]);
    cr_assert(html_write(path, summaries, log->heap_count));
    for (size_t i = 0; i < log->heap_count; i++)
        summary_free(&summaries[i]);
    log_free(log);
}
