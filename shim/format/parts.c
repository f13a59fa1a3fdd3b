#include "format/parts.h"

#include "host/calendar.h"
#include "host/process.h"

#include <stdio.h>

void format_timestamp(struct xml *xml, uint64_t ns) {
    static char text[32];
    static int64_t text_second;
    int64_t second = (int64_t)(clock_epoch_ns(ns) / NS_PER_SECOND);
    if (second != text_second || !text[0]) {
        struct date date = calendar_date(second + zone_offset(&process->zone, second));
        snprintf(text, sizeof text, "%s %02d %02d:%02d:%02d %d", calendar_month_name(date.month),
                 date.day, date.hour, date.minute, date.second, date.year);
        text_second = second;
    }
    xml_word(xml, "timestamp", text);
}

void format_origin(struct xml *xml, const struct heap *heap, uint64_t ns) {
    xml_tag(xml, "origin");
    xml_number(xml, "pid", (figure)process->pid);
    xml_number(xml, "heap", heap->number);
    xml_microseconds(xml, "uptimeus", ns > heap->start_ns ? ns - heap->start_ns : 0);
    xml_empty(xml);
}

void format_usage(struct xml *xml, const struct entry *entry) {
    if (!entry->sampled)
        return;
    xml_tag(xml, "usage");
    xml_number(xml, "residentbytes", entry->usage.resident_bytes);
    xml_number(xml, "userus", entry->usage.user_us);
    xml_number(xml, "systemus", entry->usage.system_us);
    xml_microseconds(xml, "gctapus", entry->heap->own_ns);
    xml_empty(xml);
}

void format_stack(struct xml *xml, const struct stack *stack) {
    if (stack->count == 0)
        return;
    xml_tag(xml, "stack");
    xml_children(xml);
    for (size_t i = 0; i < stack->count; i++) {
        xml_tag(xml, "frame");
        xml_text(xml, "object", stack->frames[i].object, TEXT_BYTES_MAX);
        xml_hex(xml, "offset", stack->frames[i].offset);
        xml_text(xml, "symbol", stack->frames[i].symbol, TEXT_BYTES_MAX);
        xml_empty(xml);
    }
    xml_close(xml);
}
