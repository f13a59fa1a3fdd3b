/* The classic J9 dialect, and the header and `initialized`, which the current one shares. */
#include "read/verbosegc/decode.h"

#include "common/units.h"

static void decode_header(struct decoder *decoder, const struct element *element) {
    decoder->stanza.version = string_of(decoder, element, "version");
}

static void decode_initialized(struct decoder *decoder, const struct element *element) {
    decoder->stanza.description = heap_new();
    note_id(decoder, number_of(decoder, element, "id"));
}

static void decode_attribute(struct decoder *decoder, const struct element *element) {
    struct heap *heap = decoder->stanza.description;
    if (heap && value_is(element, "name", "gcPolicy"))
        heap->policy = string_of(decoder, element, "value");
    else if (heap && value_is(element, "name", "maxHeapSize"))
        heap->max_bytes = any_size_of(element, "value");
    else if (heap && value_is(element, "name", "initialHeapSize"))
        heap->initial_bytes = any_size_of(element, "value");
    static const char *const limits[LIMIT_COUNT] = {[LIMIT_PHYSICAL] = "physicalMemory",
                                                    [LIMIT_CGROUP] = "cgroupMemoryLimit",
                                                    [LIMIT_ADDRESS_SPACE] = "addressSpaceLimit",
                                                    [LIMIT_DATA] = "dataLimit"};
    for (size_t i = 0; heap && i < LIMIT_COUNT; i++)
        if (value_is(element, "name", limits[i]))
            heap->limit_bytes[i] = any_size_of(element, "value");
}

static void begin_pause(struct decoder *decoder, const struct element *element, enum cause cause,
                        enum counter counter) {
    decoder->stanza.pause.cause = (uint8_t)cause;
    decoder->stanza.counter = counter;
    decoder->stanza.whole_seconds = true;
    decoder->stanza.interval_ns = milliseconds_of(decoder, element, "intervalms");
    decoder->progress.id = number_of(decoder, element, "id");
}

static void decode_af(struct decoder *decoder, const struct element *element) {
    if (value_is(element, "type", "nursery"))
        begin_pause(decoder, element, CAUSE_NURSERY, COUNTER_NURSERY);
    else
        begin_pause(decoder, element, CAUSE_ALLOCATION, COUNTER_TENURED);
}

static void decode_sys(struct decoder *decoder, const struct element *element) {
    begin_pause(decoder, element, CAUSE_EXPLICIT, COUNTER_SYS);
    decode_system_reason(decoder, element);
}

static void decode_con(struct decoder *decoder, const struct element *element) {
    begin_pause(decoder, element, CAUSE_CONCURRENT, COUNTER_CON);
}

/* The balanced policy pauses each time that the program has allocated a set amount. */
static void decode_increment(struct decoder *decoder, const struct element *element) {
    begin_pause(decoder, element, CAUSE_ALLOCATION, COUNTER_INCREMENT);
    decoder->stanza.pause.reason = "allocation taxation";
}

static void decode_minimum(struct decoder *decoder, const struct element *element) {
    decoder->stanza.pause.requested_bytes = any_size_of(element, "requested_bytes");
}

static void decode_time(struct decoder *decoder, const struct element *element) {
    struct pause *pause = &decoder->stanza.pause;
    int64_t total = milliseconds_of(decoder, element, "totalms");
    if (decoder->progress.in_collection) {
        if (decoder->progress.collection != COLLECTION_FULL)
            pause_add_phase(pause, PHASE_SCAVENGE, total);
    } else if (element->depth == 1 && total != UNKNOWN) {
        pause->duration_ns = total;
    } else if (element->depth == 1) {
        pause->stopping_ns = milliseconds_of(decoder, element, "exclusiveaccessms");
        pause->threads = number_of(decoder, element, "threads");
        if (pause->stopping_ns >= NS_PER_MS) /* most pauses are spared the look-up */
            pause->last_thread = string_of(decoder, element, "lastthreadname");
    }
}

static void decode_gc(struct decoder *decoder, const struct element *element) {
    begin_collection(decoder,
                     value_is(element, "type", "global") ? COLLECTION_FULL : COLLECTION_PARTIAL);
    decoder->progress.in_collection = true;
    note_id(decoder, number_of(decoder, element, "totalid"));
}

static void decode_timesms(struct decoder *decoder, const struct element *element) {
    static const char *const phases[] = {PHASE_MARK, PHASE_SWEEP, PHASE_COMPACT, NULL};
    for (const char *const *phase = phases; *phase; phase++)
        pause_add_phase(&decoder->stanza.pause, *phase, milliseconds_of(decoder, element, *phase));
}

static void decode_class_unloading(struct decoder *decoder, const struct element *element) {
    pause_add_phase(&decoder->stanza.pause, PHASE_CLASS_UNLOADING,
                    milliseconds_of(decoder, element, "timetakenms"));
}

/* A `con` within a pause is a step in finishing a concurrent cycle, which its `stats` times. */
static void decode_step(struct decoder *decoder, const struct element *element) {
    decoder->progress.step = value_is(element, "event", "final card cleaning") ? PHASE_CARD_CLEANING
                             : value_is(element, "event", "remembered set scan")
                                 ? PHASE_REMEMBERED_SET
                             : value_is(element, "event", "complete marking") ? PHASE_MARK
                                                                              : NULL;
}

static void decode_stats(struct decoder *decoder, const struct element *element) {
    int64_t ns = milliseconds_of(decoder, element, "timetakenms");
    keep_latest(&ns, milliseconds_of(decoder, element, "durationms"));
    if (decoder->progress.step)
        pause_add_phase(&decoder->stanza.pause, decoder->progress.step, ns);
}

/* A `sys` gives no reason, but the compaction in one that was for a dump does. */
static void decode_classic_compaction(struct decoder *decoder, const struct element *element) {
    decode_compaction(decoder, element);
    if (decoder->stanza.counter == COUNTER_SYS && value_is(element, "reason", "rasdump"))
        decode_system_reason(decoder, element);
}

static void decode_nursery(struct decoder *decoder, const struct element *element) {
    struct progress *progress = &decoder->progress;
    progress->total = number_of(decoder, element, "totalbytes");
    progress->used = used_of(decoder, number_of(decoder, element, "freebytes"), progress->total);
}

/* `tenured` ends a heap reading, unless it is a scavenger's count of promoted objects. */
static void decode_tenured(struct decoder *decoder, const struct element *element) {
    struct progress *progress = &decoder->progress;
    struct pause *pause = &decoder->stanza.pause;
    int64_t total = number_of(decoder, element, "totalbytes");
    int64_t used = used_of(decoder, number_of(decoder, element, "freebytes"), total);
    if (total == UNKNOWN) {
        if (progress->collection == COLLECTION_PARTIAL) {
            add_known(&pause->promoted_objects, number_of(decoder, element, "objectcount"));
            add_known(&pause->promoted_bytes, number_of(decoder, element, "bytes"));
        }
        return;
    }
    add_known(&total, progress->total);
    if (used != UNKNOWN)
        add_known(&used, progress->used);
    progress->used = progress->total = UNKNOWN;

    if (!progress->seen_collection && pause->heap_before == UNKNOWN) {
        pause->used_before = used;
        pause->heap_before = total;
        return;
    }
    /* The last reading may include the request, which was no survivor. */
    if (progress->in_collection || pause->used_after == UNKNOWN)
        pause->used_after = used;
    pause->heap_after = total;
}

/* The balanced policy writes no `gc`, so only the heap readings tell what its pause did. Under
 * other policies, an `af` without one was met by growing the heap, and freed nothing. */
static void infer_collection(struct decoder *decoder) {
    struct stanza *stanza = &decoder->stanza;
    struct pause *pause = &stanza->pause;
    bool freed = pause->used_after != UNKNOWN && pause->used_after < pause->used_before;
    if (stanza->counter == COUNTER_INCREMENT) {
        pause_add_collection(pause, freed ? COLLECTION_PARTIAL : COLLECTION_SLICE);
        note_id(decoder, decoder->progress.id);
    } else if (stanza->counter == COUNTER_SYS) {
        pause_add_collection(pause, COLLECTION_FULL);
    } else if (freed) {
        pause_add_collection(pause, COLLECTION_FULL);
        pause->after_accuracy = ACCURACY_UPPER_BOUND; /* it includes the request */
    }
}

/* The dialect does not say that a request failed, but one that exceeds all free space did. */
static bool request_cannot_fit(const struct decoder *decoder) {
    const struct pause *pause = &decoder->stanza.pause;
    return decoder->stanza.counter == COUNTER_TENURED &&
           decoder->progress.collection == COLLECTION_FULL && pause->used_after != UNKNOWN &&
           pause->requested_bytes != UNKNOWN &&
           pause->requested_bytes > pause->heap_after - pause->used_after;
}

/* gctap, whose stanzas have an origin, says all of this in elements of its own. */
static const char *complete(struct decoder *decoder) {
    struct stanza *stanza = &decoder->stanza;
    if (stanza->kind != STANZA_PAUSE || stanza->pid != UNKNOWN)
        return NULL;
    if (!decoder->progress.seen_collection)
        infer_collection(decoder);
    if (decoder->progress.percolation)
        stanza->pause.reason = decoder->progress.percolation;
    stanza->request_failed |= request_cannot_fit(decoder);
    return NULL;
}

static const struct stanza_type stanzas[] = {
    {"verbosegc", STANZA_HEADER, .decode = decode_header, .if_tag_has = ""},
    {"initialized", STANZA_INITIALIZED, .decode = decode_initialized, .if_tag_has = ""},
    {"af", STANZA_PAUSE, .decode = decode_af},
    {"sys", STANZA_PAUSE, .decode = decode_sys},
    /* The other steps of a concurrent cycle are no pauses. */
    {"con", STANZA_PAUSE, .decode = decode_con, .if_tag_has = "\"collection\""},
    {"increment", STANZA_PAUSE, .decode = decode_increment},
    {0},
};

static const struct element_type elements[] = {
    {"attribute", decode_attribute},
    {"minimum", decode_minimum},
    {"time", decode_time},
    {"gc", decode_gc},
    {"timesms", decode_timesms},
    {"classunloading", decode_class_unloading},
    {"con", decode_step},
    {"stats", decode_stats},
    {"compaction", decode_classic_compaction},
    {"percolating_collect", decode_percolation},
    {"nursery", decode_nursery},
    {"tenured", decode_tenured},
    {"warning", decode_warning},
    {0},
};

const struct dialect classic_dialect = {stanzas, elements, &gctap_dialect, complete};
