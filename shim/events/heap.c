#include "events/heap.h"

#include "events/log.h"
#include "host/memory.h"
#include "host/text.h"
#include "lifecycle.h"

struct heap *heap_create(const char *collector, const char *version) {
    struct heap *heap = shim_start() ? memory_take(sizeof *heap) : NULL;
    if (!heap)
        return NULL;
    struct description *description = &heap->description;
    text_copy(description->collector, sizeof description->collector, collector);
    text_copy(description->version, sizeof description->version, version);
    description->initial_bytes = description->max_bytes = description->threads = UNKNOWN;
    heap->chain = CHAIN_OVER(heap->records);
    heap->start_ns = clock_ns();
    return heap;
}

void heap_destroy(struct heap *heap) {
    heap_abandon_open_pause(heap);
    if (log_retire(heap))
        memory_return(heap, sizeof *heap);
}

void heap_flush(struct heap *heap) {
    struct chain *chain = &heap->chain;
    if (chain_in_pause(chain) && chain->records[chain->count - 1].kind != RECORD_PAUSE_END)
        return;
    log_write(heap, chain);
}

void heap_abandon_open_pause(struct heap *heap) {
    if (heap->chain.count > 0)
        heap->lost_stanzas += chain_stanza_count(&heap->chain);
    chain_clear(&heap->chain);
}
