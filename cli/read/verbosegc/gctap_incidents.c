/* gctap's stanzas of what happens between pauses. */
#include "read/verbosegc/gctap_parts.h"

#include "read/libgc_stats/lines.h"

static struct incident *begin_incident(struct decoder *decoder, const struct element *element,
                                       enum incident_kind kind) {
    struct incident *incident = &decoder->stanza.incident;
    *incident = incident_unknown(kind);
    incident->code = (enum incident_code)index_of(attribute(element, "code"), incident_code_names,
                                                  CODE_COUNT, CODE_NONE);
    keep_highest(&incident->count, number_of(decoder, element, "count"));
    return incident;
}

void decode_resize(struct decoder *decoder, const struct element *element) {
    struct incident *incident = begin_incident(decoder, element, INCIDENT_RESIZE);
    incident->bytes = number_of(decoder, element, "newsize");
    incident->old_bytes = number_of(decoder, element, "oldsize");
    incident->details = string_of(decoder, element, "reason");
}

void decode_collector_warning(struct decoder *decoder, const struct element *element) {
    struct incident *incident = begin_incident(decoder, element, INCIDENT_WARNING);
    incident->details = string_of(decoder, element, "details");
    /* Format 1 has no codes, and its only warnings are libgc's. */
    if (incident->details && !attribute(element, "code").bytes)
        incident->code = libgc_warning_code(incident->details);
}

void decode_out_of_memory(struct decoder *decoder, const struct element *element) {
    begin_incident(decoder, element, INCIDENT_OUT_OF_MEMORY)->bytes =
        any_size_of(element, "requested_bytes");
}

void decode_abandoned(struct decoder *decoder, const struct element *element) {
    struct incident *incident = begin_incident(decoder, element, INCIDENT_ABANDONED);
    incident->duration_ns = microseconds_of(decoder, element, "us");
    keep_latest(&incident->duration_ns, nanoseconds_of(decoder, element, "ns"));
}

void decode_disabled(struct decoder *decoder, const struct element *element) {
    begin_incident(decoder, element, INCIDENT_DISABLED)->bytes =
        number_of(decoder, element, "allocatedbytes");
}

void decode_lost(struct decoder *decoder, const struct element *element) {
    keep_latest(&begin_incident(decoder, element, INCIDENT_LOST)->count,
                number_of(decoder, element, "stanzas"));
}
