/* The classic J9 dialect, and the header and `initialized`, which the current one shares. */
#include "read/decode.h"

static void decode_header(struct decoder *decoder, const struct element *element) {
    decoder->stanza.version = string_of(decoder, element, "version");
}

static void decode_initialized(struct decoder *decoder, const struct element *element) {
    if (decoder->stanza.description)
        return;
    begin_stanza(decoder, element, STANZA_INITIALIZED);
    decoder->stanza.description = heap_new();
    note_serial(decoder, number_of(decoder, element, "id"));
}

static void decode_attribute(struct decoder *decoder, const struct element *element) {
    struct heap *heap = decoder->stanza.description;
    if (heap && value_is(element, "name", "gcPolicy"))
        heap->policy = string_of(decoder, element, "value");
    else if (heap && value_is(element, "name", "maxHeapSize"))
        heap->max_bytes = any_size_of(element, "value");
    else if (heap && value_is(element, "name", "initialHeapSize"))
        heap->initial_bytes = any_size_of(element, "value");
}

static void begin_pause(struct decoder *decoder, const struct element *element, enum cause cause,
                        enum counter counter) {
    if (element->depth > 0)
        return;
    begin_stanza(decoder, element, STANZA_PAUSE);
    decoder->stanza.pause.cause = (uint8_t)cause;
    decoder->stanza.counter = counter;
    decoder->stanza.interval_ns = milliseconds_of(decoder, element, "intervalms");
    decoder->id = number_of(decoder, element, "id");
}

static void decode_af(struct decoder *decoder, const struct element *element) {
    if (value_is(element, "type", "nursery"))
        begin_pause(decoder, element, CAUSE_NURSERY, COUNTER_NURSERY);
    else
        begin_pause(decoder, element, CAUSE_ALLOCATION, COUNTER_TENURED);
}

static void decode_sys(struct decoder *decoder, const struct element *element) {
    begin_pause(decoder, element, CAUSE_EXPLICIT, COUNTER_SYS);
}

static void decode_con(struct decoder *decoder, const struct element *element) {
    begin_pause(decoder, element, CAUSE_CONCURRENT, COUNTER_CON);
}

static void decode_minimum(struct decoder *decoder, const struct element *element) {
    decoder->stanza.pause.requested_bytes = any_size_of(element, "requested_bytes");
}

static void decode_time(struct decoder *decoder, const struct element *element) {
    struct pause *pause = &decoder->stanza.pause;
    int64_t total = milliseconds_of(decoder, element, "totalms");
    if (decoder->in_collection && decoder->collection == COLLECTION_PARTIAL)
        pause_add_phase(pause, PHASE_SCAVENGE, total);
    else if (element->depth == 1 && total != UNKNOWN)
        pause->duration_ns = total;
    else if (element->depth == 1)
        pause->stopping_ns = milliseconds_of(decoder, element, "exclusiveaccessms");
}

static void decode_gc(struct decoder *decoder, const struct element *element) {
    begin_collection(decoder,
                     value_is(element, "type", "global") ? COLLECTION_FULL : COLLECTION_PARTIAL);
    decoder->in_collection = true;
    note_serial(decoder, number_of(decoder, element, "totalid"));
}

static void decode_timesms(struct decoder *decoder, const struct element *element) {
    static const char *const phases[] = {PHASE_MARK, PHASE_SWEEP, PHASE_COMPACT, NULL};
    for (const char *const *phase = phases; *phase; phase++)
        pause_add_phase(&decoder->stanza.pause, *phase, milliseconds_of(decoder, element, *phase));
}

static void decode_nursery(struct decoder *decoder, const struct element *element) {
    decoder->total = number_of(decoder, element, "totalbytes");
    decoder->used = used_of(decoder, number_of(decoder, element, "freebytes"), decoder->total);
}

/* `tenured` ends a heap reading, unless it is a scavenger's count of promoted objects. */
static void decode_tenured(struct decoder *decoder, const struct element *element) {
    int64_t total = number_of(decoder, element, "totalbytes");
    int64_t used = used_of(decoder, number_of(decoder, element, "freebytes"), total);
    if (total == UNKNOWN)
        return;
    add_known(&total, decoder->total);
    if (used != UNKNOWN)
        add_known(&used, decoder->used);
    decoder->used = decoder->total = UNKNOWN;

    struct pause *pause = &decoder->stanza.pause;
    if (!decoder->seen_collection && pause->heap_before == UNKNOWN) {
        pause->used_before = used;
        pause->heap_before = total;
        return;
    }
    /* The last reading may include the request, which was no survivor. */
    if (decoder->in_collection || pause->used_after == UNKNOWN)
        pause->used_after = used;
    pause->heap_after = total;
}

static void decode_warning(struct decoder *decoder, const struct element *element) {
    struct stanza *stanza = &decoder->stanza;
    stanza->pause.compaction_prevented |= value_has(element, "details", "compaction prevented");
    stanza->pause.excessive |= value_has(element, "details", "excessive gc activity");
    stanza->unsatisfied |= value_has(element, "details", "will fail on allocate");
}

const struct vocabulary classic_vocabulary[] = {
    {"verbosegc", decode_header},
    {"initialized", decode_initialized},
    {"attribute", decode_attribute},
    {"af", decode_af},
    {"sys", decode_sys},
    {"con", decode_con},
    {"minimum", decode_minimum},
    {"time", decode_time},
    {"gc", decode_gc},
    {"timesms", decode_timesms},
    {"compaction", decode_compaction},
    {"nursery", decode_nursery},
    {"tenured", decode_tenured},
    {"warning", decode_warning},
    {0},
};
