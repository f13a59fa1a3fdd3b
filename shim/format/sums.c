/* The stanza of short pauses that were added up. */
#include "format/elements.h"

static void histogram(struct xml *xml, const struct sum *sum) {
    for (size_t bin = 0; bin < BIN_COUNT; bin++) {
        if (sum->bins[bin] == 0)
            continue;
        xml_tag(xml, "durations");
        xml_number(xml, "fromns", sums_bin_start_ns(bin));
        xml_number(xml, "belowns", sums_bin_start_ns(bin + 1));
        xml_number(xml, "count", sum->bins[bin]);
        xml_empty(xml);
    }
}

static void bytes(struct xml *xml, const struct sum *sum) {
    if (sum->peak_heap_bytes == UNKNOWN && sum->peak_used_after == UNKNOWN)
        return;
    xml_tag(xml, "bytes");
    xml_number(xml, "usedbefore", occupancy_used_bytes(&sum->before));
    xml_number(xml, "heapbefore", occupancy_heap_bytes(&sum->before));
    xml_number(xml, "usedafter", occupancy_used_bytes(&sum->after));
    xml_number(xml, "heapafter", occupancy_heap_bytes(&sum->after));
    xml_number(xml, "peakusedafter", sum->peak_used_after);
    xml_number(xml, "peakheap", sum->peak_heap_bytes);
    xml_empty(xml);
}

static void moved(struct xml *xml, const struct sum *sum) {
    if (sum->compactions == 0)
        return;
    xml_tag(xml, "moved");
    xml_number(xml, "objects", sum->totals[TOTAL_MOVED].objects);
    xml_number(xml, "bytes", sum->totals[TOTAL_MOVED].bytes);
    xml_number(xml, "pauses", sum->compactions);
    xml_empty(xml);
}

static void sum_element(struct xml *xml, const struct origin *origin, const struct sum *sum) {
    xml_tag(xml, "sum");
    format_trigger(xml, &sum->trigger);
    xml_text(xml, "collections", sum->collected ? format_kind_name(sum->kind) : NULL);
    xml_number(xml, "generation", sum->generation);
    xml_number(xml, "count", sum->count);
    xml_number(xml, "startns", uptime_ns(origin, sum->first_start_ns));
    xml_number(xml, "laststartns", uptime_ns(origin, sum->last_start_ns));
    xml_number(xml, "endns", uptime_ns(origin, sum->end_ns));
    xml_number(xml, "ns", sum->total_ns);
    xml_number(xml, "minns", sum->min_ns);
    xml_number(xml, "maxns", sum->max_ns);
    xml_number(xml, "stoppingns", sum->stopping_ns);
    xml_number(xml, "maxstoppingns", sum->max_stopping_ns);
    xml_number(xml, "stoppedns", sum->stopped_ns);
    xml_number(xml, "threads", sum->max_threads);
    xml_children(xml);
    format_phases(xml, &sum->phases);
    histogram(xml, sum);
    format_totals(xml, sum->totals, sum->concurrent_ns);
    format_objects(xml, sum->totals, sum->before.objects, sum->after.objects,
                   sum->peak_objects_after);
    bytes(xml, sum);
    moved(xml, sum);
    format_lone_number(xml, "unmapped", "bytes", sum->unmapped_bytes);
    format_lone_number(xml, "occupied", "bytes", sum->occupied_bytes);
    format_accuracy(xml, sum->before.accuracy, sum->after.accuracy, EXACT);
    xml_close(xml);
}

void format_sums(struct xml *xml, const struct entry *entry) {
    const struct sums *sums = entry->records.sums;
    xml_tag(xml, "short-pauses");
    xml_number(xml, "id", entry->sums_id);
    format_timestamp(xml, sums->items->first_start_ns);
    xml_number(xml, "belowns", sums->below_ns);
    xml_children(xml);
    format_origin(xml, entry->origin, sums->items->first_start_ns);
    for (size_t i = 0; i < sums->count; i++)
        sum_element(xml, entry->origin, &sums->items[i]);
    format_usage(xml, entry);
    xml_close(xml);
}
