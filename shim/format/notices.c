/* The stanzas for what happens between pauses. */
#include "format/parts.h"

static const struct notice_form {
    const char *tag;
    const char *first, *second, *text; /* the attributes that take the notice's members */
    bool stack, usage;
} forms[] = {
    [NOTICE_RESIZED] = {"heap-resized", "oldsize", "newsize", "reason", false, false},
    [NOTICE_WARNING] = {"collector-warning", .text = "details", .stack = true},
    [NOTICE_OUT_OF_MEMORY] = {"out-of-memory", .first = "requested_bytes", .stack = true},
    [NOTICE_ABANDONED] = {"abandoned", .first = "us"},
    [NOTICE_SETTING_CHANGED] = {"setting-changed", .first = "value", .text = "name"},
    [NOTICE_LOST] = {"lost", .first = "stanzas"},
    [NOTICE_FINISHED] = {"finished", .usage = true},
};

static const struct notice_form *form_of(const struct record *record) {
    static const struct notice_form none;
    return record->kind == RECORD_NOTICE ? &forms[record->notice.kind] : &none;
}

bool format_wants_stack(const struct chain *chain) {
    for (size_t i = 0; i < chain->count; i++)
        if (form_of(&chain->records[i])->stack)
            return true;
    return false;
}

bool format_wants_usage(const struct chain *chain) {
    return chain->count > 0 && form_of(&chain->records[0])->usage;
}

static void format_notice(struct xml *xml, const struct entry *entry, const struct record *record) {
    const struct notice_form *form = form_of(record);
    xml_tag(xml, form->tag);
    format_timestamp(xml, record->ns);
    if (form->first)
        xml_number(xml, form->first, record->notice.first);
    if (form->second)
        xml_number(xml, form->second, record->notice.second);
    if (form->text)
        xml_text(xml, form->text, record->notice.text, TEXT_BYTES_MAX);
    xml_children(xml);
    format_origin(xml, entry->heap, record->ns);
    if (form->usage)
        format_usage(xml, entry);
    if (form->stack)
        format_stack(xml, entry->stack);
    xml_close(xml);
}

void format_lost(struct xml *xml, const struct entry *entry, uint64_t stanzas) {
    struct record record = {
        .kind = RECORD_NOTICE,
        .ns = entry->chain->count > 0 ? entry->chain->records[0].ns : clock_ns(),
        .notice = {.kind = NOTICE_LOST, .first = stanzas},
    };
    format_notice(xml, entry, &record);
}

void format_entry(struct xml *xml, const struct entry *entry) {
    if (chain_in_pause(entry->chain))
        format_pause(xml, entry);
    for (size_t i = 0; i < entry->chain->count; i++)
        if (entry->chain->records[i].kind == RECORD_NOTICE)
            format_notice(xml, entry, &entry->chain->records[i]);
}
