#include "analyse/summary.h"

#include "analyse/findings/findings.h"
#include "analyse/measure.h"
#include "collectors/collector.h"
#include "common/text.h"

#include <stdlib.h>
#include <string.h>

static void count_incidents(struct summary *summary) {
    const struct heap *heap = summary->heap;
    double counts[INCIDENT_KIND_COUNT] = {0}, *figure = summary->figure;
    figure[FIGURE_ABANDONED_TIME] = 0;
    for (size_t i = 0; i < heap->incident_count; i++) {
        const struct incident *incident = &heap->incidents[i];
        accumulate(&counts[incident->kind], incident->count);
        if (incident->kind == INCIDENT_ABANDONED)
            figure[FIGURE_ABANDONED_TIME] += or_nan(incident->duration_ns);
    }
    figure[FIGURE_ABANDONED] = counts[INCIDENT_ABANDONED];
    figure[FIGURE_WARNINGS] = counts[INCIDENT_WARNING];
    figure[FIGURE_OUT_OF_MEMORY] = counts[INCIDENT_OUT_OF_MEMORY];
    figure[FIGURE_LOST] = counts[INCIDENT_LOST];
}

/* A census needs a full collection, so the last one may date from when the program was loading. */
static void date_culprits(struct summary *summary) {
    struct leaks *leaks = &summary->leaks;
    const struct trend *trend = &summary->live.trend;
    if (!leaks->type || leaks->site_stack || trend->course != COURSE_LEVEL ||
        trend->from.pause->start_ns <= leaks->census[TABLE_TYPES].latest->time_ns)
        return;
    char *verdict =
        string_format("%s That was by %s, and the heap has since stopped growing.", leaks->verdict,
                      AS_TIME(leaks->census[TABLE_TYPES].latest->time_ns));
    free(leaks->verdict);
    leaks->verdict = verdict;
}

struct summary summarise(const struct heap *heap) {
    struct summary summary = {.heap = heap, .resolution_ns = NS_PER_US};
    for (int i = 0; i < FIGURE_COUNT; i++)
        summary.figure[i] = NAN;
    measure_pauses(&summary);
    measure_memory(&summary);
    measure_breakdown(&summary);
    count_incidents(&summary);
    mark_cpu_times(&summary);
    memcpy(summary.logged_accuracy, summary.accuracy, sizeof summary.accuracy);
    mark_waiting_sums(&summary);
    summary.figure[FIGURE_CPU] = or_nan(heap->cpu_ns);
    summary.figure[FIGURE_OVERHEAD] = or_nan(heap->gctap_ns);
    summary.leaks = leaks_of(heap);
    if (collector_of(heap)->blind_spot)
        summary.blind_spot = collector_of(heap)->blind_spot(heap);
    summary.live = live_trend_of(heap);
    summary.live_text = live_trend_text(heap, &summary.live);
    date_culprits(&summary);
    diagnose(&summary);
    add_notes(&summary);
    summary.figure[FIGURE_FINDINGS] = (double)summary.finding_count;
    return summary;
}

void summary_free(struct summary *summary) {
    for (size_t i = 0; i < summary->finding_count; i++) {
        free(summary->findings[i].evidence);
        free(summary->findings[i].advice);
    }
    free(summary->findings);
    for (size_t i = 0; i < summary->note_count; i++)
        free(summary->notes[i].text);
    free(summary->notes);
    free(summary->live_text);
    free(summary->stacks);
    free(summary->calls);
    free(summary->phases);
    leaks_free(&summary->leaks);
}

double summary_phase_ns(const struct summary *summary, const char *name) {
    for (size_t i = 0; i < summary->phase_count; i++)
        if (strcmp(summary->phases[i].name, name) == 0)
            return (double)summary->phases[i].ns;
    return NAN;
}

struct label format_figure(const struct summary *summary, enum figure figure) {
    return format_marked(figures[figure].unit, summary->figure[figure], summary->accuracy[figure]);
}
