#include "launch/digest.h"

#include "analyse/liveness.h"
#include "collectors/collector.h"
#include "common/memory.h"
#include "common/text.h"
#include "model/totals.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_HEAPS_SHOWN = 5 };

static const struct {
    enum figure figure;
    const char *label;
} sizes[] = {
    {FIGURE_LIVE_PEAK, "live"},
    {FIGURE_LIVE_OBJECTS_PEAK, "live objects"},
    {FIGURE_HEAP_PEAK, "heap"},
    {FIGURE_RESIDENT_PEAK, "resident"},
};

static double paused_ns(const struct summary *summary) {
    return summary->heap->pause_count ? summary->figure[FIGURE_TOTAL] : 0;
}

static int longest_paused_first(const void *left, const void *right) {
    double difference = paused_ns(right) - paused_ns(left);
    return (difference > 0) - (difference < 0);
}

static void print_pauses(const struct summary *summary) {
    const struct heap *heap = summary->heap;
    char *title = heap_title(heap);
    const char *state = heap_liveness(heap) == LIVENESS_RUNNING ? ", still running" : "";
    long long count = heap_tally(heap).count;
    if (count == 0)
        message("%s%s: hooked, and no pause was logged", title, state);
    else if (isnan(summary->figure[FIGURE_PAUSED]))
        message("%s%s: %lld pause%s, %s in all, longest %s", title, state, count,
                count == 1 ? "" : "s", format_figure(summary, FIGURE_TOTAL).text,
                format_figure(summary, FIGURE_MAX).text);
    else
        message("%s%s: %lld pause%s, %s in all (%s of the time), longest %s", title, state, count,
                count == 1 ? "" : "s", format_figure(summary, FIGURE_TOTAL).text,
                format_figure(summary, FIGURE_PAUSED).text,
                format_figure(summary, FIGURE_MAX).text);
    free(title);
}

/* Where each pause was one full collection, the count of pauses has said it all. */
static void print_collections(const struct summary *summary) {
    const double *figure = summary->figure;
    if (figure[FIGURE_PARTIAL] > 0 || figure[FIGURE_SLICES] > 0)
        message("  collections: %.0f full, %.0f partial", figure[FIGURE_FULL],
                figure[FIGURE_PARTIAL]);
}

static void print_sizes(const struct summary *summary) {
    char line[COUNT_OF(sizes) * 2 * sizeof(struct label)], *end = line;
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        if (!isnan(summary->figure[sizes[i].figure]))
            end += sprintf(end, "%s%s %s", end == line ? "" : ", ", sizes[i].label,
                           format_figure(summary, sizes[i].figure).text);
    if (end != line)
        message("  at most: %s", line);
}

static void print_what_is_missing(const struct summary *summary) {
    struct totals whole_life = heap_totals(summary->heap);
    long long pauses = totals_pause_count(&whole_life);
    if (summary->figure[FIGURE_LOST] > 0)
        message("  %.0f stanzas were lost, so these figures are too low",
                summary->figure[FIGURE_LOST]);
    else if (pauses > heap_tally(summary->heap).count)
        message("  that is what rotation has left of %lld pauses", pauses);
}

static void print_heap(const struct summary *summary) {
    print_pauses(summary);
    print_collections(summary);
    print_sizes(summary);
    print_what_is_missing(summary);
    for (size_t i = 0; i < summary->finding_count; i++) {
        const struct finding *finding = &summary->findings[i];
        char *paragraph =
            string_format("%s: %s %s", finding->id, finding->evidence, finding->advice);
        print_wrapped(stderr, sizeof "gctap:  ", paragraph);
        free(paragraph);
    }
    if (summary->live.building) /* a fast leak gets no finding, and must not pass in silence */
        print_wrapped(stderr, sizeof "gctap:  ", summary->live_text);
}

void digest_print(const struct summary *summaries, size_t count) {
    size_t findings_not_shown = 0;
    long long pauses = 0;
    double total_ns = 0;
    struct summary *ranked = zeroed(count, sizeof *ranked);
    for (size_t i = 0; i < count; i++)
        ranked[i] = summaries[i];
    qsort(ranked, count, sizeof *ranked, longest_paused_first);
    for (size_t i = 0; i < count; i++) {
        if (i < MOST_HEAPS_SHOWN)
            print_heap(&ranked[i]);
        else
            findings_not_shown += ranked[i].finding_count;
        pauses += heap_tally(ranked[i].heap).count;
        total_ns += paused_ns(&ranked[i]);
    }
    if (count > MOST_HEAPS_SHOWN)
        message("and %zu more, with %zu findings", count - MOST_HEAPS_SHOWN, findings_not_shown);
    if (count > 1 && pauses > 0)
        message("all %zu heaps: %lld pauses, %s in all", count, pauses, AS_TIME(total_ns));
    free(ranked);
}

static void print_verdict(const struct summary *summary, bool among_others) {
    const struct leaks *leaks = &summary->leaks;
    char *title = heap_title(summary->heap);
    message("what is live%s%s:", among_others ? " in " : "", among_others ? title : "");
    free(title);
    if (leaks->site_stack && strchr(leaks->site_stack, FRAME_SEPARATOR)) {
        char *outline = stack_outline(leaks->site_stack, 170);
        char *line = string_format("The stack that grows: %s", outline);
        print_wrapped(stderr, sizeof "gctap:  ", line);
        free(line);
        free(outline);
    }
    print_wrapped(stderr, sizeof "gctap:  ", leaks->verdict);
}

static void explain_lack_of_tables(const struct summary *summaries, size_t count) {
    bool supported = false;
    for (size_t i = 0; i < count; i++)
        supported |= collector_of(summaries[i].heap)->tells_leaks;
    message("--leaks recorded nothing: %s",
            supported
                ? "a census needs a full collection that gctap can look into; try a longer run"
                : "this collector gave no census of its objects");
}

void digest_print_leaks(const struct summary *summaries, size_t count, bool expected) {
    const struct summary *longest_lived = NULL;
    size_t leaking = 0;
    for (const struct summary *each = summaries; each < summaries + count; each++) {
        if (leaks_have_culprit(&each->leaks) && ++leaking <= MOST_HEAPS_SHOWN)
            print_verdict(each, count > 1);
        if (each->leaks.verdict &&
            (!longest_lived || each->heap->until_ns > longest_lived->heap->until_ns))
            longest_lived = each;
    }
    if (leaking > MOST_HEAPS_SHOWN)
        message("and %zu more heaps have a culprit", leaking - MOST_HEAPS_SHOWN);
    else if (leaking == 0 && longest_lived)
        print_verdict(longest_lived, count > 1);
    else if (leaking == 0 && expected && count > 0)
        explain_lack_of_tables(summaries, count);
}
