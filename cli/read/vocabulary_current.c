/* The current J9 dialect, in which a pause is a run of siblings. */
#include "read/decode.h"

#include "common/memory.h"

static void decode_exclusive_start(struct decoder *decoder, const struct element *element) {
    begin_stanza(decoder, element, STANZA_PAUSE);
    decoder->stanza.counter = COUNTER_EXCLUSIVE;
    decoder->stanza.interval_ns = milliseconds_of(decoder, element, "intervalms");
    note_serial(decoder, number_of(decoder, element, "id"));
}

static void decode_exclusive_end(struct decoder *decoder, const struct element *element) {
    decoder->stanza.pause.duration_ns = milliseconds_of(decoder, element, "durationms");
    note_serial(decoder, number_of(decoder, element, "id"));
}

static void decode_response_info(struct decoder *decoder, const struct element *element) {
    decoder->stanza.pause.stopping_ns = milliseconds_of(decoder, element, "timems");
}

static void decode_af_start(struct decoder *decoder, const struct element *element) {
    decoder->stanza.pause.cause = CAUSE_ALLOCATION;
    decoder->stanza.pause.requested_bytes = any_size_of(element, "totalBytesRequested");
}

static void decode_af_end(struct decoder *decoder, const struct element *element) {
    /* A request that fails in the nursery is still tried in old space. */
    if (value_is(element, "success", "false") &&
        pause_collection(&decoder->stanza.pause) == COLLECTION_FULL)
        decoder->stanza.unsatisfied = true;
}

static void decode_unsatisfied(struct decoder *decoder, const struct element *element) {
    (void)element;
    decoder->stanza.unsatisfied |= pause_collection(&decoder->stanza.pause) == COLLECTION_FULL;
}

static void decode_sys_start(struct decoder *decoder, const struct element *element) {
    decoder->stanza.pause.cause = CAUSE_EXPLICIT;
    if (!value_has(element, "reason", "explicit"))
        decoder->stanza.pause.reason = string_of(decoder, element, "reason");
    if (decoder->stanza.pause.reason)
        decoder->stanza.pause.cause = CAUSE_RUNTIME;
}

static void decode_taxation(struct decoder *decoder, const struct element *element) {
    (void)element;
    decoder->stanza.pause.reason = "allocation taxation";
}

/* A cycle that nothing asked for is a concurrent one, which stops the world at its ends. */
static void decode_concurrent(struct decoder *decoder, const struct element *element) {
    (void)element;
    struct pause *pause = &decoder->stanza.pause;
    if (pause->cause == CAUSE_OTHER && !pause->reason)
        pause->cause = CAUSE_CONCURRENT;
}

static void decode_gc_start(struct decoder *decoder, const struct element *element) {
    struct pause *pause = &decoder->stanza.pause;
    bool young = value_is(element, "type", "scavenge") || value_is(element, "type", "partial gc");
    bool marks_only = value_is(element, "type", "global mark phase");
    if (young && !decoder->seen_collection && pause->cause == CAUSE_ALLOCATION)
        pause->cause = CAUSE_NURSERY;
    decoder->reading = decoder->seen_collection ? READING_NONE : READING_BEFORE;
    begin_collection(decoder, young        ? COLLECTION_PARTIAL
                              : marks_only ? COLLECTION_SLICE
                                           : COLLECTION_FULL);
}

static void decode_gc_end(struct decoder *decoder, const struct element *element) {
    (void)element;
    decoder->reading = READING_AFTER;
}

static int64_t *used_slot(struct decoder *decoder) {
    struct pause *pause = &decoder->stanza.pause;
    return decoder->reading == READING_BEFORE ? &pause->used_before : &pause->used_after;
}

static void decode_mem_info(struct decoder *decoder, const struct element *element) {
    if (element->depth != 1)
        decoder->reading = READING_NONE;
    if (decoder->reading == READING_NONE)
        return;
    struct pause *pause = &decoder->stanza.pause;
    int64_t total = number_of(decoder, element, "total");
    *(decoder->reading == READING_BEFORE ? &pause->heap_before : &pause->heap_after) = total;
    *used_slot(decoder) = used_of(decoder, number_of(decoder, element, "free"), total);
}

/* J9 reports the empty half of the nursery as full, because nothing can be allocated there. */
static void decode_mem(struct decoder *decoder, const struct element *element) {
    if (decoder->reading == READING_NONE || !value_is(element, "type", "survivor") ||
        number_of(decoder, element, "free") != 0)
        return;
    int64_t reserved = number_of(decoder, element, "total"), *used = used_slot(decoder);
    if (reserved != UNKNOWN && reserved <= *used)
        *used -= reserved;
}

static void decode_allocation_stats(struct decoder *decoder, const struct element *element) {
    if (decoder->stanza.pause.allocated_bytes == UNKNOWN)
        decoder->stanza.pause.allocated_bytes = number_of(decoder, element, "totalBytes");
}

static void decode_gc_op(struct decoder *decoder, const struct element *element) {
    static const struct {
        const char *word, *phase;
    } operations[] = {{"scavenge", PHASE_SCAVENGE},
                      {"copy forward", PHASE_SCAVENGE},
                      {"mark", PHASE_MARK},
                      {"sweep", PHASE_SWEEP},
                      {"compact", PHASE_COMPACT}};
    /* One that is nested, in `concurrent-end`, ran beside the program. */
    for (size_t i = 0; element->depth == 0 && i < COUNT_OF(operations); i++)
        if (value_has(element, "type", operations[i].word))
            pause_add_phase(&decoder->stanza.pause, operations[i].phase,
                            milliseconds_of(decoder, element, "timems"));
}

const struct vocabulary current_vocabulary[] = {
    {"exclusive-start", decode_exclusive_start},
    {"exclusive-end", decode_exclusive_end},
    {"response-info", decode_response_info},
    {"af-start", decode_af_start},
    {"af-end", decode_af_end},
    {"allocation-unsatisfied", decode_unsatisfied},
    {"sys-start", decode_sys_start},
    {"allocation-taxation", decode_taxation},
    {"concurrent-collection-start", decode_concurrent},
    {"concurrent-global-final", decode_concurrent},
    {"cycle-start", decode_concurrent},
    {"gc-start", decode_gc_start},
    {"gc-end", decode_gc_end},
    {"mem-info", decode_mem_info},
    {"mem", decode_mem},
    {"allocation-stats", decode_allocation_stats},
    {"gc-op", decode_gc_op},
    {"compact-info", decode_compaction},
    {0},
};
