/* The names of the headline figures. Names, groups and keys are public. */
#include "analyse/summary.h"

#include <stdio.h>

const struct figure_info figures[FIGURE_COUNT] = {
    [FIGURE_PAUSES] = {"pauses", NULL, "pauses", "Pauses", UNIT_COUNT},
    [FIGURE_TOTAL] = {"total", "pause_ms", "total", "Time paused", UNIT_NS},
    [FIGURE_MEAN] = {"mean", "pause_ms", "mean", "Mean pause", UNIT_NS},
    [FIGURE_P50] = {"p50", "pause_ms", "p50", "Median pause", UNIT_NS},
    [FIGURE_P90] = {"p90", "pause_ms", "p90", "90th percentile pause", UNIT_NS},
    [FIGURE_P99] = {"p99", "pause_ms", "p99", "99th percentile pause", UNIT_NS},
    [FIGURE_MAX] = {"max", "pause_ms", "max", "Longest pause", UNIT_NS},
    [FIGURE_ELAPSED] = {"elapsed", NULL, "elapsed_ms", "Time logged", UNIT_NS},
    [FIGURE_PAUSED] = {"paused", NULL, "paused_percent", "Share of time paused", UNIT_PERCENT},
    [FIGURE_MMU_1MS] = {"mmu-1ms", "mmu_percent", "1ms", "Least utilisation in 1 ms", UNIT_PERCENT},
    [FIGURE_MMU_10MS] = {"mmu-10ms", "mmu_percent", "10ms", "Least utilisation in 10 ms",
                         UNIT_PERCENT},
    [FIGURE_MMU_100MS] = {"mmu-100ms", "mmu_percent", "100ms", "Least utilisation in 100 ms",
                          UNIT_PERCENT},
    [FIGURE_MMU_1S] = {"mmu-1s", "mmu_percent", "1s", "Least utilisation in 1 s", UNIT_PERCENT},
    [FIGURE_MARK] = {"mark", "phase_ms", "mark", "Time marking", UNIT_NS},
    [FIGURE_SWEEP] = {"sweep", "phase_ms", "sweep", "Time sweeping", UNIT_NS},
    [FIGURE_COMPACT] = {"compact", "phase_ms", "compact", "Time compacting", UNIT_NS},
    [FIGURE_SCAVENGE] = {"scavenge", "phase_ms", "scavenge", "Time scavenging", UNIT_NS},
    [FIGURE_ALLOCATED] = {"allocated", "allocation", "bytes", "Allocated", UNIT_BYTES},
    [FIGURE_ALLOCATION_RATE] = {"allocation-rate", "allocation", "bytes_per_second",
                                "Allocation rate", UNIT_BYTES_PER_SECOND},
    [FIGURE_LIVE_PEAK] = {"live", "live_bytes", "peak", "Peak live size", UNIT_BYTES},
    [FIGURE_LIVE_LAST] = {"last-live", "live_bytes", "last", "Last live size", UNIT_BYTES},
    [FIGURE_HEAP_PEAK] = {"heap", "heap_bytes", "peak", "Peak heap size", UNIT_BYTES},
    [FIGURE_HEAP_LAST] = {"last-heap", "heap_bytes", "last", "Last heap size", UNIT_BYTES},
    [FIGURE_RESIDENT_PEAK] = {"resident", "resident_bytes", "peak", "Peak resident size",
                              UNIT_BYTES},
    [FIGURE_RESIDENT_LAST] = {"last-resident", "resident_bytes", "last", "Last resident size",
                              UNIT_BYTES},
    [FIGURE_COMPACTIONS] = {"compactions", "compaction", "pauses", "Pauses that compacted",
                            UNIT_COUNT},
    [FIGURE_MOVED] = {"moved", "compaction", "moved_bytes", "Moved by compaction", UNIT_BYTES},
    [FIGURE_PREVENTED] = {"prevented", "compaction", "prevented", "Compactions prevented",
                          UNIT_COUNT},
    [FIGURE_EXPLICIT] = {"explicit", NULL, "explicit_pauses", "Explicit pauses", UNIT_COUNT},
    [FIGURE_ABANDONED] = {"abandoned", "abandoned", "collections", "Collections abandoned",
                          UNIT_COUNT},
    [FIGURE_ABANDONED_TIME] = {"abandoned-time", "abandoned", "total_ms",
                               "Time in abandoned collections", UNIT_NS},
    [FIGURE_WARNINGS] = {"warnings", NULL, "warnings", "Collector's warnings", UNIT_COUNT},
    [FIGURE_OUT_OF_MEMORY] = {"out-of-memory", NULL, "out_of_memory", "Requests that failed",
                              UNIT_COUNT},
    [FIGURE_LOST] = {"lost", NULL, "lost", "Records lost", UNIT_COUNT},
    [FIGURE_CPU] = {"cpu", NULL, "cpu_ms", "CPU time of the process", UNIT_NS},
    [FIGURE_OVERHEAD] = {"overhead", NULL, "gctap_ms", "Time in gctap", UNIT_NS},
    [FIGURE_FINDINGS] = {"findings", NULL, "finding_count", "Findings", UNIT_COUNT},
};

enum accuracy figure_accuracy(const struct summary *summary, enum figure figure) {
    if (figure == FIGURE_LIVE_PEAK || figure == FIGURE_LIVE_LAST)
        return summary->live_accuracy;
    if (figure == FIGURE_ALLOCATED || figure == FIGURE_ALLOCATION_RATE)
        return summary->allocated_accuracy;
    bool needs_starts = figure >= FIGURE_ELAPSED && figure <= FIGURE_MMU_1S;
    return needs_starts && summary->heap->coarse_starts ? ACCURACY_ESTIMATE : ACCURACY_EXACT;
}

struct label format_marked(enum unit unit, double value, enum accuracy accuracy) {
    static const char *const marks[] = {
        [ACCURACY_EXACT] = "", [ACCURACY_ESTIMATE] = "~", [ACCURACY_UPPER_BOUND] = "<="};
    struct label label;
    snprintf(label.text, sizeof label.text, "%s%.36s", isnan(value) ? "" : marks[accuracy],
             format_quantity(unit, value).text);
    return label;
}

struct label format_figure(const struct summary *summary, enum figure figure) {
    return format_marked(figures[figure].unit, summary->figure[figure],
                         figure_accuracy(summary, figure));
}
