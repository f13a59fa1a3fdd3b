/* The current J9 dialect, in which a pause is a run of siblings. docs/j9.md has the causes and the
 * kinds of collection in one table. */
#include "read/verbosegc/decode.h"

#include "common/units.h"

#include "common/memory.h"

static void decode_exclusive_start(struct decoder *decoder, const struct element *element) {
    struct stanza *stanza = &decoder->stanza;
    stanza->counter = COUNTER_EXCLUSIVE;
    stanza->excludes_stopping = true;
    stanza->interval_ns = milliseconds_of(decoder, element, "intervalms");
    stanza->ids.slack = CURRENT_ID_SLACK;
    note_id(decoder, number_of(decoder, element, "id"));
}

static void decode_exclusive_end(struct decoder *decoder, const struct element *element) {
    decoder->stanza.pause.duration_ns = milliseconds_of(decoder, element, "durationms");
    note_id(decoder, number_of(decoder, element, "id"));
}

static void decode_response_info(struct decoder *decoder, const struct element *element) {
    decoder->stanza.pause.stopping_ns = milliseconds_of(decoder, element, "timems");
    decoder->stanza.pause.threads = number_of(decoder, element, "threads");
    if (decoder->stanza.pause.stopping_ns >= NS_PER_MS) /* most pauses are spared the look-up */
        decoder->stanza.pause.last_thread = string_of(decoder, element, "lastname");
}

/* A request that fails in the nursery is tried again in old space, within the same pause. The last
 * attempt gives the cause and the outcome. */
static void decode_af_start(struct decoder *decoder, const struct element *element) {
    struct pause *pause = &decoder->stanza.pause;
    pause->cause = value_is(element, "type", "nursery") ? CAUSE_NURSERY : CAUSE_ALLOCATION;
    pause->requested_bytes = any_size_of(element, "totalBytesRequested");
    decoder->progress.unsatisfied = false;
}

static void decode_af_end(struct decoder *decoder, const struct element *element) {
    if (attribute(element, "success").bytes)
        decoder->progress.unsatisfied = value_is(element, "success", "false");
}

static void decode_satisfied(struct decoder *decoder, const struct element *element) {
    (void)element;
    decoder->progress.unsatisfied = false;
}

static void decode_unsatisfied(struct decoder *decoder, const struct element *element) {
    (void)element;
    decoder->progress.unsatisfied = true;
}

/* The balanced policy pauses each time that the program has allocated a set amount. */
static void decode_taxation(struct decoder *decoder, const struct element *element) {
    (void)element;
    decoder->stanza.pause.cause = CAUSE_ALLOCATION;
    decoder->stanza.pause.reason = "allocation taxation";
}

static void decode_current_warning(struct decoder *decoder, const struct element *element) {
    decode_warning(decoder, element);
    /* A thread stopped the others to collect, and then found that it had room after all. */
    if (value_has(element, "details", "acquired to satisfy allocation") &&
        decoder->stanza.pause.cause == CAUSE_OTHER)
        decoder->stanza.pause.cause = CAUSE_ALLOCATION;
}

static void decode_concurrent_step(struct decoder *decoder, const struct element *element) {
    (void)element;
    decoder->progress.concurrent_cycle = true;
}

static void decode_cycle_start(struct decoder *decoder, const struct element *element) {
    decoder->progress.concurrent_cycle = true; /* unless something asked for it */
    decoder->progress.scavenge_began |= value_is(element, "type", "scavenge");
}

static void decode_cycle_end(struct decoder *decoder, const struct element *element) {
    decoder->progress.scavenge_ended |= !value_has(element, "type", "global");
}

static void decode_concurrent_end(struct decoder *decoder, const struct element *element) {
    (void)element;
    decoder->progress.in_concurrent_work = true;
}

static enum collection collection_of(const struct element *element) {
    static const struct {
        const char *type;
        enum collection kind;
    } types[] = {
        {"scavenge", COLLECTION_PARTIAL},
        {"partial gc", COLLECTION_PARTIAL},
        /* Even its last increment frees nothing: the partial collections that follow sweep. */
        {"global mark phase", COLLECTION_SLICE},
        {"epsilon", COLLECTION_NONE},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (value_is(element, "type", types[i].type))
            return types[i].kind;
    return COLLECTION_FULL;
}

static void decode_gc_start(struct decoder *decoder, const struct element *element) {
    struct pause *pause = &decoder->stanza.pause;
    enum collection kind = collection_of(element);
    bool is_first = !decoder->progress.seen_collection;
    /* Older versions do not say where the request failed. */
    if (is_first && pause->cause == CAUSE_ALLOCATION && value_is(element, "type", "scavenge"))
        pause->cause = CAUSE_NURSERY;
    decoder->progress.reading = is_first ? READING_BEFORE : READING_NONE;
    begin_collection(decoder, kind);
}

static void decode_gc_end(struct decoder *decoder, const struct element *element) {
    (void)element;
    decoder->progress.reading = READING_AFTER;
}

static int64_t *used_slot(struct decoder *decoder) {
    struct pause *pause = &decoder->stanza.pause;
    return decoder->progress.reading == READING_BEFORE ? &pause->used_before : &pause->used_after;
}

static void decode_mem_info(struct decoder *decoder, const struct element *element) {
    if (element->depth != 1)
        decoder->progress.reading = READING_NONE;
    if (decoder->progress.reading == READING_NONE)
        return;
    struct pause *pause = &decoder->stanza.pause;
    int64_t total = number_of(decoder, element, "total");
    *(decoder->progress.reading == READING_BEFORE ? &pause->heap_before : &pause->heap_after) =
        total;
    *used_slot(decoder) = used_of(decoder, number_of(decoder, element, "free"), total);
}

/* J9 reports the empty half of the nursery as full, because nothing can be allocated there. */
static void decode_mem(struct decoder *decoder, const struct element *element) {
    if (decoder->progress.reading == READING_NONE || !value_is(element, "type", "survivor") ||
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

static const char *phase_of(const struct element *element) {
    static const struct {
        const char *word, *phase;
    } operations[] = {
        {"scavenge", PHASE_SCAVENGE},
        {"copy forward", PHASE_SCAVENGE},
        {"mark", PHASE_MARK},
        {"tracing", PHASE_MARK},
        {"sweep", PHASE_SWEEP},
        {"compact", PHASE_COMPACT},
        {"classunload", PHASE_CLASS_UNLOADING},
        {"card-cleaning", PHASE_CARD_CLEANING},
        {"rs-scan", PHASE_REMEMBERED_SET},
    };
    for (size_t i = 0; i < COUNT_OF(operations); i++)
        if (value_has(element, "type", operations[i].word))
            return operations[i].phase;
    return NULL;
}

static void decode_gc_op(struct decoder *decoder, const struct element *element) {
    int64_t ns = milliseconds_of(decoder, element, "timems");
    const char *phase = phase_of(element);
    if (decoder->progress.in_concurrent_work)
        add_known(&decoder->stanza.aside.concurrent_ns, ns);
    else if (phase && element->depth == 0)
        pause_add_phase(&decoder->stanza.pause, phase, ns);
}

static void decode_memory_copied(struct decoder *decoder, const struct element *element) {
    if (!value_is(element, "type", "tenure"))
        return;
    struct stanza *stanza = &decoder->stanza;
    bool aside = decoder->progress.in_concurrent_work;
    add_known(aside ? &stanza->aside.promoted_objects : &stanza->pause.promoted_objects,
              number_of(decoder, element, "objects"));
    add_known(aside ? &stanza->aside.promoted_bytes : &stanza->pause.promoted_bytes,
              number_of(decoder, element, "bytes"));
}

static const char *complete(struct decoder *decoder) {
    const struct progress *progress = &decoder->progress;
    struct pause *pause = &decoder->stanza.pause;
    /* A concurrent scavenge pauses as it begins and as it ends, and is one collection. */
    if (progress->scavenge_began && !progress->scavenge_ended &&
        pause->collections[COLLECTION_PARTIAL] > 0) {
        pause->collections[COLLECTION_PARTIAL]--;
        pause_add_collection(pause, COLLECTION_SLICE);
    }
    if (progress->concurrent_cycle && pause->cause == CAUSE_OTHER) {
        pause->cause = CAUSE_CONCURRENT;
        if (!progress->seen_collection)
            pause_add_collection(pause, COLLECTION_SLICE);
    }
    if (progress->percolation)
        pause->reason = progress->percolation;
    /* After a lesser collection J9 has more to try. The nogc policy has nothing. */
    bool tried_all = pause->collections[COLLECTION_FULL] > 0 ||
                     (progress->seen_collection && progress->collection == COLLECTION_NONE);
    decoder->stanza.request_failed |= progress->unsatisfied && tried_all;
    return NULL;
}

static const struct stanza_type stanzas[] = {
    {"exclusive-start", STANZA_PAUSE, .decode = decode_exclusive_start,
     .last_sibling = "exclusive-end"},
    {"concurrent-end", STANZA_ASIDE, .decode = decode_concurrent_end, .also_an_element = true},
    {"warning", STANZA_ASIDE, .decode = decode_warning, .if_tag_has = "slow exclusive",
     .also_an_element = true},
    {0},
};

static const struct element_type elements[] = {
    {"exclusive-end", decode_exclusive_end},
    {"response-info", decode_response_info},
    {"af-start", decode_af_start},
    {"af-end", decode_af_end},
    {"allocation-satisfied", decode_satisfied},
    {"allocation-unsatisfied", decode_unsatisfied},
    {"sys-start", decode_system_reason},
    {"allocation-taxation", decode_taxation},
    {"percolate-collect", decode_percolation},
    {"concurrent-collection-start", decode_concurrent_step},
    {"concurrent-global-final", decode_concurrent_step},
    {"concurrent-end", decode_concurrent_end},
    {"cycle-start", decode_cycle_start},
    {"cycle-end", decode_cycle_end},
    {"gc-start", decode_gc_start},
    {"gc-end", decode_gc_end},
    {"mem-info", decode_mem_info},
    {"mem", decode_mem},
    {"allocation-stats", decode_allocation_stats},
    {"gc-op", decode_gc_op},
    {"memory-copied", decode_memory_copied},
    {"compact-info", decode_compaction},
    {"warning", decode_current_warning},
    {0},
};

const struct dialect current_dialect = {stanzas, elements, NULL, complete};
