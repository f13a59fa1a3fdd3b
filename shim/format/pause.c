/* The `af` and `sys` stanzas. A start record opens a tag, and its end record closes it. */
#include "format/parts.h"

static figure duration(int64_t ns) {
    return ns < 0 ? 0 : (figure)ns;
}

static void warning(struct xml *xml, const char *details) {
    xml_tag(xml, "warning");
    xml_word(xml, "details", details);
    xml_empty(xml);
}

static void total_time(struct xml *xml, int64_t ns) {
    if (ns < 0)
        warning(xml, "clock error detected in time totalms");
    xml_tag(xml, "time");
    xml_milliseconds(xml, "totalms", duration(ns));
    xml_empty(xml);
}

XML_INLINE void lone_number(struct xml *xml, const char *tag, const char *name, figure number) {
    if (number == UNKNOWN)
        return;
    xml_tag(xml, tag);
    xml_number(xml, name, number);
    xml_empty(xml);
}

static void area_figures(struct xml *xml, struct area area) {
    xml_number(xml, "freebytes", area.free);
    xml_number(xml, "totalbytes", area.total);
    int shift = area.free > UINT64_MAX / 100 ? 7 : 0;
    figure total = area.total >> shift;
    xml_number(xml, "percent", total == 0 ? 0 : (area.free >> shift) * 100 / total);
}

XML_INLINE void area(struct xml *xml, const char *tag, struct area figures) {
    xml_tag(xml, tag);
    area_figures(xml, figures);
    xml_empty(xml);
}

static void buffer_statistics(struct xml *xml, const struct pause_start *start) {
    xml_tag(xml, "tlh");
    xml_number(xml, "alloccount", start->buffers.objects);
    xml_number(xml, "allocbytes", start->buffers.bytes);
    xml_number(xml, "requestedbytes", start->buffer_bytes_used);
    xml_empty(xml);
    xml_tag(xml, "nontlh");
    xml_number(xml, "alloccount", start->outside_buffers.objects);
    xml_number(xml, "allocbytes", start->outside_buffers.bytes);
    xml_empty(xml);
}

/* `start` is given for the first reading of a pause. */
static void reading(struct xml *xml, const struct reading *heap, const struct pause_start *start) {
    if (heap->nursery.total != UNKNOWN)
        area(xml, "nursery", heap->nursery);
    if (heap->tenured.total == UNKNOWN)
        return;
    if (heap->large.total == UNKNOWN) {
        area(xml, "tenured", heap->tenured);
        return;
    }
    xml_tag(xml, "tenured");
    area_figures(xml, heap->tenured);
    xml_raw(xml, " ");
    xml_children(xml);
    struct area small = {heap->tenured.free - heap->large.free,
                         heap->tenured.total - heap->large.total};
    area(xml, "soa", small);
    area(xml, "loa", heap->large);
    if (start && start->buffers.objects != UNKNOWN)
        buffer_statistics(xml, start);
    xml_close(xml);
}

static void stop_time(struct xml *xml, const struct pause_start *start) {
    if (start->stop_ns == UNKNOWN)
        return;
    xml_tag(xml, "time");
    xml_milliseconds(xml, "exclusiveaccessms", start->stop_ns);
    xml_milliseconds(xml, "meanexclusiveaccessms", start->mean_idle_ns);
    xml_number(xml, "threads", start->stopped_threads);
    if (start->last_thread_id != UNKNOWN) {
        char *at = xml_attribute(xml, "lastthreadtid");
        xml->at = xml_put(xml_put_hex(at, start->last_thread_id, 16, "ABCDEF"), "\"");
    }
    xml_text(xml, "lastthreadname", start->last_thread_name, TEXT_BYTES_MAX);
    xml_empty(xml);
}

static void open_pause(struct xml *xml, const struct record *record) {
    const struct pause_start *start = &record->pause_start;
    enum series series = start->opening.series;
    if (series == SERIES_EXPLICIT) {
        xml_tag(xml, "sys");
    } else {
        xml_tag(xml, "af");
        xml_word(xml, "type", series == SERIES_NURSERY_FAILURE ? "nursery" : "tenured");
    }
    xml_number(xml, "id", start->opening.id);
    format_timestamp(xml, record->ns);
    xml_milliseconds(xml, "intervalms", start->opening.interval_ns);
    xml_children(xml);
    if (series != SERIES_EXPLICIT)
        lone_number(xml, "minimum", "requested_bytes", start->requested_bytes);
    stop_time(xml, start);
    reading(xml, &start->heap, start);
}

static void open_collection(struct xml *xml, const struct opening *opening) {
    xml_tag(xml, "gc");
    xml_word(xml, "type", opening->series == SERIES_SCAVENGE ? "scavenger" : "global");
    xml_number(xml, "id", opening->id);
    xml_number(xml, "totalid", opening->total_id);
    xml_milliseconds(xml, "intervalms", opening->interval_ns);
    xml_children(xml);
}

static void phase_times(struct xml *xml, const struct collection_end *end) {
    if (end->phase_ns[PHASE_MARK] < 0)
        warning(xml, "clock error detected in timems mark");
    if (end->phase_ns[PHASE_SWEEP] < 0)
        warning(xml, "clock error detected in timems sweep");
    if (end->total_ns < 0)
        warning(xml, "clock error detected in timems total");
    if (end->phase_ns[PHASE_COMPACT] < 0)
        warning(xml, "clock error detected in timems compact");
    xml_tag(xml, "timesms");
    if (end->phase_ran[PHASE_MARK])
        xml_milliseconds(xml, "mark", duration(end->phase_ns[PHASE_MARK]));
    if (end->phase_ran[PHASE_SWEEP])
        xml_milliseconds(xml, "sweep", duration(end->phase_ns[PHASE_SWEEP]));
    if (end->phase_ran[PHASE_COMPACT] || end->can_compact)
        xml_milliseconds(xml, "compact", duration(end->phase_ns[PHASE_COMPACT]));
    xml_milliseconds(xml, "total", duration(end->total_ns));
    xml_empty(xml);
}

XML_INLINE void survivors(struct xml *xml, const char *tag, struct count count) {
    xml_tag(xml, tag);
    xml_number(xml, "objectcount", count.objects);
    xml_number(xml, "bytes", count.bytes);
    xml_empty(xml);
}

static void close_collection(struct xml *xml, const struct collection_end *end, bool scavenge) {
    if (end->mark_stack_overflows > 0) {
        xml_tag(xml, "warning");
        xml_word(xml, "details", "work stack overflow");
        xml_number(xml, "count", end->mark_stack_overflows);
        xml_empty(xml);
    }
    if (scavenge) {
        survivors(xml, "flipped", end->kept_young);
        survivors(xml, "tenured", end->promoted);
    }
    if (end->finalizers_queued > 0)
        lone_number(xml, "finalization", "objectsqueued", end->finalizers_queued);
    if (!scavenge)
        phase_times(xml, end);
    if (end->weak_cleared > 0)
        lone_number(xml, "refs_cleared", "weak", end->weak_cleared);
    reading(xml, &end->heap, NULL);
    if (scavenge)
        total_time(xml, end->total_ns);
    xml_close(xml);
}

static void compaction(struct xml *xml, const struct compaction *record) {
    xml_tag(xml, "compaction");
    xml_number(xml, "movecount", record->moved.objects);
    xml_number(xml, "movebytes", record->moved.bytes);
    xml_word(xml, "reason", record->reason);
    xml_empty(xml);
}

static void resize(struct xml *xml, const struct resize *record) {
    xml_tag(xml, record->grew ? "expansion" : "contraction");
    xml_word(xml, "type", "tenured");
    xml_number(xml, "amount", record->amount);
    xml_number(xml, "newsize", record->new_bytes);
    xml_milliseconds(xml, "timetaken", record->duration_ns);
    xml_word(xml, "reason", record->reason);
    xml_empty(xml);
}

static void percolation(struct xml *xml, const char *reason) {
    xml_tag(xml, "percolating_collect");
    xml_word(xml, "reason", reason);
    xml_empty(xml);
}

static void accuracy(struct xml *xml, const struct pause_end *end) {
    static const char *const words[] = {[ESTIMATE] = "estimate", [UPPER_BOUND] = "upper-bound"};
    if (end->before == EXACT && end->after == EXACT && end->requested == EXACT)
        return;
    xml_tag(xml, "accuracy");
    xml_word(xml, "before", words[end->before]);
    xml_word(xml, "after", words[end->after]);
    xml_word(xml, "requested", words[end->requested]);
    xml_empty(xml);
}

static void wrapped_call(struct xml *xml, const struct call *call) {
    xml_tag(xml, "call");
    xml_text(xml, "name", call->name, TEXT_BYTES_MAX);
    xml_text(xml, "result", call->result.text, TEXT_BYTES_MAX);
    xml_number(xml, "residentbefore", call->resident_before);
    xml_number(xml, "residentafter", call->resident_after);
    if (call->argument_count == 0) {
        xml_empty(xml);
        return;
    }
    xml_children(xml);
    for (size_t i = 0; i < call->argument_count; i++) {
        xml_tag(xml, "argument");
        xml_word(xml, "type", call->arguments[i].type);
        xml_word(xml, "value", call->arguments[i].text);
        xml_empty(xml);
    }
    xml_close(xml);
}

static void close_pause(struct xml *xml, const struct entry *entry, const struct pause_end *end) {
    reading(xml, &end->heap, NULL);
    total_time(xml, end->total_ns);
    format_origin(xml, entry->heap, entry->chain->records[0].ns);
    lone_number(xml, "allocated", "bytes", end->allocated_bytes);
    if (end->stopped_ns != UNKNOWN)
        lone_number(xml, "stopped", "us", end->stopped_ns / 1000);
    lone_number(xml, "unmapped", "bytes", end->unmapped_bytes);
    accuracy(xml, end);
    if (end->call)
        wrapped_call(xml, end->call);
    format_usage(xml, entry);
    if (entry->stack_in_pause)
        format_stack(xml, entry->stack);
    xml_close(xml);
}

void format_pause(struct xml *xml, const struct entry *entry) {
    bool scavenge = false;
    for (size_t i = 0; i < entry->chain->count; i++) {
        const struct record *record = &entry->chain->records[i];
        switch (record->kind) {
        case RECORD_PAUSE_START:
            open_pause(xml, record);
            break;
        case RECORD_PAUSE_END:
            close_pause(xml, entry, &record->pause_end);
            break;
        case RECORD_COLLECTION_START:
            scavenge = record->collection_start.series == SERIES_SCAVENGE;
            open_collection(xml, &record->collection_start);
            break;
        case RECORD_COLLECTION_END:
            close_collection(xml, &record->collection_end, scavenge);
            break;
        case RECORD_COMPACTION:
            if (!scavenge) /* there, `flipped` and `tenured` tell of the survivors */
                compaction(xml, &record->compaction);
            break;
        case RECORD_RESIZE:
            resize(xml, &record->resize);
            break;
        case RECORD_PERCOLATE:
            percolation(xml, record->text);
            break;
        case RECORD_WARNING:
            warning(xml, record->text);
            break;
        default:
            break;
        }
    }
}
