/* Two summaries side by side. */
#include "render/render.h"

#include "analyse/change.h"
#include "common/memory.h"
#include "common/text.h"

#include <stdlib.h>

/* The text has room for these; the JSON has every figure. */
static const enum figure shown[] = {
    FIGURE_PAUSES,
    FIGURE_FULL,
    FIGURE_PARTIAL,
    FIGURE_TOTAL,
    FIGURE_PAUSED,
    FIGURE_ELAPSED,
    FIGURE_P50,
    FIGURE_P90,
    FIGURE_P99,
    FIGURE_MAX,
    FIGURE_STOPPING,
    FIGURE_CONCURRENT,
    FIGURE_ALLOCATED,
    FIGURE_PROMOTED,
    FIGURE_LIVE_PEAK,
    FIGURE_LIVE_LAST,
    FIGURE_LIVE_OBJECTS_PEAK,
    FIGURE_LIVE_OBJECTS_LAST,
    FIGURE_HEAP_PEAK,
    FIGURE_RESIDENT_PEAK,
};

static double change_percent(double before, double after) {
    double percent = relative_change(before, after);
    return isinf(percent) ? NAN : percent;
}

static double change_in(const struct summary *before, const struct summary *after,
                        enum figure figure) {
    return are_comparable(before, after, figure) ? after->figure[figure] - before->figure[figure]
                                                 : NAN;
}

static void print_row(FILE *out, const struct summary *before, const struct summary *after,
                      enum figure figure) {
    if (isnan(before->figure[figure]) && isnan(after->figure[figure]))
        return;
    fprintf(out, "%-22s %12s %12s", figures[figure].label, format_figure(before, figure).text,
            format_figure(after, figure).text);
    double change = change_in(before, after, figure);
    double percent = change_percent(before->figure[figure], after->figure[figure]);
    if (!isnan(change)) {
        const char *mark = change_mark(change_accuracy(before, after, figure));
        char *amount = string_format("%s%c%s", mark, change < 0 ? '-' : '+',
                                     format_quantity(figures[figure].unit, fabs(change)).text);
        fprintf(out, " %12s", amount);
        free(amount);
        char *share = string_format("%s%+.1f%%", mark, fabs(percent) < 0.05 ? 0 : percent);
        if (figures[figure].unit == UNIT_PERCENT)
            fputs("    points", out);
        else if (!isnan(percent))
            fprintf(out, " %9s", share);
        free(share);
    }
    fputc('\n', out);
}

/* The findings of `summary` that `other` has too, or lacks. */
static void print_findings(FILE *out, const char *verb, const struct summary *summary,
                           const struct summary *other, bool shared) {
    for (size_t i = 0; i < summary->finding_count; i++) {
        if (has_finding(other, summary->findings[i].id) != shared)
            continue;
        fprintf(out, "Finding %s: %s\n", verb, summary->findings[i].id);
        print_wrapped(out, 4, summary->findings[i].evidence);
    }
}

void render_comparison(FILE *out, const struct summary *before, const struct summary *after) {
    print_heap_title(out, "Before: ", before);
    print_heap_title(out, "After:  ", after);
    fprintf(out, "\n%-22s %12s %12s %12s\n", "", "before", "after", "change");
    for (size_t i = 0; i < COUNT_OF(shown); i++)
        print_row(out, before, after, shown[i]);
    fputs(before->finding_count + after->finding_count ? "\n" : "\nNo findings in either.\n", out);
    print_findings(out, "went", before, after, false);
    print_findings(out, "came", after, before, false);
    print_findings(out, "stayed", after, before, true);
    if (after->finding_count == 0) {
        fputs("After:\n", out);
        render_verdict(out, after);
    }
}

static json_t *finding_ids(const struct summary *summary, const struct summary *other,
                           bool shared) {
    json_t *ids = json_array();
    for (size_t i = 0; i < summary->finding_count; i++)
        if (has_finding(other, summary->findings[i].id) == shared)
            json_array_append_new(ids, json_string(summary->findings[i].id));
    return ids;
}

static json_t *change_json(json_t *change, double percent, enum accuracy accuracy) {
    const char *accuracy_name = json_is_null(change) ? NULL : accuracy_names[accuracy];
    return json_pack("{so so ss?}", "change", change, "percent",
                     quantity_json(UNIT_PERCENT, percent), "accuracy", accuracy_name);
}

/* Those of the phases that both logs have. */
static void add_phase_changes(json_t *changes, const struct summary *before,
                              const struct summary *after) {
    for (size_t i = 0; i < before->phase_count; i++) {
        double from = (double)before->phases[i].ns,
               to = summary_phase_ns(after, before->phases[i].name);
        if (isnan(to))
            continue;
        char *name = string_format(PHASE_PREFIX "%s", before->phases[i].name);
        json_object_set_new(changes, name,
                            change_json(quantity_json(UNIT_NS, to - from), change_percent(from, to),
                                        ACCURACY_EXACT));
        free(name);
    }
}

json_t *comparison_json(const struct summary *before, const struct summary *after) {
    json_t *changes = json_object();
    int64_t resolution_ns = before->resolution_ns;
    keep_highest(&resolution_ns, after->resolution_ns);
    for (enum figure each = 0; each < FIGURE_COUNT; each++) {
        double change = change_in(before, after, each);
        double percent =
            isnan(change) ? NAN : change_percent(before->figure[each], after->figure[each]);
        json_object_set_new(changes, figures[each].name,
                            change_json(figure_json(each, change, resolution_ns), percent,
                                        change_accuracy(before, after, each)));
    }
    add_phase_changes(changes, before, after);
    return json_pack("{si so so so s{so so so}}", "schema", SCHEMA_VERSION, "before",
                     heap_json(before), "after", heap_json(after), "changes", changes, "findings",
                     "came", finding_ids(after, before, false), "went",
                     finding_ids(before, after, false), "stayed", finding_ids(after, before, true));
}
