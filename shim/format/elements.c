#include "format/elements.h"

#include "host/calendar.h"
#include "host/process.h"

#include <stdio.h>

void format_timestamp(struct xml *xml, uint64_t ns) {
    static char markup[XML_MARKUP_MAX / 2];
    static int64_t markup_second;
    int64_t second = (int64_t)(clock_epoch_ns(ns) / NS_PER_SECOND);
    if (second != markup_second || !markup[0]) {
        struct date date = calendar_date(second + zone_offset(&process->zone, second));
        snprintf(markup, sizeof markup, " timestamp=\"%s %02d %02d:%02d:%02d %d\"",
                 calendar_month_name(date.month), date.day, date.hour, date.minute, date.second,
                 date.year);
        markup_second = second;
    }
    xml_raw(xml, markup);
}

void format_trigger(struct xml *xml, const struct trigger *trigger) {
    static const char *const causes[] = {
        [CAUSE_ALLOCATION] = "allocation", [CAUSE_NURSERY] = "nursery",
        [CAUSE_EXPLICIT] = "explicit",     [CAUSE_FINALIZERS] = "finalizers",
        [CAUSE_RUNTIME] = "runtime",       [CAUSE_CALL] = "call",
    };
    xml_word(xml, "cause", causes[trigger->cause]);
    xml_text(xml, "reason", trigger->reason);
}

const char *format_kind_name(enum collection_kind kind) {
    static const char *const kinds[] = {
        [COLLECTION_FULL] = "full", [COLLECTION_PARTIAL] = "partial", [COLLECTION_SLICE] = "slice"};
    return kinds[kind];
}

void format_origin(struct xml *xml, const struct origin *origin, uint64_t ns) {
    xml_tag(xml, "origin");
    xml_number(xml, "pid", (figure)process->pid);
    xml_number(xml, "heap", origin->number);
    xml_microseconds(xml, "uptimeus", uptime_ns(origin, ns));
    xml_empty(xml);
}

void format_phases(struct xml *xml, const struct phase_times *phases) {
#define PHASE_NAME(constant, name) name,
    static const char *const names[] = {PHASES(PHASE_NAME)};
    for (size_t phase = 0; phase < PHASE_COUNT; phase++) {
        if (!phases->ran[phase])
            continue;
        xml_tag(xml, "phase");
        xml_word(xml, "name", names[phase]);
        xml_number(xml, "ns", duration_of(phases->ns[phase]));
        xml_empty(xml);
    }
}

XML_INLINE void format_count(struct xml *xml, const char *tag, struct count count) {
    if (count.bytes == UNKNOWN && count.objects == UNKNOWN)
        return;
    xml_tag(xml, tag);
    xml_number(xml, "bytes", count.bytes);
    xml_number(xml, "objects", count.objects);
    xml_empty(xml);
}

void format_totals(struct xml *xml, const struct count *totals, figure concurrent_ns) {
    format_count(xml, "allocated", totals[TOTAL_ALLOCATED]);
    format_count(xml, "promoted", totals[TOTAL_PROMOTED]);
    format_lone_number(xml, "concurrent", "ns", concurrent_ns);
}

void format_objects(struct xml *xml, const struct count *totals, figure before, figure after,
                    figure peak) {
    figure freed = totals[TOTAL_FREED].objects, uncollectable = totals[TOTAL_UNCOLLECTABLE].objects;
    if (before == UNKNOWN && after == UNKNOWN && peak == UNKNOWN && freed == UNKNOWN &&
        uncollectable == UNKNOWN)
        return;
    xml_tag(xml, "objects");
    xml_number(xml, "before", before);
    xml_number(xml, "after", after);
    xml_number(xml, "freed", freed);
    xml_number(xml, "uncollectable", uncollectable);
    xml_number(xml, "peak", peak);
    xml_empty(xml);
}

void format_accuracy(struct xml *xml, enum accuracy before, enum accuracy after,
                     enum accuracy requested) {
    static const char *const words[] = {[ESTIMATE] = "estimate", [UPPER_BOUND] = "upper-bound"};
    if (before == EXACT && after == EXACT && requested == EXACT)
        return;
    xml_tag(xml, "accuracy");
    xml_word(xml, "before", words[before]);
    xml_word(xml, "after", words[after]);
    xml_word(xml, "requested", words[requested]);
    xml_empty(xml);
}

void format_usage(struct xml *xml, const struct entry *entry) {
    if (!entry->usage)
        return;
    xml_tag(xml, "usage");
    xml_number(xml, "residentbytes", entry->usage->resident_bytes);
    xml_number(xml, "virtualbytes", entry->usage->virtual_bytes);
    xml_number(xml, "databytes", entry->usage->data_bytes);
    xml_number(xml, "userus", entry->usage->user_us);
    xml_number(xml, "systemus", entry->usage->system_us);
    xml_microseconds(xml, "gctapus", entry->origin->own_ns);
    xml_empty(xml);
}

void format_build(struct xml *xml, const struct binary *binary) {
    if (!binary)
        return;
    xml_text(xml, "buildid", binary->build_id);
    xml_number(xml, "size", binary->file_bytes);
    xml_number(xml, "mtimens", binary->modified_ns);
}

void format_stack(struct xml *xml, const struct stack *stack) {
    if (stack->count == 0)
        return;
    xml_tag(xml, "stack");
    xml_children(xml);
    for (size_t i = 0; i < stack->count; i++) {
        const struct frame *frame = &stack->frames[i];
        xml_tag(xml, "frame");
        xml_text(xml, "object", frame->binary ? frame->binary->path : frame->object);
        xml_hex(xml, "offset", frame->object ? frame->offset : UNKNOWN);
        xml_text(xml, "symbol", frame->symbol);
        format_build(xml, frame->binary);
        xml_text(xml, "file", frame->file);
        xml_number(xml, "line", frame->line > 0 ? frame->line : UNKNOWN);
        xml_empty(xml);
    }
    xml_close(xml);
}

void format_entry(struct xml *xml, const struct entry *entry) {
    const struct records *records = &entry->records;
    if (records->pause)
        format_pause(xml, entry);
    if (records->sums)
        format_sums(xml, entry);
    if (records->table)
        format_table(xml, entry);
    for (size_t i = 0; i < records->incident_count; i++)
        format_incident(xml, entry, &records->incidents[i]);
}
