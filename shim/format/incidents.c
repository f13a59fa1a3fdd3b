/* The stanzas of incidents. */
#include "format/elements.h"

static void resized(struct xml *xml, const struct incident *incident) {
    xml_number(xml, "oldsize", incident->resize.old_bytes);
    xml_number(xml, "newsize", incident->resize.new_bytes);
    xml_text(xml, "reason", format_resize_reason(incident->resize.motive));
}

static void warning(struct xml *xml, const struct incident *incident) {
    xml_text(xml, "details", incident->text);
}

static void out_of_memory(struct xml *xml, const struct incident *incident) {
    xml_number(xml, "requested_bytes", incident->requested_bytes);
}

static void abandoned(struct xml *xml, const struct incident *incident) {
    xml_microseconds(xml, "us", incident->abandoned_after_ns);
    xml_number(xml, "ns", incident->abandoned_after_ns);
}

static void disabled(struct xml *xml, const struct incident *incident) {
    xml_number(xml, "allocatedbytes", incident->uncollected_bytes);
}

static void setting_changed(struct xml *xml, const struct incident *incident) {
    xml_number(xml, "value", incident->setting_value);
    xml_text(xml, "name", incident->text);
}

static void lost(struct xml *xml, const struct incident *incident) {
    xml_number(xml, "stanzas", incident->lost_stanzas);
}

static void finished(struct xml *xml, const struct incident *incident) {
    xml_number(xml, "unfinished", incident->was_collecting ? 1 : UNKNOWN);
    xml_number(xml, "peakresidentbytes", incident->peak_resident_bytes);
}

static const struct {
    const char *tag;
    void (*attributes)(struct xml *xml, const struct incident *incident);
    bool shows_stack;
} forms[INCIDENT_KIND_COUNT] = {
    [INCIDENT_RESIZED] = {"heap-resized", resized, false},
    [INCIDENT_WARNING] = {"collector-warning", warning, true},
    [INCIDENT_OUT_OF_MEMORY] = {"out-of-memory", out_of_memory, true},
    [INCIDENT_ABANDONED] = {"abandoned", abandoned, false},
    [INCIDENT_DISABLED] = {"collection-disabled", disabled, false},
    [INCIDENT_SETTING_CHANGED] = {"setting-changed", setting_changed, false},
    [INCIDENT_LOST] = {"lost", lost, false},
    [INCIDENT_FINISHED] = {"finished", finished, false},
};

static const char *const codes[CODE_COUNT] = {
    [CODE_LARGE_BLOCK] = "large-block",     [CODE_FINALIZATION_CYCLE] = "finalization-cycle",
    [CODE_GROWTH_FAILED] = "growth-failed", [CODE_OUT_OF_MEMORY] = "out-of-memory",
    [CODE_START_UP] = "start-up",
};

bool format_wants_stack(const struct records *records) {
    for (size_t i = 0; i < records->incident_count; i++)
        if (forms[records->incidents[i].kind].shows_stack)
            return true;
    return false;
}

/* The incidents of an entry share one stack. Only the first few show it, so that many deep stacks
 * cannot make the entry too long to write. */
static bool shows_stack(const struct entry *entry, const struct incident *incident) {
    enum { STACKS_MAX = 2 };
    if (!forms[incident->kind].shows_stack)
        return false;
    size_t earlier = 0;
    for (const struct incident *each = entry->records.incidents; each < incident; each++)
        earlier += forms[each->kind].shows_stack;
    return earlier < STACKS_MAX;
}

void format_incident(struct xml *xml, const struct entry *entry, const struct incident *incident) {
    xml_tag(xml, forms[incident->kind].tag);
    format_timestamp(xml, incident->ns);
    forms[incident->kind].attributes(xml, incident);
    xml_text(xml, "code", codes[incident->code]);
    xml_number(xml, "count", incident->count > 1 ? incident->count : UNKNOWN);
    xml_children(xml);
    format_origin(xml, entry->origin, incident->ns);
    if (incident->kind == INCIDENT_FINISHED) {
        format_lone_number(xml, "concurrent", "ns", incident->concurrent_ns);
        format_usage(xml, entry);
    }
    if (incident->kind == INCIDENT_LOST)
        format_lifetime(xml, &entry->origin->lifetime);
    if (shows_stack(entry, incident))
        format_stack(xml, entry->stack);
    xml_close(xml);
}

void format_lost(struct xml *xml, const struct entry *entry, uint64_t stanzas) {
    struct incident incident = incident_of(INCIDENT_LOST, CODE_NONE, NULL);
    incident.ns = records_start_ns(&entry->records, incident.ns);
    incident.lost_stanzas = stanzas;
    format_incident(xml, entry, &incident);
}
