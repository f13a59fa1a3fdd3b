/* OpenMetrics text that is also Prometheus's own text format. The two disagree on how to declare a
 * counter, and a log is a snapshot, so there are only gauges and a histogram. */
#include "export/export.h"

#include "analyse/lengths.h"
#include "common/memory.h"
#include "common/text.h"

#include <inttypes.h>
#include <stdlib.h>

#define HISTOGRAM "gctap_gc_duration_seconds"

static const struct {
    const char *text;
    double us;
} buckets[] = {
    {"1e-05", 10},    {"2.5e-05", 25},  {"5e-05", 50},      {"0.0001", 100},    {"0.00025", 250},
    {"0.0005", 500},  {"0.001", 1000},  {"0.0025", 2500},   {"0.005", 5000},    {"0.01", 10000},
    {"0.025", 25000}, {"0.05", 50000},  {"0.1", 100000},    {"0.25", 250000},   {"0.5", 500000},
    {"1.0", 1000000}, {"2.5", 2500000}, {"10.0", 10000000}, {"+Inf", INFINITY},
};

static const struct {
    const char *name;
    enum figure figure;
} gauges[] = {
    {"gctap_elapsed_seconds", FIGURE_ELAPSED},
    {"gctap_paused_ratio", FIGURE_PAUSED},
    {"gctap_longest_pause_seconds", FIGURE_MAX},
    {"gctap_allocated_bytes", FIGURE_ALLOCATED},
    {"gctap_live_bytes", FIGURE_LIVE_LAST},
    {"gctap_peak_live_bytes", FIGURE_LIVE_PEAK},
    {"gctap_heap_bytes", FIGURE_HEAP_LAST},
    {"gctap_peak_heap_bytes", FIGURE_HEAP_PEAK},
    {"gctap_resident_bytes", FIGURE_RESIDENT_LAST},
    {"gctap_peak_resident_bytes", FIGURE_RESIDENT_PEAK},
    {"gctap_failed_requests", FIGURE_OUT_OF_MEMORY},
    {"gctap_lost_records", FIGURE_LOST},
    {"gctap_summed_pauses", FIGURE_SUMMED},
    {"gctap_full_collections", FIGURE_FULL},
    {"gctap_partial_collections", FIGURE_PARTIAL},
    {"gctap_slices", FIGURE_SLICES},
    {"gctap_stopping_seconds", FIGURE_STOPPING},
    {"gctap_longest_stopping_seconds", FIGURE_STOPPING_MAX},
    {"gctap_concurrent_seconds", FIGURE_CONCURRENT},
    {"gctap_promoted_bytes", FIGURE_PROMOTED},
    {"gctap_live_objects", FIGURE_LIVE_OBJECTS_LAST},
    {"gctap_peak_live_objects", FIGURE_LIVE_OBJECTS_PEAK},
};

struct exposition {
    FILE *out;
    const struct summary *summaries;
    size_t count;
};

static void write_label(FILE *out, const char *name, const char *value) {
    if (!value)
        return;
    char *safe = terminal_safe(value);
    fprintf(out, ",%s=\"", name);
    for (const char *each = safe; *each; each++)
        fprintf(out, *each == '"' || *each == '\\' ? "\\%c" : "%c", *each);
    fputc('"', out);
    free(safe);
}

/* Leaves the braces open. A pid can recur, so `heap` is the place in the export, which cannot. */
static void begin_sample(const struct exposition *all, const char *name, size_t index) {
    const struct heap *heap = all->summaries[index].heap;
    fprintf(all->out, "%s{heap=\"%zu\"", name, index + 1);
    write_label(all->out, "collector", heap->collector);
    write_label(all->out, "program", heap->program);
    if (heap->pid != UNKNOWN)
        fprintf(all->out, ",pid=\"%" PRId64 "\"", heap->pid);
}

/* A sum's bin that straddles the edge of a bucket goes wholly to one side. */
static void add_to_buckets(int64_t *within, const struct pause *pause) {
    for (size_t i = 0; i < length_range_count(pause); i++) {
        struct length_range range = length_range_at(pause, i);
        for (size_t j = 0; j < COUNT_OF(buckets); j++)
            if ((double)range.typical_ns <= buckets[j].us * NS_PER_US)
                add_known(&within[j], range.count);
    }
}

static void write_histogram(const struct exposition *all, size_t index, enum cause cause) {
    const struct heap *heap = all->summaries[index].heap;
    const struct tally *tally = &all->summaries[index].by_cause[cause];
    if (tally->count == 0 && (cause != CAUSE_ALLOCATION || heap->pause_count > 0))
        return;
    int64_t within[COUNT_OF(buckets)] = {0};
    for (size_t i = 0; i < heap->pause_count; i++)
        if (heap->pauses[i].cause == cause)
            add_to_buckets(within, &heap->pauses[i]);
    for (size_t j = 0; j < COUNT_OF(buckets); j++) {
        begin_sample(all, HISTOGRAM "_bucket", index);
        fprintf(all->out, ",cause=\"%s\",le=\"%s\"} %" PRId64 "\n", cause_names[cause],
                buckets[j].text, within[j]);
    }
    begin_sample(all, HISTOGRAM "_count", index);
    fprintf(all->out, ",cause=\"%s\"} %" PRId64 "\n", cause_names[cause], tally->count);
    begin_sample(all, HISTOGRAM "_sum", index);
    fprintf(all->out, ",cause=\"%s\"} %.*f\n", cause_names[cause],
            tally->total_ns % NS_PER_US ? 9 : 6, (double)tally->total_ns / NS_PER_SECOND);
}

static void write_family(FILE *out, const char *name, const char *type, const char *help) {
    fprintf(out, "# HELP %s %s.\n# TYPE %s %s\n", name, help, name, type);
}

static void write_gauge(const struct exposition *all, const char *name, enum figure figure) {
    enum unit unit = figures[figure].unit;
    double divisor = unit == UNIT_NS ? (double)NS_PER_SECOND : unit == UNIT_PERCENT ? 100 : 1;
    write_family(all->out, name, "gauge", figures[figure].label);
    for (size_t i = 0; i < all->count; i++) {
        const struct summary *summary = &all->summaries[i];
        if (isnan(summary->figure[figure]))
            continue;
        begin_sample(all, name, i);
        if (summary->accuracy[figure] != ACCURACY_EXACT)
            write_label(all->out, "accuracy", accuracy_names[summary->accuracy[figure]]);
        fprintf(all->out, "} %.15g\n", summary->figure[figure] / divisor);
    }
}

static void write_phases(const struct exposition *all) {
    write_family(all->out, "gctap_phase_seconds", "gauge", "Time in each phase of pauses");
    for (size_t i = 0; i < all->count; i++) {
        for (size_t j = 0; j < all->summaries[i].phase_count; j++) {
            const struct phase *phase = &all->summaries[i].phases[j];
            begin_sample(all, "gctap_phase_seconds", i);
            write_label(all->out, "phase", phase->name);
            fprintf(all->out, "} %.15g\n", (double)phase->ns / NS_PER_SECOND);
        }
    }
}

static void write_findings(const struct exposition *all) {
    write_family(all->out, "gctap_finding", "gauge", "1 for each finding that holds");
    for (size_t i = 0; i < all->count; i++) {
        for (size_t j = 0; j < all->summaries[i].finding_count; j++) {
            begin_sample(all, "gctap_finding", i);
            fprintf(all->out, ",id=\"%s\"} 1\n", all->summaries[i].findings[j].id);
        }
    }
}

void export_openmetrics(FILE *out, const struct summary *summaries, size_t count) {
    struct exposition all = {out, summaries, count};
    write_family(out, HISTOGRAM, "histogram", "Length of garbage collection pauses");
    fputs("# UNIT " HISTOGRAM " seconds\n", out);
    for (size_t i = 0; i < count; i++)
        for (enum cause cause = 0; cause < CAUSE_COUNT; cause++)
            write_histogram(&all, i, cause);
    for (size_t i = 0; i < COUNT_OF(gauges); i++)
        write_gauge(&all, gauges[i].name, gauges[i].figure);
    write_phases(&all);
    write_findings(&all);
    fputs("# EOF\n", out);
}
