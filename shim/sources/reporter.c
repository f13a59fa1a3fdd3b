/* The calls of gctap.h. They come from code that gctap has never seen, so no order of them, and no
 * value, may do worse than lose a pause. */
#include "events/log.h"
#include "export.h"
#include "host/memory.h"
#include "host/message.h"

#include <gctap.h>

enum { REPORTERS_MAX = 4096 };

/* Never unmapped, and reused as late as possible, so that a call after gctap_close is harmless. */
struct reporter {
    gctap_reporter wire;
    atomic_bool taken, overlapped;
    const void *_Atomic caller; /* the thread that is in a call */
    struct heap *heap;
    struct area after;
};

static struct reporter *_Atomic reporters;

/* A larger figure is a negative number that the caller has converted. */
static bool plausible(uint64_t first, uint64_t second) {
    return first <= INT64_MAX && second <= INT64_MAX;
}

/* Figures that contradict each other are not known. */
static struct reading checked_reading(uint64_t used, uint64_t total) {
    return plausible(used, total) && used <= total ? reading_of(used, total) : NO_READING;
}

static void begin_pause(struct reporter *reporter, uint64_t cause, uint64_t requested_bytes) {
    struct chain *chain = &reporter->heap->chain;
    heap_abandon_open_pause(reporter->heap);
    reporter->after = NO_READING.tenured;
    reporter->overlapped = false;
    uint64_t now = clock_ns();
    struct pause_start *start = chain_start_pause(
        chain, cause == GCTAP_EXPLICIT ? SERIES_EXPLICIT : SERIES_TENURED_FAILURE, now);
    start->requested_bytes = requested_bytes > 0 ? requested_bytes : UNKNOWN;
    chain_start_collection(chain, SERIES_GLOBAL, now);
}

static void end_pause(struct reporter *reporter) {
    struct heap *heap = reporter->heap;
    struct chain *chain = &heap->chain;
    uint64_t now = clock_ns();
    if (!chain_in_pause(chain)) {
        heap->lost_stanzas++;
    } else {
        struct reading *before = &heap->records[0].pause_start.heap;
        struct reading after = NO_READING;
        if (before->tenured.total == UNKNOWN || reporter->after.total == UNKNOWN)
            *before = after;
        else
            after.tenured = reporter->after;
        chain_end_collection(chain, now)->heap = after;
        chain_end_pause(chain, now)->heap = after;
        chain->spoiled |= reporter->overlapped;
    }
    heap_flush(heap);
}

static void within_pause(struct reporter *reporter, uint32_t call, uint64_t first,
                         uint64_t second) {
    static const enum phase phases[] = {
        [GCTAP_MARK] = PHASE_MARK, [GCTAP_SWEEP] = PHASE_SWEEP, [GCTAP_COMPACT] = PHASE_COMPACT};
    struct chain *chain = &reporter->heap->chain;
    switch (call) {
    case GCTAP_CALL_PHASE_BEGIN:
    case GCTAP_CALL_PHASE_END:
        if (first < sizeof phases / sizeof *phases)
            chain_add(chain, call == GCTAP_CALL_PHASE_END ? RECORD_PHASE_END : RECORD_PHASE_START,
                      clock_ns())
                ->phase = phases[first];
        break;
    case GCTAP_CALL_HEAP_BEFORE:
        chain->records[0].pause_start.heap = checked_reading(first, second);
        break;
    case GCTAP_CALL_HEAP_AFTER:
        reporter->after = checked_reading(first, second).tenured;
        break;
    case GCTAP_CALL_MOVED:
        if (plausible(first, second))
            chain_add(chain, RECORD_COMPACTION, clock_ns())->compaction =
                (struct compaction){{first, second}, NULL};
        break;
    default:
        break;
    }
}

/* At once, even within a pause: the program's next step is often to end. */
static void report_out_of_memory(struct heap *heap, uint64_t bytes) {
    struct record record[1];
    struct chain chain = CHAIN_OVER(record);
    chain_add_notice(&chain, NOTICE_OUT_OF_MEMORY, NULL)->first = bytes > 0 ? bytes : UNKNOWN;
    log_write(heap, &chain);
}

static void dispatch(struct reporter *reporter, uint32_t call, uint64_t first, uint64_t second) {
    struct heap *heap = reporter->heap;
    switch (call) {
    case GCTAP_CALL_CLOSE:
        heap_destroy(heap);
        reporter->heap = NULL;
        reporter->taken = false;
        break;
    case GCTAP_CALL_PAUSE_BEGIN:
        begin_pause(reporter, first, second);
        break;
    case GCTAP_CALL_PAUSE_END:
        end_pause(reporter);
        break;
    case GCTAP_CALL_RESIZED:
        if (plausible(first, second))
            chain_add_resize(&heap->chain, first, second, UNKNOWN, NULL);
        heap_flush(heap);
        break;
    case GCTAP_CALL_OUT_OF_MEMORY:
        report_out_of_memory(heap, first);
        break;
    default:
        if (chain_in_pause(&heap->chain))
            within_pause(reporter, call, first, second);
    }
}

/* A thread that finds itself in a call at the start of a pause has left that one by longjmp. */
static void receive(gctap_reporter *wire, uint32_t call, uint64_t first, uint64_t second) {
    static THREAD_LOCAL char this_thread;
    struct reporter *reporter = (struct reporter *)wire;
    const void *caller = NULL;
    if (!atomic_compare_exchange_strong(&reporter->caller, &caller, &this_thread) &&
        (caller != &this_thread || call != GCTAP_CALL_PAUSE_BEGIN)) {
        reporter->overlapped = true;
        return;
    }
    if (reporter->heap)
        dispatch(reporter, call, first, second);
    atomic_store_explicit(&reporter->caller, NULL, memory_order_release);
}

static struct reporter *all_reporters(void) {
    struct reporter *all = atomic_load(&reporters);
    struct reporter *fresh = all ? NULL : memory_take(REPORTERS_MAX * sizeof *fresh);
    if (!fresh)
        return all;
    if (atomic_compare_exchange_strong(&reporters, &all, fresh))
        return fresh;
    memory_return(fresh, REPORTERS_MAX * sizeof *fresh);
    return all;
}

static struct reporter *take_reporter(void) {
    static atomic_size_t next;
    struct reporter *all = all_reporters();
    for (size_t tried = 0; all && tried < REPORTERS_MAX; tried++) {
        struct reporter *reporter = &all[next++ % REPORTERS_MAX];
        if (!atomic_exchange(&reporter->taken, true))
            return reporter;
    }
    static atomic_flag said = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&said))
        message("more than %d reporters are open; the rest are not logged", REPORTERS_MAX);
    return NULL;
}

EXPORT gctap_discover_fn gctap_reporter_v1;
gctap_reporter *gctap_reporter_v1(const char *collector, const char *version) {
    struct heap *heap = heap_create(collector && *collector ? collector : "unnamed", version);
    struct reporter *reporter = heap ? take_reporter() : NULL;
    if (!reporter) {
        if (heap)
            heap_destroy(heap);
        return NULL;
    }
    heap_flush(heap);
    reporter->wire.send = receive;
    reporter->heap = heap;
    return &reporter->wire;
}
