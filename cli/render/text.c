/* The text report: which heaps it shows, and their findings. */
#include "render/render.h"

#include "common/memory.h"
#include "common/order.h"
#include "common/text.h"
#include "render/leaks.h"

#include <stdlib.h>

enum { MOST_HEAPS = 6, MOST_DIAGNOSED = 3 };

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

void render_verdict(FILE *out, const struct summary *summary) {
    if (!is_leaking(&summary->live)) /* or the finding has said it */
        print_wrapped(out, 2, summary->live_text);
    for (size_t i = 0; i < summary->note_count; i++)
        print_wrapped(out, 2, summary->notes[i].text);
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

/* Of the heap that is shown in full, and a word on the others where it is not the whole truth. */
static void print_verdicts(FILE *out, const struct summary *const *ranked, size_t count) {
    const struct summary *shown = ranked[0];
    size_t in_doubt = 0, findings = shown->finding_count;
    for (size_t i = 1; i < count; i++) {
        findings += ranked[i]->finding_count;
        in_doubt += ranked[i]->note_count > 0 || is_in_doubt(&ranked[i]->live);
    }
    if (findings > 0 && (!is_leaking(&shown->live) || shown->note_count > 0))
        fputs("\nNotes\n", out);
    render_verdict(out, shown);
    if (in_doubt > 0)
        fprintf(
            out,
            "  Other heaps that have notes, or leave a leak in doubt: %zu; --heap N shows each.\n",
            in_doubt);
}

/* The heap that leaks need not be the one that paused longest. */
static void print_leaks(FILE *out, const struct summary *const *ranked, size_t count) {
    const struct summary *shown = ranked[0];
    size_t leaking = 0;
    for (size_t i = 0; i < count; i++)
        if (leaks_have_culprit(&ranked[i]->leaks) ? leaking++ == 0 : !shown->leaks.verdict)
            shown = ranked[i];
    if (!shown->leaks.verdict)
        return;
    fputc('\n', out);
    if (count > 1)
        print_heap_title(out, "What is live in ", shown);
    else
        fputs("What is live\n", out);
    render_leaks(out, shown);
    if (leaking > 1)
        fprintf(out, "  Other heaps with a culprit: %zu; --json has them all.\n", leaking - 1);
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
        render_heap_figures(out, ranked[0], damaged);
        print_leaks(out, ranked, count);
        print_all_findings(out, ranked, count);
        print_verdicts(out, ranked, count);
    }
    free(ranked);
}
