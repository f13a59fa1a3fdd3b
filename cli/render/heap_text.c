/* The figures of one heap, as text. What the log does not give is left out. */
#include "render/render.h"

#include "collectors/collector.h"
#include "common/text.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_CALLS = 6, MOST_STACKS = 3, PHASES_A_LINE = 4 };

static bool knows(const struct summary *summary, enum figure figure) {
    return !isnan(summary->figure[figure]);
}

static void print_heading(FILE *out, const char *heading) {
    fprintf(out, "  %-12s ", heading);
}

/* A line of the figures that are known, each after its key. */
static void print_figures(FILE *out, const struct summary *summary, const char *heading,
                          enum figure first, enum figure last, const char *preface) {
    bool begun = false;
    for (enum figure each = first; each <= last; each++) {
        if (!knows(summary, each))
            continue;
        if (!begun)
            print_heading(out, heading);
        fprintf(out, "%s%s %s", begun ? ", " : preface, figures[each].key,
                format_figure(summary, each).text);
        begun = true;
    }
    if (begun)
        fputc('\n', out);
}

static void print_collections(FILE *out, const struct summary *summary) {
    const double *figure = summary->figure;
    if (!(figure[FIGURE_FULL] + figure[FIGURE_PARTIAL] + figure[FIGURE_SLICES] > 0))
        return;
    print_heading(out, "Collections");
    fprintf(out, "%s full, %s partial", FIGURE(FULL), FIGURE(PARTIAL));
    if (figure[FIGURE_EARLIER] > 0)
        fprintf(out, ", of which %s ran before gctap could time them", FIGURE(EARLIER));
    if (figure[FIGURE_SLICES] > 0)
        fprintf(out, "; slices that did a part of one: %s", FIGURE(SLICES));
    fputc('\n', out);
}

static void print_tally(FILE *out, const struct summary *summary, const char *name,
                        enum cause cause, const struct tally *tally) {
    struct tally_accuracy accuracy = summary->cause_accuracy[cause];
    print_safe(
        out, "    %-10s %s, taking %s, longest %s", name,
        format_marked(UNIT_COUNT, (double)tally->count, summary->accuracy[FIGURE_PAUSES]).text,
        format_marked(UNIT_NS, (double)tally->total_ns, accuracy.total).text,
        format_marked(UNIT_NS, (double)tally->max_ns, accuracy.max).text);
}

static void print_pauses(FILE *out, const struct summary *summary) {
    print_heading(out, "Pauses");
    fprintf(out, "%s, taking %s", FIGURE(PAUSES), FIGURE(TOTAL));
    if (knows(summary, FIGURE_PAUSED))
        fprintf(out, ": %s of %s", FIGURE(PAUSED), FIGURE(ELAPSED));
    fputc('\n', out);
    for (enum cause cause = 0; cause < CAUSE_UNKNOWN; cause++) {
        if (summary->by_cause[cause].count == 0 || cause == CAUSE_CALL)
            continue;
        print_tally(out, summary, cause_names[cause], cause, &summary->by_cause[cause]);
        fputc('\n', out);
    }
    for (size_t i = 0; i < summary->call_count && i < MOST_CALLS; i++) {
        const struct call_tally *tally = &summary->calls[i];
        print_tally(out, summary, tally->function, CAUSE_CALL, &tally->calls);
        if (tally->released_bytes != UNKNOWN)
            fprintf(out, ", releasing %s", AS_SIZE(tally->released_bytes));
        fputc('\n', out);
    }
    print_collections(out, summary);
    print_figures(out, summary, "Length", FIGURE_MEAN, FIGURE_MAX, "");
    if (summary->heap->pause_count > 0)
        print_figures(out, summary, "Utilisation", FIGURE_MMU_1MS, FIGURE_MMU_1S, "least in any ");
}

static void print_work(FILE *out, const struct summary *summary) {
    if (summary->figure[FIGURE_STOPPING] > 0) {
        print_heading(out, "Stopping");
        fprintf(out, "%s of the pauses went to stop threads, longest %s\n", FIGURE(STOPPING),
                FIGURE(STOPPING_MAX));
    }
    for (size_t i = 0; i < summary->phase_count; i++) {
        if (i % PHASES_A_LINE == 0)
            print_heading(out, i == 0 ? "Phases" : "");
        print_safe(
            out, "%s %s", summary->phases[i].name,
            format_marked(UNIT_NS, (double)summary->phases[i].ns, summary->phase_accuracy[i]).text);
        fputs((i + 1) % PHASES_A_LINE == 0 || i + 1 == summary->phase_count ? "\n" : ", ", out);
    }
    if (knows(summary, FIGURE_CONCURRENT)) {
        print_heading(out, "Concurrent");
        fprintf(out, "%s of work beside the program; not counted as pauses\n", FIGURE(CONCURRENT));
    }
}

static bool has_sum_across(const struct heap *heap, const struct pause *pause) {
    for (const struct pause *later = pause + 1; later < heap->pauses + heap->pause_count; later++)
        if (pause_first_start_ns(later) < pause->start_ns)
            return true;
    return false;
}

/* Partial collections and slices cannot count live data, so its figures may be absent or long out
 * of date. */
static void print_live(FILE *out, const struct summary *summary) {
    print_figures(out, summary, "Live", FIGURE_LIVE_PEAK, FIGURE_LIVE_LAST, "");
    print_figures(out, summary, "Live objects", FIGURE_LIVE_OBJECTS_PEAK, FIGURE_LIVE_OBJECTS_LAST,
                  "");
    const struct heap *heap = summary->heap;
    const struct pause *full = heap_last_full_collection(heap), *latest = NULL;
    int64_t since = 0;
    for (size_t i = full ? (size_t)(full - heap->pauses) : 0; i < heap->pause_count; i++) {
        enum collection kind = pause_collection(&heap->pauses[i]);
        if (kind == COLLECTION_PARTIAL || kind == COLLECTION_SLICE) {
            latest = &heap->pauses[i];
            add_known(&since, pauses_in(latest));
        }
    }
    if (!latest)
        return;
    print_heading(out, full ? "" : "Live");
    /* A sum does not say how many of its pauses came after the full collection. */
    if (full && has_sum_across(heap, full))
        fprintf(out, "counted %s before the last pause",
                AS_TIME(latest->start_ns - full->start_ns));
    else if (full)
        fprintf(out, "counted %" PRId64 " pause%s before the end", since, since == 1 ? "" : "s");
    else if (summary->figure[FIGURE_FULL] > 0)
        fputs("unknown: no full collection gave it", out);
    else
        fputs("unknown: there was no full collection", out);
    if (latest->used_after != UNKNOWN)
        fprintf(out, "; at most %s at the last pause", AS_SIZE(latest->used_after));
    fputc('\n', out);
}

static void print_memory(FILE *out, const struct summary *summary) {
    if (knows(summary, FIGURE_ALLOCATED)) {
        print_heading(out, "Allocated");
        fputs(FIGURE(ALLOCATED), out);
        if (knows(summary, FIGURE_ALLOCATION_RATE))
            fprintf(out, ", rate %s", FIGURE(ALLOCATION_RATE));
        if (knows(summary, FIGURE_BETWEEN_FORCED))
            fprintf(out, "; %s between forced pauses", FIGURE(BETWEEN_FORCED));
        fputc('\n', out);
    }
    if (knows(summary, FIGURE_PROMOTED)) {
        print_heading(out, "Promoted");
        fprintf(out, "%s\n", FIGURE(PROMOTED));
    }
    print_figures(out, summary, "Objects", FIGURE_ALLOCATED_OBJECTS, FIGURE_UNCOLLECTABLE_OBJECTS,
                  "");
    print_live(out, summary);
    print_figures(out, summary, "Heap", FIGURE_HEAP_PEAK, FIGURE_HEAP_LAST, "");
    print_figures(out, summary, "Resident", FIGURE_RESIDENT_PEAK, FIGURE_RESIDENT_LAST, "");
    if (summary->figure[FIGURE_COMPACTIONS] + summary->figure[FIGURE_PREVENTED] > 0) {
        print_heading(out, "Compaction");
        fprintf(out, "%s ran, %s prevented", FIGURE(COMPACTIONS), FIGURE(PREVENTED));
        if (knows(summary, FIGURE_MOVED))
            fprintf(out, ", %s moved", FIGURE(MOVED));
        fputc('\n', out);
    }
}

static void print_stacks(FILE *out, const struct summary *summary) {
    for (size_t i = 0; i < summary->stack_count && i < MOST_STACKS; i++) {
        char *outline = stack_outline(summary->stacks[i].stack, 76);
        print_heading(out, i == 0 ? "Triggered by" : "");
        print_safe(out, "%" PRId64 " x %s\n", summary->stacks[i].pauses.count, outline);
        free(outline);
    }
}

static void print_warnings(FILE *out, const struct summary *summary) {
    const struct heap *heap = summary->heap;
    const char *first = NULL;
    for (size_t i = 0; i < heap->incident_count && !first; i++) {
        const struct incident *each = &heap->incidents[i];
        if (each->kind == INCIDENT_WARNING)
            first = each->details ? each->details : incident_code_names[each->code];
    }
    print_heading(out, "Warnings");
    print_safe(out, "%s%s%.66s\n", FIGURE(WARNINGS), first ? "; the first: " : "",
               first ? first : "");
}

static void print_incidents(FILE *out, const struct summary *summary, size_t damaged) {
    if (summary->figure[FIGURE_ABANDONED] > 0) {
        print_heading(out, "Abandoned");
        fprintf(out, "%s, taking %s; not counted as pauses\n", FIGURE(ABANDONED),
                FIGURE(ABANDONED_TIME));
    }
    if (summary->figure[FIGURE_WARNINGS] > 0)
        print_warnings(out, summary);
    print_heading(out, "Records lost");
    fputs(FIGURE(LOST), out);
    if (damaged > 0)
        fprintf(out, "; damaged stanzas: %zu", damaged);
    if (summary->gaps > 0)
        fprintf(out, "; gaps in the log, left out of the time: %zu", summary->gaps);
    fputc('\n', out);
}

static bool has_estimate(const struct summary *summary) {
    for (enum figure each = 0; each < FIGURE_COUNT; each++)
        if (knows(summary, each) && summary->accuracy[each] == ACCURACY_ESTIMATE)
            return true;
    return false;
}

static void print_caveats(FILE *out, const struct summary *summary) {
    if (summary->accuracy[FIGURE_LIVE_PEAK] == ACCURACY_UPPER_BOUND) {
        const char *remedy = collector_of(summary->heap)->how_to_count_live;
        fputs("  <= marks an upper bound, which is no basis for finding a leak", out);
        if (remedy)
            fprintf(out, "; %s counts", remedy);
        fputs(".\n", out);
    }
    if (has_estimate(summary))
        fputs("  ~ marks an estimate.\n", out);
    if (summary->figure[FIGURE_SUMMED] > 0)
        fprintf(out, "  Pauses that were logged only as sums: %s%s.\n", FIGURE(SUMMED),
                collector_of(summary->heap)->has_own_log ? "" : "; GCTAP_MIN_PAUSE=0 logs each");
    if (summary->blind_spot)
        print_wrapped(out, 2, summary->blind_spot);
}

void render_heap_figures(FILE *out, const struct summary *summary, size_t damaged) {
    print_pauses(out, summary);
    print_work(out, summary);
    print_memory(out, summary);
    print_stacks(out, summary);
    print_incidents(out, summary, damaged);
    print_caveats(out, summary);
}
