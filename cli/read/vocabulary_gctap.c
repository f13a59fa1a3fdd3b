/* What gctap adds to the classic dialect; see docs/log-format.md. */
#include "read/decode.h"

#include "collectors/collector.h"
#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

static void decode_origin(struct decoder *decoder, const struct element *element) {
    decoder->stanza.pid = number_of(decoder, element, "pid");
    decoder->stanza.heap = number_of(decoder, element, "heap");
    decoder->stanza.uptime_ns = microseconds_of(decoder, element, "uptimeus");
}

static void decode_allocated(struct decoder *decoder, const struct element *element) {
    decoder->stanza.pause.allocated_bytes = number_of(decoder, element, "bytes");
}

static void decode_stopped(struct decoder *decoder, const struct element *element) {
    decoder->stanza.pause.stopped_ns = microseconds_of(decoder, element, "us");
}

static void decode_unmapped(struct decoder *decoder, const struct element *element) {
    decoder->stanza.unmapped_bytes = number_of(decoder, element, "bytes");
}

static uint8_t accuracy_of(const struct element *element, const char *name) {
    if (!attribute(element, name).bytes)
        return ACCURACY_EXACT;
    return value_is(element, name, "upper-bound") ? ACCURACY_UPPER_BOUND : ACCURACY_ESTIMATE;
}

static void decode_accuracy(struct decoder *decoder, const struct element *element) {
    decoder->stanza.pause.before_accuracy = accuracy_of(element, "before");
    decoder->stanza.pause.after_accuracy = accuracy_of(element, "after");
    decoder->stanza.pause.requested_accuracy = accuracy_of(element, "requested");
}

static void decode_call(struct decoder *decoder, const struct element *element) {
    struct pause *pause = &decoder->stanza.pause;
    pause->cause = CAUSE_CALL;
    pause->reason = string_of(decoder, element, "name");
    pause->resident_before = number_of(decoder, element, "residentbefore");
    pause->resident_bytes = number_of(decoder, element, "residentafter");
    /* With no collections, this heap's only counter is that of `sys`. */
    note_serial(decoder, decoder->id);
}

static void decode_usage(struct decoder *decoder, const struct element *element) {
    struct stanza *stanza = &decoder->stanza;
    if (stanza->pause.resident_bytes == UNKNOWN)
        stanza->pause.resident_bytes = number_of(decoder, element, "residentbytes");
    stanza->cpu_ns = microseconds_of(decoder, element, "userus");
    add_known(&stanza->cpu_ns, microseconds_of(decoder, element, "systemus"));
    stanza->gctap_ns = microseconds_of(decoder, element, "gctapus");
}

static void add_to_stack(struct decoder *decoder, struct slice text, char terminator) {
    decoder->stack = checked(realloc(decoder->stack, decoder->stack_length + text.length + 1));
    for (size_t i = 0; i < text.length; i++)
        decoder->stack[decoder->stack_length++] =
            (char)(text.bytes[i] == FRAME_SEPARATOR ? ' ' : text.bytes[i]);
    decoder->stack[decoder->stack_length++] = terminator;
}

static struct slice file_name(struct slice path) {
    const char *slash = path.bytes ? memrchr(path.bytes, '/', path.length) : NULL;
    if (slash)
        path = (struct slice){slash + 1, (size_t)(path.bytes + path.length - slash - 1)};
    return path.length > 0 ? path : (struct slice){"?", 1};
}

/* A stack begins where the program called the collector: deeper frames would crowd out its own. */
static void decode_frame(struct decoder *decoder, const struct element *element) {
    struct slice symbol = attribute(element, "symbol"),
                 object = file_name(attribute(element, "object"));
    decoder->left_collector |= !is_collector_library(object.bytes, object.length);
    if (!decoder->left_collector)
        decoder->stack_length = 0;
    if (symbol.length == 0)
        add_to_stack(decoder, object, '+');
    add_to_stack(decoder, symbol.length > 0 ? symbol : attribute(element, "offset"),
                 FRAME_SEPARATOR);
}

static void decode_process(struct decoder *decoder, const struct element *element) {
    struct heap *heap = decoder->stanza.description;
    if (!heap)
        return;
    heap->program = string_of(decoder, element, "program");
    heap->parent_pid = number_of(decoder, element, "parent");
    heap->epoch_us = number_of(decoder, element, "epochus");
}

static void decode_collector(struct decoder *decoder, const struct element *element) {
    struct heap *heap = decoder->stanza.description;
    if (!heap)
        return;
    heap->collector = string_of(decoder, element, "name");
    heap->version = string_of(decoder, element, "version");
}

static void decode_setting(struct decoder *decoder, const struct element *element) {
    struct heap *heap = decoder->stanza.description;
    struct setting setting = {string_of(decoder, element, "name"),
                              string_of(decoder, element, "value")};
    if (heap && setting.name && setting.value)
        APPEND(heap->settings, heap->setting_count, setting);
}

static void decode_setting_changed(struct decoder *decoder, const struct element *element) {
    if (element->depth > 0)
        return;
    begin_stanza(decoder, element, STANZA_SETTING);
    decoder->stanza.setting =
        (struct setting){string_of(decoder, element, "name"), string_of(decoder, element, "value")};
}

static void decode_incident(struct decoder *decoder, const struct element *element) {
    struct incident *incident = &decoder->stanza.incident;
    if (element->depth > 0)
        return;
    begin_stanza(decoder, element, STANZA_INCIDENT);
    incident->kind = 0;
    while (strcmp(incident_names[incident->kind], element->name) != 0)
        incident->kind++;
    bool resize = incident->kind == INCIDENT_RESIZE;
    incident->bytes =
        resize ? number_of(decoder, element, "newsize") : any_size_of(element, "requested_bytes");
    incident->old_bytes = number_of(decoder, element, "oldsize");
    incident->duration_ns = microseconds_of(decoder, element, "us");
    keep_latest(&incident->count, number_of(decoder, element, "stanzas"));
    incident->details = string_of(decoder, element, resize ? "reason" : "details");
    if (value_has(element, "details", "very large block"))
        incident->code = CODE_LARGE_BLOCK;
    else if (value_has(element, "details", "Returning NULL"))
        incident->code = CODE_OUT_OF_MEMORY;
}

static void decode_finished(struct decoder *decoder, const struct element *element) {
    if (element->depth == 0)
        begin_stanza(decoder, element, STANZA_FINISHED);
}

const struct vocabulary gctap_vocabulary[] = {
    {"origin", decode_origin},
    {"allocated", decode_allocated},
    {"stopped", decode_stopped},
    {"unmapped", decode_unmapped},
    {"accuracy", decode_accuracy},
    {"call", decode_call},
    {"usage", decode_usage},
    {"frame", decode_frame},
    {"process", decode_process},
    {"collector", decode_collector},
    {"setting", decode_setting},
    {"setting-changed", decode_setting_changed},
    {"heap-resized", decode_incident},
    {"collector-warning", decode_incident},
    {"out-of-memory", decode_incident},
    {"abandoned", decode_incident},
    {"lost", decode_incident},
    {"finished", decode_finished},
    {0},
};
