#include "render/render.h"

#include "common/memory.h"
#include "common/order.h"
#include "common/text.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_HEAPS = 6, MOST_CALLS = 6, MOST_STACKS = 3, MOST_DIAGNOSED = 3 };

#define FIGURE(name) (format_figure(summary, FIGURE_##name).text)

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

static void print_pauses(FILE *out, const struct summary *summary) {
    print_heading(out, "Pauses");
    fprintf(out, "%s, taking %s", FIGURE(PAUSES), FIGURE(TOTAL));
    if (knows(summary, FIGURE_PAUSED))
        fprintf(out, ": %s of %s", FIGURE(PAUSED), FIGURE(ELAPSED));
    fputc('\n', out);
    for (int cause = 0; cause < CAUSE_COUNT; cause++) {
        const struct tally *tally = &summary->by_cause[cause];
        if (tally->count > 0 && cause != CAUSE_CALL)
            fprintf(out, "    %-10s %" PRId64 ", taking %s, longest %s\n", cause_names[cause],
                    tally->count, AS_TIME(tally->total_ns), AS_TIME(tally->max_ns));
    }
    for (size_t i = 0; i < summary->call_count && i < MOST_CALLS; i++) {
        const struct call_tally *tally = &summary->calls[i];
        print_safe(out, "    %-10s %" PRId64 ", taking %s, longest %s, releasing %s\n",
                   tally->function, tally->calls.count, AS_TIME(tally->calls.total_ns),
                   AS_TIME(tally->calls.max_ns), AS_SIZE(or_nan(tally->released_bytes)));
    }
    print_figures(out, summary, "Length", FIGURE_MEAN, FIGURE_MAX, "");
    if (summary->heap->pause_count > 0)
        print_figures(out, summary, "Utilisation", FIGURE_MMU_1MS, FIGURE_MMU_1S, "least in any ");
    print_figures(out, summary, "Phases", FIGURE_MARK, FIGURE_SCAVENGE, "");
}

/* Nursery collections cannot count live data, so its figures may be absent or long out of date. */
static void print_live(FILE *out, const struct summary *summary) {
    print_figures(out, summary, "Live", FIGURE_LIVE_PEAK, FIGURE_LIVE_LAST, "");
    const struct heap *heap = summary->heap;
    const struct pause *full = heap_last_full_collection(heap), *latest = NULL;
    size_t since = 0;
    for (size_t i = full ? (size_t)(full - heap->pauses) : 0; i < heap->pause_count; i++) {
        if (pause_collection(&heap->pauses[i]) == COLLECTION_PARTIAL) {
            latest = &heap->pauses[i];
            since++;
        }
    }
    if (!latest)
        return;
    print_heading(out, full ? "" : "Live");
    if (full)
        fprintf(out, "counted %zu pause%s before the end", since, since == 1 ? "" : "s");
    else
        fputs("unknown: there was no full collection", out);
    if (latest->used_after != UNKNOWN)
        fprintf(out, "; at most %s at the last pause", AS_SIZE(latest->used_after));
    fputc('\n', out);
}

static void print_memory(FILE *out, const struct summary *summary) {
    if (knows(summary, FIGURE_ALLOCATED)) {
        print_heading(out, "Allocated");
        fprintf(out, "%s, rate %s\n", FIGURE(ALLOCATED), FIGURE(ALLOCATION_RATE));
    }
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

static void print_incidents(FILE *out, const struct summary *summary, size_t damaged) {
    if (summary->figure[FIGURE_ABANDONED] > 0) {
        print_heading(out, "Abandoned");
        fprintf(out, "%s, taking %s; not counted as pauses\n", FIGURE(ABANDONED),
                FIGURE(ABANDONED_TIME));
    }
    const struct heap *heap = summary->heap;
    for (size_t i = 0; i < heap->incident_count; i++) {
        if (heap->incidents[i].kind == INCIDENT_WARNING && heap->incidents[i].details) {
            print_heading(out, "Warnings");
            print_safe(out, "%s; the first: %.66s\n", FIGURE(WARNINGS), heap->incidents[i].details);
            break;
        }
    }
    print_heading(out, "Records lost");
    fputs(FIGURE(LOST), out);
    if (damaged > 0)
        fprintf(out, "; damaged stanzas: %zu", damaged);
    if (summary->gaps > 0)
        fprintf(out, "; gaps in the log, left out of the time: %zu", summary->gaps);
    fputc('\n', out);
}

static void print_accuracy(FILE *out, const struct summary *summary) {
    if (summary->live_accuracy == ACCURACY_UPPER_BOUND)
        fputs("  <= marks an upper bound, which is no basis for finding a leak; GCTAP_LIVE=exact "
              "counts.\n",
              out);
    for (enum figure each = 0; each < FIGURE_COUNT; each++) {
        if (knows(summary, each) && figure_accuracy(summary, each) == ACCURACY_ESTIMATE) {
            fputs("  ~ marks an estimate.\n", out);
            return;
        }
    }
}

void print_heap_title(FILE *out, const char *prefix, const struct summary *summary) {
    char *title = heap_title(summary->heap);
    print_safe(out, "%s%s\n", prefix, title);
    free(title);
}

void render_findings(FILE *out, const struct summary *summary) {
    for (size_t i = 0; i < summary->finding_count; i++) {
        fprintf(out, "  %s\n", summary->findings[i].id);
        print_wrapped(out, 4, summary->findings[i].evidence);
        print_wrapped(out, 4, summary->findings[i].advice);
    }
}

static int compare_busiest(const void *left, const void *right) {
    const struct summary *a = *(const struct summary *const *)left,
                         *b = *(const struct summary *const *)right;
    ORDER_BY(b->figure[FIGURE_TOTAL], a->figure[FIGURE_TOTAL]);
    ORDER_BY(a, b);
    return 0;
}

size_t busiest_heap(const struct summary *summaries, size_t count) {
    size_t busiest = 0;
    for (size_t i = 1; i < count; i++)
        if (summaries[i].figure[FIGURE_TOTAL] > summaries[busiest].figure[FIGURE_TOTAL])
            busiest = i;
    return busiest;
}

static void print_table(FILE *out, const struct summary *const *ranked, size_t count,
                        const struct summary *first) {
    fprintf(out, "%6s %8s %10s %10s %10s\n", "--heap", "pauses", "paused", "longest", "peak heap");
    for (size_t i = 0; i < count && i < MOST_HEAPS; i++) {
        const struct summary *summary = ranked[i];
        fprintf(out, "%6td %8s %10s %10s %10s", summary - first + 1, FIGURE(PAUSES), FIGURE(TOTAL),
                FIGURE(MAX), FIGURE(HEAP_PEAK));
        print_heap_title(out, "  ", summary);
    }
    if (count > MOST_HEAPS)
        fprintf(out, "and %zu heaps that paused less; --json has them all\n", count - MOST_HEAPS);
    fputc('\n', out);
}

static void print_all_findings(FILE *out, const struct summary *const *ranked, size_t count) {
    size_t diagnosed = 0;
    for (size_t i = 0; i < count; i++) {
        if (ranked[i]->finding_count == 0 || ++diagnosed > MOST_DIAGNOSED)
            continue;
        fputc('\n', out);
        if (count > 1)
            print_heap_title(out, "Findings for ", ranked[i]);
        else
            fputs("Findings\n", out);
        render_findings(out, ranked[i]);
    }
    if (diagnosed == 0)
        fputs("\nNo findings.\n", out);
    if (diagnosed > MOST_DIAGNOSED)
        fprintf(out, "\n%zu more heaps have findings; --json has them all\n",
                diagnosed - MOST_DIAGNOSED);
}

void render_text(FILE *out, const struct summary *summaries, size_t count, size_t damaged) {
    const struct summary **ranked = zeroed(count, sizeof(const struct summary *));
    for (size_t i = 0; i < count; i++)
        ranked[i] = &summaries[i];
    qsort(ranked, count, sizeof(const struct summary *), compare_busiest);
    if (count > 1)
        print_table(out, ranked, count, summaries);
    if (count > 0) {
        print_heap_title(out, "", ranked[0]);
        print_pauses(out, ranked[0]);
        print_memory(out, ranked[0]);
        print_stacks(out, ranked[0]);
        print_incidents(out, ranked[0], damaged);
        print_accuracy(out, ranked[0]);
        print_all_findings(out, ranked, count);
    }
    free(ranked);
}
