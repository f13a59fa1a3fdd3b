#include "log/heap.h"

#include "base/memory.h"
#include "host/usage.h"
#include "log/departure.h"
#include "log/heap_state.h"
#include "log/log.h"
#include "log/start.h"
#include "settings/settings.h"

static void release(struct heap *heap) {
    if (heap->chain)
        chain_destroy(heap->chain);
    summing_destroy(heap->summing);
    memory_return(heap, sizeof *heap);
}

struct heap *heap_create(const struct description *description) {
    struct heap *heap = shim_start() ? memory_take(sizeof *heap) : NULL;
    if (!heap)
        return NULL;
    heap->chain = chain_create();
    if (!heap->chain) {
        release(heap);
        return NULL;
    }
    uint64_t min_pause_ns = settings->min_pause_ns == UNKNOWN ? description->default_min_pause_ns
                                                              : settings->min_pause_ns;
    if (min_pause_ns > 0)
        heap->summing = summing_create(min_pause_ns);
    if (heap->summing && !guard_is_inside())
        departure_watch();
    heap->origin.min_pause_ns = heap->summing ? min_pause_ns : 0;
    heap->earlier_resident_peak = UNKNOWN;
    heap->description = *description;
    heap->origin.start_ns = clock_ns();
    return heap;
}

static struct records take_records(struct heap *heap) {
    uint64_t lost = 0;
    struct records records = chain_take(heap->chain, &lost);
    if (lost > 0) {
        log_adopt(heap, &records); /* first, because that forgets the losses of a parent */
        heap->lost_stanzas += lost;
    }
    return records;
}

void heap_destroy(struct heap *heap) {
    struct records records = take_records(heap);
    if (records_stanza_count(&records) > 0)
        log_write(heap, &records);
    if (log_retire(heap))
        release(heap);
}

void heap_count_earlier(struct heap *heap, uint64_t full, uint64_t partial) {
    heap->origin.earlier_full = full;
    heap->origin.earlier_partial = partial;
}

void heap_count_lost(struct heap *heap, uint64_t collections) {
    log_adopt(heap, &(struct records){0}); /* first, because that forgets the losses of a parent */
    heap->lost_stanzas += collections;
}

void heap_ask_at_end(struct heap *heap, struct unlogged (*ask)(void)) {
    heap->ask_at_end = ask;
}

void heap_watch_resident_peak(struct heap *heap) {
    heap->earlier_resident_peak = usage_peak_resident_bytes();
}

static void describe(struct heap *heap, const struct description *description, bool starts_now) {
    struct guard guard;
    if (!log_enter(&guard))
        return;
    heap->description = *description;
    if (starts_now && heap->incarnation == 0)
        heap->origin.start_ns = clock_ns();
    guard_leave(&guard);
}

void heap_announce(struct heap *heap, const struct description *description) {
    describe(heap, description, true);
    heap_flush(heap);
}

void heap_describe(struct heap *heap, const struct description *description) {
    describe(heap, description, false);
}

struct chain *heap_chain(const struct heap *heap) {
    return heap->chain;
}

/* Only the first short pause in a process, and then one a second, leads to a write. */
static bool add_up(struct heap *heap, const struct records *records) {
    const struct pause *pause = records->pause;
    if (!heap->summing || !pause || records->incident_count > 0 ||
        !summing_would_take(heap->summing, pause))
        return false;
    bool is_new = heap->incarnation != guard_incarnation();
    if ((is_new && !log_adopt(heap, records)) || !summing_add(heap->summing, pause))
        return false;
    if (is_new || summing_is_due(heap->summing, pause->end_ns))
        log_write(heap, &(struct records){0});
    return true;
}

static void log_records(struct heap *heap, const struct records *records) {
    if (!add_up(heap, records))
        log_write(heap, records);
}

void heap_flush(struct heap *heap) {
    if (chain_in_pause(heap->chain))
        return;
    struct records records = take_records(heap);
    log_records(heap, &records);
}

void heap_log_pause(struct heap *heap, const struct pause *pause) {
    log_records(heap, &(struct records){.pause = pause});
}

void heap_log_incidents(struct heap *heap, const struct incident *incidents, size_t count) {
    log_write(heap, &(struct records){.incidents = incidents, .incident_count = count});
}

void heap_log_table(struct heap *heap, const struct table *table) {
    log_write(heap, &(struct records){.table = table});
}

uint64_t heap_min_pause_ns(const struct heap *heap) {
    return heap->origin.min_pause_ns;
}

void heap_watch_concurrent_work(struct heap *heap, _Atomic uint64_t *ns) {
    heap->concurrent_ns = ns;
}
