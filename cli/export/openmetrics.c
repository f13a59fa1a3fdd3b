/* OpenMetrics text that is also Prometheus's own text format. The two disagree on how to declare a
 * counter, so running totals are declared as gauges. */
#include "export/openmetrics.h"

#include "common/memory.h"
#include "common/text.h"
#include "export/series.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define HISTOGRAM "gctap_gc_duration_seconds"
#define US_PER_SECOND 1e6
#define NO_TOTAL TOTAL_COUNT

/* One that has a total counts the heap's whole life. The others describe what the logs hold. */
static const struct gauge {
    const char *name;
    enum figure figure;
    enum total total;
} gauges[] = {
    {"gctap_elapsed_seconds", FIGURE_ELAPSED, NO_TOTAL},
    {"gctap_paused_ratio", FIGURE_PAUSED, NO_TOTAL},
    {"gctap_longest_pause_seconds", FIGURE_MAX, NO_TOTAL},
    {"gctap_allocated_bytes", FIGURE_ALLOCATED, TOTAL_ALLOCATED_BYTES},
    {"gctap_live_bytes", FIGURE_LIVE_LAST, NO_TOTAL},
    {"gctap_peak_live_bytes", FIGURE_LIVE_PEAK, NO_TOTAL},
    {"gctap_heap_bytes", FIGURE_HEAP_LAST, NO_TOTAL},
    {"gctap_peak_heap_bytes", FIGURE_HEAP_PEAK, NO_TOTAL},
    {"gctap_resident_bytes", FIGURE_RESIDENT_LAST, NO_TOTAL},
    {"gctap_peak_resident_bytes", FIGURE_RESIDENT_PEAK, NO_TOTAL},
    {"gctap_failed_requests", FIGURE_OUT_OF_MEMORY, TOTAL_OUT_OF_MEMORY},
    {"gctap_lost_records", FIGURE_LOST, TOTAL_LOST},
    {"gctap_summed_pauses", FIGURE_SUMMED, TOTAL_SUMMED},
    {"gctap_full_collections", FIGURE_FULL, TOTAL_FULL},
    {"gctap_partial_collections", FIGURE_PARTIAL, TOTAL_PARTIAL},
    {"gctap_slices", FIGURE_SLICES, TOTAL_SLICES},
    {"gctap_stopping_seconds", FIGURE_STOPPING, TOTAL_STOPPING_NS},
    {"gctap_longest_stopping_seconds", FIGURE_STOPPING_MAX, NO_TOTAL},
    {"gctap_concurrent_seconds", FIGURE_CONCURRENT, TOTAL_CONCURRENT_NS},
    {"gctap_promoted_bytes", FIGURE_PROMOTED, TOTAL_PROMOTED_BYTES},
    {"gctap_live_objects", FIGURE_LIVE_OBJECTS_LAST, NO_TOTAL},
    {"gctap_peak_live_objects", FIGURE_LIVE_OBJECTS_PEAK, NO_TOTAL},
};

static double running(const struct series *series) {
    if (series->liveness == LIVENESS_UNKNOWN)
        return NAN;
    return series->liveness == LIVENESS_RUNNING ? 1 : 0;
}

static double pid(const struct series *series) {
    return or_nan(series->summary->heap->pid);
}

/* A log that has only dates does not give their zone. */
static double unix_time(const struct heap *heap, int64_t us) {
    return heap->clock == HEAP_CLOCK_UPTIME ? or_nan(us) / US_PER_SECOND : NAN;
}

static double start_time(const struct series *series) {
    return unix_time(series->summary->heap, series->summary->heap->epoch_us);
}

static double last_record_time(const struct series *series) {
    return unix_time(series->summary->heap, heap_last_sign_us(series->summary->heap));
}

static const struct process_gauge {
    const char *name, *help;
    double (*value)(const struct series *series); /* NAN if unknown */
} process_gauges[] = {
    {"gctap_running", "1 while the heap's process runs, and 0 once it has ended", running},
    {"gctap_pid", "The id of the heap's process", pid},
    {"gctap_start_time_seconds", "Unix time at which the heap began", start_time},
    {"gctap_last_record_time_seconds", "Unix time of the last that was logged", last_record_time},
};

struct exposition {
    FILE *out;
    const struct series *first, *end;
    const struct labels *labels;
};

static size_t name_length(const char *label) {
    return strcspn(label, "=");
}

static bool same_name(const char *a, const char *b) {
    return name_length(a) == name_length(b) && memcmp(a, b, name_length(a)) == 0;
}

const char *labels_add(struct labels *labels, const char *label) {
    static const char *const own[] = {"heap",  "collector", "program", "pid", "start",
                                      "cause", "le",        "phase",   "id",  "accuracy"};
    size_t length = 0;
    while (isalnum((unsigned char)label[length]) || label[length] == '_')
        length++;
    if (length == 0 || label[length] != '=' || isdigit((unsigned char)*label))
        return "write NAME=VALUE, where NAME has letters, digits and _, and starts with no digit";
    if (strncmp(label, "__", 2) == 0)
        return "Prometheus keeps names that start with __ for itself";
    for (size_t i = 0; i < COUNT_OF(own); i++)
        if (same_name(label, own[i]))
            return "gctap has a label of that name";
    for (size_t i = 0; i < labels->count; i++)
        if (same_name(label, labels->items[i]))
            return "that name is given twice";
    APPEND(labels->items, labels->count, label);
    return NULL;
}

/* The name ends at a null or at "=". */
static void write_label(FILE *out, const char *name, const char *value) {
    if (!value)
        return;
    char *safe = terminal_safe(value);
    fprintf(out, ",%.*s=\"", (int)name_length(name), name);
    for (const char *each = safe; *each; each++)
        fprintf(out, *each == '"' || *each == '\\' ? "\\%c" : "%c", *each);
    fputc('"', out);
    free(safe);
}

static void write_process_labels(FILE *out, const struct series *series) {
    const struct heap *heap = series->summary->heap;
    if (heap->pid != UNKNOWN)
        fprintf(out, ",pid=\"%" PRId64 "\"", heap->pid);
    fprintf(out, ",start=\"%.6f", or_nan(heap->epoch_us) / US_PER_SECOND);
    if (series->twin > 0)
        fprintf(out, "-%zu", series->twin + 1);
    fputc('"', out);
}

/* Leaves the braces open. */
static void begin_sample(const struct exposition *all, const char *name,
                         const struct series *series) {
    const struct heap *heap = series->summary->heap;
    fprintf(all->out, "%s{heap=\"%" PRId64 "\"", name, series_heap_number(series));
    write_label(all->out, "collector", heap->collector);
    write_label(all->out, "program", heap->program);
    if (!series->holds_lineage)
        write_process_labels(all->out, series);
    for (size_t i = 0; i < all->labels->count; i++) {
        const char *label = all->labels->items[i];
        write_label(all->out, label, label + name_length(label) + 1);
    }
}

static void write_bucket(const struct exposition *all, const struct series *series,
                         enum cause cause, const char *bound, int64_t count) {
    begin_sample(all, HISTOGRAM "_bucket", series);
    fprintf(all->out, ",cause=\"%s\",le=\"%s\"} %" PRId64 "\n", cause_names[cause], bound, count);
}

/* increase() cannot see the value with which a series appears, so a cause that may yet come is
 * written as 0. */
static void write_histogram(const struct exposition *all, const struct series *series,
                            enum cause cause) {
    const struct cause_total *total = &series->totals.causes[cause];
    if (total->count == 0 && !series->holds_lineage && series->liveness == LIVENESS_ENDED)
        return;
    if ((cause == CAUSE_UNKNOWN) != (series->totals.causes[CAUSE_UNKNOWN].count > 0))
        return;
    for (size_t i = 0; i < BUCKET_COUNT; i++) {
        char bound[16];
        snprintf(bound, sizeof bound, bucket_bounds_ns[i] % NS_PER_SECOND ? "%g" : "%.1f",
                 (double)bucket_bounds_ns[i] / NS_PER_SECOND);
        write_bucket(all, series, cause, bound, total->within[i]);
    }
    write_bucket(all, series, cause, "+Inf", total->count);
    begin_sample(all, HISTOGRAM "_count", series);
    fprintf(all->out, ",cause=\"%s\"} %" PRId64 "\n", cause_names[cause], total->count);
    begin_sample(all, HISTOGRAM "_sum", series);
    fprintf(all->out, ",cause=\"%s\"} %.*f\n", cause_names[cause], total->ns % NS_PER_US ? 9 : 6,
            (double)total->ns / NS_PER_SECOND);
}

static void write_family(FILE *out, const char *name, const char *type, const char *help) {
    fprintf(out, "# HELP %s %s.\n# TYPE %s %s\n", name, help, name, type);
}

struct reading {
    double value; /* NAN if unknown */
    enum accuracy accuracy;
};

static struct reading read_gauge(const struct series *series, const struct gauge *gauge) {
    const struct summary *summary = series->summary;
    const struct totals *carried = summary->heap->carried;
    struct reading reading = {summary->figure[gauge->figure],
                              summary->logged_accuracy[gauge->figure]};
    /* Nothing tells what a wrapped function collected. */
    bool counts_collections = gauge->total <= TOTAL_SLICES;
    if (counts_collections && series->totals.causes[CAUSE_CALL].count > 0)
        return (struct reading){NAN, ACCURACY_EXACT};
    if (!carried || gauge->total == NO_TOTAL)
        return reading;
    int64_t total = carried->of[gauge->total];
    if (gauge->total == TOTAL_ALLOCATED_BYTES && total == UNKNOWN) {
        if (series->totals.of[TOTAL_SUMMED] > 0)
            return (struct reading){NAN, ACCURACY_EXACT};
        total = carried->of[TOTAL_RISEN_BYTES];
        reading.accuracy = ACCURACY_ESTIMATE;
    }
    reading.value = fmax(reading.value, or_nan(total));
    return reading;
}

static void write_gauge(const struct exposition *all, const struct gauge *gauge) {
    enum unit unit = figures[gauge->figure].unit;
    double divisor = unit == UNIT_NS ? (double)NS_PER_SECOND : unit == UNIT_PERCENT ? 100 : 1;
    write_family(all->out, gauge->name, "gauge", figures[gauge->figure].label);
    for (const struct series *series = all->first; series < all->end; series++) {
        struct reading reading = read_gauge(series, gauge);
        if (isnan(reading.value))
            continue;
        begin_sample(all, gauge->name, series);
        if (reading.accuracy != ACCURACY_EXACT)
            write_label(all->out, "accuracy", accuracy_names[reading.accuracy]);
        fprintf(all->out, "} %.15g\n", reading.value / divisor);
    }
}

static void write_process_gauge(const struct exposition *all, const struct process_gauge *gauge) {
    write_family(all->out, gauge->name, "gauge", gauge->help);
    for (const struct series *series = all->first; series < all->end; series++) {
        double value = gauge->value(series);
        if (isnan(value))
            continue;
        begin_sample(all, gauge->name, series);
        fprintf(all->out, "} %.16g\n", value);
    }
}

static void write_phases(const struct exposition *all) {
    write_family(all->out, "gctap_phase_seconds", "gauge", "Time in each phase of pauses");
    for (const struct series *series = all->first; series < all->end; series++) {
        for (size_t i = 0; i < series->totals.phase_count; i++) {
            const struct phase *phase = &series->totals.phases[i];
            begin_sample(all, "gctap_phase_seconds", series);
            write_label(all->out, "phase", phase->name);
            fprintf(all->out, "} %.15g\n", (double)phase->ns / NS_PER_SECOND);
        }
    }
}

static void write_findings(const struct exposition *all) {
    write_family(all->out, "gctap_finding", "gauge", "1 for each finding that holds");
    for (const struct series *series = all->first; series < all->end; series++) {
        for (size_t i = 0; i < series->summary->finding_count; i++) {
            begin_sample(all, "gctap_finding", series);
            fprintf(all->out, ",id=\"%s\"} 1\n", series->summary->findings[i].id);
        }
    }
}

void openmetrics_write(FILE *out, const struct summary *summaries, size_t count,
                       const struct labels *labels) {
    struct series *series = series_of(summaries, count);
    struct exposition all = {out, series, series + count, labels};
    write_family(out, HISTOGRAM, "histogram", "Length of garbage collection pauses");
    fputs("# UNIT " HISTOGRAM " seconds\n", out);
    for (size_t i = 0; i < count; i++)
        for (enum cause cause = 0; cause < CAUSE_COUNT; cause++)
            write_histogram(&all, &series[i], cause);
    for (size_t i = 0; i < COUNT_OF(gauges); i++)
        write_gauge(&all, &gauges[i]);
    for (size_t i = 0; i < COUNT_OF(process_gauges); i++)
        write_process_gauge(&all, &process_gauges[i]);
    write_phases(&all);
    write_findings(&all);
    fputs("# EOF\n", out);
    free(series);
}

void export_openmetrics(FILE *out, const struct summary *summaries, size_t count) {
    openmetrics_write(out, summaries, count, &(struct labels){0});
}
