/* The stanza of a pause: J9's classic elements, and then what those cannot say. */
#include "format/elements.h"

static void collection_kinds(struct xml *xml, const struct pause *pause) {
    if (pause->collection_count == 0)
        return;
    xml->at = xml_attribute(xml, "collections");
    for (size_t i = 0; i < pause->collection_count; i++) {
        if (i > 0)
            xml_raw(xml, " ");
        xml_raw(xml, format_kind_name(pause->collections[i].outcome.kind));
    }
    xml_raw(xml, "\"");
    xml_number(xml, "generation",
               pause->collections[pause->collection_count - 1].outcome.generation);
}

static bool has_phases(const struct pause *pause) {
    return memcmp(pause->phases.ran, (bool[PHASE_COUNT]){0}, sizeof pause->phases.ran) != 0;
}

static void pause_element(struct xml *xml, const struct origin *origin, const struct pause *pause) {
    xml_tag(xml, "pause");
    format_trigger(xml, &pause->trigger);
    collection_kinds(xml, pause);
    xml_number(xml, "startns", uptime_ns(origin, pause->start_ns));
    xml_number(xml, "ns", duration_of(pause_duration_ns(pause)));
    xml_number(xml, "stoppingns", pause->stop.stopping_ns);
    xml_number(xml, "stoppedns", pause->stop.stopped_ns);
    if (!has_phases(pause)) {
        xml_empty(xml);
        return;
    }
    xml_children(xml);
    format_phases(xml, &pause->phases);
    xml_close(xml);
}

/* A classic reading must have the heap's size. */
static void unsized_bytes(struct xml *xml, const struct pause *pause) {
    figure before = pause->before.unsized_bytes, after = pause->after.unsized_bytes;
    if (pause->after.main.total != UNKNOWN || (before == UNKNOWN && after == UNKNOWN))
        return;
    xml_tag(xml, "bytes");
    xml_number(xml, "usedbefore", before);
    xml_number(xml, "usedafter", after);
    xml_empty(xml);
}

static void call_element(struct xml *xml, const char *function, const struct call *call) {
    xml_tag(xml, "call");
    xml_text(xml, "name", function);
    xml_text(xml, "result", call->result.text);
    xml_number(xml, "residentbefore", call->resident_before);
    xml_number(xml, "residentafter", call->resident_after);
    if (call->argument_count == 0) {
        xml_empty(xml);
        return;
    }
    xml_children(xml);
    for (size_t i = 0; i < call->argument_count; i++) {
        xml_tag(xml, "argument");
        xml_text(xml, "type", call->arguments[i].type);
        xml_text(xml, "value", call->arguments[i].text);
        xml_empty(xml);
    }
    xml_close(xml);
}

void format_pause(struct xml *xml, const struct entry *entry) {
    const struct pause *pause = entry->records.pause;
    format_classic_pause(xml, entry);
    format_origin(xml, entry->origin, pause->start_ns);
    pause_element(xml, entry->origin, pause);
    format_totals(xml, pause->totals, pause->concurrent_ns);
    format_objects(xml, pause->totals, pause->before.objects, pause->after.objects, UNKNOWN);
    unsized_bytes(xml, pause);
    if (pause->stop.stopped_ns != UNKNOWN)
        format_lone_number(xml, "stopped", "us", pause->stop.stopped_ns / 1000);
    format_lone_number(xml, "unmapped", "bytes", pause->unmapped_bytes);
    format_lone_number(xml, "occupied", "bytes", pause->occupied_bytes);
    format_accuracy(xml, pause->before.accuracy, pause->after.accuracy,
                    pause->trigger.requested_accuracy);
    if (pause->call)
        call_element(xml, pause->trigger.reason, pause->call);
    format_usage(xml, entry);
    if (entry->stack_in_pause)
        format_stack(xml, entry->stack);
    xml_close(xml);
}
