/* A pause in the elements and words of J9's classic dialect. */
#include "format/elements.h"

static void warning(struct xml *xml, const char *details) {
    xml_tag(xml, "warning");
    xml_text(xml, "details", details);
    xml_empty(xml);
}

static void total_time(struct xml *xml, int64_t ns) {
    if (ns < 0)
        warning(xml, "clock error detected in time totalms");
    xml_tag(xml, "time");
    xml_milliseconds(xml, "totalms", duration_of(ns));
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

static void buffer_statistics(struct xml *xml, const struct count *totals) {
    struct count outside = totals[TOTAL_OUTSIDE_BUFFERS];
    xml_tag(xml, "tlh");
    xml_number(xml, "alloccount", totals[TOTAL_BUFFERS].objects);
    xml_number(xml, "allocbytes", totals[TOTAL_BUFFERS].bytes);
    xml_number(xml, "requestedbytes", totals[TOTAL_ALLOCATED].bytes - outside.bytes);
    xml_empty(xml);
    xml_tag(xml, "nontlh");
    xml_number(xml, "alloccount", outside.objects);
    xml_number(xml, "allocbytes", outside.bytes);
    xml_empty(xml);
}

/* The pause's totals are given for its first reading. */
static void reading(struct xml *xml, const struct occupancy *heap, const struct count *totals) {
    if (heap->nursery.total != UNKNOWN)
        area(xml, "nursery", heap->nursery);
    if (heap->main.total == UNKNOWN)
        return;
    if (heap->large.total == UNKNOWN) {
        area(xml, "tenured", heap->main);
        return;
    }
    xml_tag(xml, "tenured");
    area_figures(xml, heap->main);
    xml_raw(xml, " ");
    xml_children(xml);
    struct area small = {heap->main.free - heap->large.free, heap->main.total - heap->large.total};
    area(xml, "soa", small);
    area(xml, "loa", heap->large);
    if (totals && totals[TOTAL_BUFFERS].objects != UNKNOWN)
        buffer_statistics(xml, totals);
    xml_close(xml);
}

static void stop_time(struct xml *xml, const struct stop *stop) {
    if (stop->stopping_ns == UNKNOWN)
        return;
    xml_tag(xml, "time");
    xml_milliseconds(xml, "exclusiveaccessms", stop->stopping_ns);
    xml_milliseconds(xml, "meanexclusiveaccessms", stop->mean_idle_ns);
    xml_number(xml, "threads", stop->threads);
    if (stop->last_thread_id != UNKNOWN) {
        char *at = xml_attribute(xml, "lastthreadtid");
        xml->at = xml_put(xml_put_hex(at, stop->last_thread_id, 16, "ABCDEF"), "\"");
    }
    xml_text(xml, "lastthreadname", stop->last_thread_name);
    xml_empty(xml);
}

const char *format_resize_reason(enum motive motive) {
    static const char *const reasons[MOTIVE_COUNT] = {
        [MOTIVE_REQUEST] = "satisfy allocation request",
        [MOTIVE_LITTLE_FREE] = "insufficient free space following gc",
        [MOTIVE_MUCH_FREE] = "excess free space following gc",
    };
    return reasons[motive];
}

static void resize(struct xml *xml, const struct step *step) {
    xml_tag(xml, step->kind == STEP_GROWTH ? "expansion" : "contraction");
    xml_word(xml, "type", "tenured");
    xml_number(xml, "amount", step->amount.bytes);
    xml_number(xml, "newsize", step->new_heap_bytes);
    xml_milliseconds(xml, "timetaken", step->duration_ns);
    xml_text(xml, "reason", format_resize_reason(step->motive));
    xml_empty(xml);
}

static void compaction(struct xml *xml, const struct step *step) {
    static const char *const reasons[MOTIVE_COUNT] = {
        [MOTIVE_REQUEST] = "compact to meet allocation",
        [MOTIVE_EXPLICIT] = "forced gc with compaction",
        [MOTIVE_STRESS] = "forced compaction",
    };
    xml_tag(xml, "compaction");
    xml_number(xml, "movecount", step->amount.objects);
    xml_number(xml, "movebytes", step->amount.bytes);
    xml_text(xml, "reason", reasons[step->motive]);
    xml_empty(xml);
}

static void percolation(struct xml *xml, const struct step *step) {
    static const char *const reasons[MOTIVE_COUNT] = {
        [MOTIVE_OLD_SPACE_FULL] = "insufficient remaining tenure space",
        [MOTIVE_CRITICAL_REGION] = "active critical regions",
        [MOTIVE_NURSERY_COLLECTION_LIMIT] = "maximum number of scavenges before global reached",
        [MOTIVE_EXTERNAL_MEMORY] = "external memory",
        [MOTIVE_HIGH_SURVIVAL] = "too many young objects survive",
    };
    xml_tag(xml, "percolating_collect");
    xml_text(xml, "reason", reasons[step->motive] ? reasons[step->motive] : "unknown");
    xml_empty(xml);
}

static void steps_in(struct xml *xml, const struct pause *pause, size_t stretch) {
    for (size_t i = 0; i < pause->step_count; i++) {
        const struct step *step = &pause->steps[i];
        if (step->stretch != stretch)
            continue;
        switch (step->kind) {
        case STEP_COMPACTION:
            compaction(xml, step);
            break;
        case STEP_COMPACTION_PREVENTED:
            warning(xml, "compaction prevented due to active critical regions");
            break;
        case STEP_GROWTH:
        case STEP_SHRINKING:
            resize(xml, step);
            break;
        case STEP_ESCALATION:
            percolation(xml, step);
            break;
        case STEP_EXCESSIVE:
            warning(xml, "excessive gc activity detected");
            break;
        }
    }
}

static void phase_times(struct xml *xml, const struct collection *collection, int64_t total_ns) {
    const struct phase_times *phases = &collection->phases;
    if (phases->ns[PHASE_MARK] < 0)
        warning(xml, "clock error detected in timems mark");
    if (phases->ns[PHASE_SWEEP] < 0)
        warning(xml, "clock error detected in timems sweep");
    if (total_ns < 0)
        warning(xml, "clock error detected in timems total");
    if (phases->ns[PHASE_COMPACT] < 0)
        warning(xml, "clock error detected in timems compact");
    xml_tag(xml, "timesms");
    if (phases->ran[PHASE_MARK])
        xml_milliseconds(xml, "mark", duration_of(phases->ns[PHASE_MARK]));
    if (phases->ran[PHASE_SWEEP])
        xml_milliseconds(xml, "sweep", duration_of(phases->ns[PHASE_SWEEP]));
    if (phases->ran[PHASE_COMPACT] || collection->outcome.can_compact)
        xml_milliseconds(xml, "compact", duration_of(phases->ns[PHASE_COMPACT]));
    xml_milliseconds(xml, "total", duration_of(total_ns));
    xml_empty(xml);
}

XML_INLINE void survivors(struct xml *xml, const char *tag, struct count count) {
    xml_tag(xml, tag);
    xml_number(xml, "objectcount", count.objects);
    xml_number(xml, "bytes", count.bytes);
    xml_empty(xml);
}

static void collection_outcome(struct xml *xml, const struct collection *collection) {
    const struct outcome *outcome = &collection->outcome;
    int64_t total_ns = (int64_t)(collection->end_ns - collection->start_ns - collection->own_ns);
    if (outcome->mark_stack_overflows > 0) {
        xml_tag(xml, "warning");
        xml_text(xml, "details", "work stack overflow");
        xml_number(xml, "count", outcome->mark_stack_overflows);
        xml_empty(xml);
    }
    if (outcome->in_nursery) {
        survivors(xml, "flipped", outcome->kept_young);
        survivors(xml, "tenured", outcome->promoted);
    }
    if (outcome->finalizers_queued > 0)
        format_lone_number(xml, "finalization", "objectsqueued", outcome->finalizers_queued);
    if (!outcome->in_nursery)
        phase_times(xml, collection, total_ns);
    if (outcome->weak_cleared > 0)
        format_lone_number(xml, "refs_cleared", "weak", outcome->weak_cleared);
    reading(xml, &outcome->after, NULL);
    if (outcome->in_nursery)
        total_time(xml, total_ns);
}

static void open_collection(struct xml *xml, const struct number *number) {
    xml_tag(xml, "gc");
    xml_word(xml, "type", number->series == SERIES_SCAVENGER ? "scavenger" : "global");
    xml_number(xml, "id", number->id);
    xml_number(xml, "totalid", number->total_id);
    xml_milliseconds(xml, "intervalms", number->interval_ns);
    xml_children(xml);
}

static void open_pause(struct xml *xml, const struct pause *pause, const struct number *number) {
    if (number->series == SERIES_SYS) {
        xml_tag(xml, "sys");
    } else {
        xml_tag(xml, "af");
        xml_word(xml, "type", number->series == SERIES_NURSERY_AF ? "nursery" : "tenured");
    }
    xml_number(xml, "id", number->id);
    format_timestamp(xml, pause->start_ns);
    xml_milliseconds(xml, "intervalms", number->interval_ns);
    xml_children(xml);
    if (number->series != SERIES_SYS)
        format_lone_number(xml, "minimum", "requested_bytes", pause->trigger.requested_bytes);
}

void format_classic_pause(struct xml *xml, const struct entry *entry) {
    const struct pause *pause = entry->records.pause;
    open_pause(xml, pause, &entry->numbering->pause);
    stop_time(xml, &pause->stop);
    reading(xml, &pause->before, pause->totals);
    steps_in(xml, pause, 0);
    for (size_t i = 0; i < pause->collection_count; i++) {
        open_collection(xml, &entry->numbering->collections[i]);
        steps_in(xml, pause, 2 * i + 1);
        collection_outcome(xml, &pause->collections[i]);
        xml_close(xml);
        steps_in(xml, pause, 2 * i + 2);
    }
    reading(xml, &pause->after, NULL);
    total_time(xml, pause_duration_ns(pause));
}
