#include "read/decode.h"

#include "common/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct vocabulary **row_slot(struct decoder *decoder, const char *name) {
    size_t hash = 0;
    for (const char *each = name; *each; each++)
        hash = hash * 31 + (unsigned char)*each;
    for (;; hash++) {
        const struct vocabulary **slot = &decoder->rows[hash % COUNT_OF(decoder->rows)];
        if (!*slot || strcmp((*slot)->name, name) == 0)
            return slot;
    }
}

static void on_element(void *context, const struct element *element) {
    struct decoder *decoder = context;
    if (element->depth <= 1)
        decoder->in_collection = false;
    const struct vocabulary *row = *row_slot(decoder, element->name);
    if (row)
        row->decode(decoder, element);
}

void decoder_init(struct decoder *decoder, struct log *log) {
    *decoder = (struct decoder){.xml = {.on_element = on_element, .context = decoder}, .log = log};
    const struct vocabulary *all[] = {classic_vocabulary, current_vocabulary, gctap_vocabulary};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        for (const struct vocabulary *row = all[i]; row->name; row++)
            *row_slot(decoder, row->name) = row;
}

static void forget_description(struct decoder *decoder) {
    if (decoder->stanza.description)
        heap_free(decoder->stanza.description);
}

void decoder_begin(struct decoder *decoder) {
    forget_description(decoder);
    decoder->stanza = (struct stanza){
        .pid = UNKNOWN,
        .heap = UNKNOWN,
        .uptime_ns = UNKNOWN,
        .cpu_ns = UNKNOWN,
        .gctap_ns = UNKNOWN,
        .unmapped_bytes = UNKNOWN,
        .pause = pause_unknown(),
        .interval_ns = UNKNOWN,
        .first_serial = UNKNOWN,
        .incident = incident_unknown(INCIDENT_WARNING),
    };
    decoder->stanza.pause.phases = decoder->phases;
    decoder->seen_collection = decoder->left_collector = false;
    decoder->id = decoder->used = decoder->total = UNKNOWN;
    decoder->reading = READING_NONE;
    decoder->stack_length = 0;
}

const char *decoder_end(struct decoder *decoder) {
    struct stanza *stanza = &decoder->stanza;
    if (decoder->stack_length > 0)
        stanza->pause.stack = stanza->incident.stack =
            log_intern(decoder->log, decoder->stack, decoder->stack_length - 1);
    bool has_origin = stanza->pid != UNKNOWN;
    if (has_origin && (stanza->heap == UNKNOWN || stanza->uptime_ns == UNKNOWN))
        return "its origin is incomplete";
    if (stanza->kind != STANZA_PAUSE)
        return NULL;
    if (stanza->pause.duration_ns == UNKNOWN)
        return "it has no duration";
    return has_origin || stanza_wall_ns(stanza) != UNKNOWN ? NULL : "its timestamp is not a date";
}

void decoder_free(struct decoder *decoder) {
    forget_description(decoder);
    xml_free(&decoder->xml);
    free(decoder->stack);
}

void begin_stanza(struct decoder *decoder, const struct element *element, enum stanza_kind kind) {
    struct stanza *stanza = &decoder->stanza;
    stanza->kind = kind;
    struct slice timestamp = attribute(element, "timestamp");
    if (timestamp.bytes && timestamp.length < sizeof stanza->timestamp)
        *(char *)mempcpy(stanza->timestamp, timestamp.bytes, timestamp.length) = '\0';
}

void begin_collection(struct decoder *decoder, enum collection kind) {
    decoder->collection = kind;
    decoder->seen_collection = true;
    pause_add_collection(&decoder->stanza.pause, kind);
}

void note_serial(struct decoder *decoder, int64_t serial) {
    if (decoder->stanza.first_serial == UNKNOWN)
        decoder->stanza.first_serial = serial;
    decoder->stanza.pause.serial = serial;
}

void decode_compaction(struct decoder *decoder, const struct element *element) {
    struct pause *pause = &decoder->stanza.pause;
    add_known(&pause->moved_objects, number_of(decoder, element, "movecount"));
    add_known(&pause->moved_bytes, number_of(decoder, element, "movebytes"));
}

int64_t used_of(struct decoder *decoder, int64_t free, int64_t total) {
    if (free == UNKNOWN || total == UNKNOWN)
        return UNKNOWN;
    if (free <= total)
        return total - free;
    xml_reject(&decoder->xml, "more bytes are free than there are");
    return UNKNOWN;
}
