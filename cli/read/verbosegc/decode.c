#include "read/verbosegc/decode.h"

#include <stdlib.h>
#include <string.h>

static void on_element(void *context, const struct element *element) {
    struct decoder *decoder = context;
    const struct stanza_type *type = decoder->type;
    if (decoder->progress.began || strcmp(element->name, type->name) != 0) {
        decoder->progress.in_collection &= element->depth > 1;
        decoder->progress.in_concurrent_work &= element->depth > 0;
        dialect_decode(type->dialect, decoder, element);
        return;
    }
    decoder->progress.began = true;
    decoder->stanza.date_ns = date_of(decoder, element);
    if (type->decode)
        type->decode(decoder, element);
}

void decoder_init(struct decoder *decoder, struct log *log) {
    *decoder = (struct decoder){
        .xml = {.on_element = on_element, .context = decoder}, .log = log, .hour_ns = UNKNOWN};
}

static void forget_stanza(struct decoder *decoder) {
    if (decoder->stanza.description)
        heap_free(decoder->stanza.description);
    free(decoder->stanza.sums);
    free(decoder->bins);
    table_free_rows(&decoder->stanza.table);
    table_decoder_clear(&decoder->tables);
    decoder->bins = NULL;
    decoder->bin_count = 0;
}

void decoder_begin(struct decoder *decoder, const struct stanza_type *type) {
    forget_stanza(decoder);
    decoder->type = type;
    decoder->progress = (struct progress){.id = UNKNOWN, .used = UNKNOWN, .total = UNKNOWN};
    struct stanza *stanza = &decoder->stanza;
    *stanza = (struct stanza){
        .kind = type->kind,
        .ids = NO_IDS,
        .pause = pause_unknown(),
        .aside = NOTHING_ASIDE,
        .free = {UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN},
    };
    stanza->pid = stanza->heap = stanza->uptime_ns = stanza->date_ns = UNKNOWN;
    stanza->cpu_ns = stanza->gctap_ns = stanza->unmapped_bytes = stanza->interval_ns = UNKNOWN;
    stanza->pause.phases = decoder->phases;
}

const char *decoder_end(struct decoder *decoder) {
    const struct stanza *stanza = &decoder->stanza;
    const struct dialect *dialect = decoder->type->dialect;
    const char *lack = dialect->complete(decoder);
    if (!lack && dialect->extension)
        lack = dialect->extension->complete(decoder);
    if (lack || (stanza->kind != STANZA_PAUSE && stanza->kind != STANZA_HEARTBEAT))
        return lack;
    if (stanza->pause.duration_ns == UNKNOWN)
        return "it has no duration";
    return stanza->pid != UNKNOWN || stanza->date_ns != UNKNOWN ? NULL
                                                                : "its timestamp is not a date";
}

void decoder_free(struct decoder *decoder) {
    forget_stanza(decoder);
    xml_free(&decoder->xml);
    table_decoder_free(&decoder->tables);
}

void note_id(struct decoder *decoder, int64_t id) {
    struct ids *ids = &decoder->stanza.ids;
    if (ids->first == UNKNOWN)
        ids->first = id;
    ids->last = id;
}

void begin_collection(struct decoder *decoder, enum collection kind) {
    decoder->progress.collection = kind;
    decoder->progress.seen_collection = true;
    if (kind != COLLECTION_NONE)
        pause_add_collection(&decoder->stanza.pause, kind);
}

int64_t used_of(struct decoder *decoder, int64_t free, int64_t total) {
    if (free == UNKNOWN || total == UNKNOWN)
        return UNKNOWN;
    if (free <= total)
        return total - free;
    xml_reject(&decoder->xml, "more bytes are free than there are");
    return UNKNOWN;
}
