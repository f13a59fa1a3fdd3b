/* What the page says of a whole heap, in the figures and words of the text report. */
#include "html/data.h"

#include "analyse/findings/findings.h"
#include "collectors/collector.h"
#include "common/memory.h"
#include "render/render.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    enum figure figure;
    bool unless_zero;
} headlines[] = {
    {FIGURE_PAUSED, false},       {FIGURE_TOTAL, false},
    {FIGURE_PAUSES, false},       {FIGURE_P50, false},
    {FIGURE_P99, false},          {FIGURE_MAX, false},
    {FIGURE_FULL, false},         {FIGURE_PARTIAL, true},
    {FIGURE_SLICES, true},        {FIGURE_ALLOCATION_RATE, false},
    {FIGURE_LIVE_PEAK, false},    {FIGURE_LIVE_OBJECTS_PEAK, false},
    {FIGURE_HEAP_PEAK, false},    {FIGURE_RESIDENT_PEAK, false},
    {FIGURE_OUT_OF_MEMORY, true}, {FIGURE_LOST, true},
};

static json_t *figures_data(const struct summary *summary) {
    json_t *known = json_object();
    for (enum figure each = 0; each < FIGURE_COUNT; each++)
        if (!isnan(summary->figure[each]))
            json_object_set_new(
                known, figures[each].name,
                json_pack("{ss ss sf}", "label", figures[each].label, "text",
                          format_figure(summary, each).text, "value",
                          isfinite(summary->figure[each]) ? summary->figure[each] : 0.0));
    return known;
}

static json_t *headlines_data(const struct summary *summary) {
    json_t *names = json_array();
    for (size_t i = 0; i < COUNT_OF(headlines); i++) {
        double value = summary->figure[headlines[i].figure];
        if (headlines[i].unless_zero ? value > 0 : !isnan(value))
            json_array_append_new(names, json_string(figures[headlines[i].figure].name));
    }
    return names;
}

static int rank_of_finding(const char *id) {
    size_t rank = 0;
    while (finding_id_at(rank) && strcmp(finding_id_at(rank), id) != 0)
        rank++;
    return (int)rank;
}

static json_t *findings_data(const struct summary *summary) {
    json_t *findings = json_array();
    for (size_t i = 0; i < summary->finding_count; i++) {
        const struct finding *each = &summary->findings[i];
        json_array_append_new(findings, json_pack("{ss si ss ss}", "id", each->id, "rank",
                                                  rank_of_finding(each->id), "evidence",
                                                  each->evidence, "advice", each->advice));
    }
    return findings;
}

static json_t *notes_data(const struct summary *summary) {
    json_t *notes = json_array();
    for (size_t i = 0; i < summary->note_count; i++)
        json_array_append_new(notes, json_pack("{ss ss}", "id", summary->notes[i].id, "text",
                                               summary->notes[i].text));
    return notes;
}

static json_t *triggers_data(const struct summary *summary) {
    json_t *triggers = json_array();
    for (size_t i = 0; i < summary->stack_count; i++) {
        const struct stack_tally *each = &summary->stacks[i];
        json_array_append_new(triggers, json_pack("{so sI sI}", "frames", stack_json(each->stack),
                                                  "count", (json_int_t)each->pauses.count, "total",
                                                  (json_int_t)each->pauses.total_ns));
    }
    return triggers;
}

static json_t *releases_data(const struct summary *summary) {
    json_t *releases = json_array();
    for (size_t i = 0; i < summary->call_count; i++)
        if (summary->calls[i].released_bytes != UNKNOWN)
            json_array_append_new(releases, json_pack("[ss]", summary->calls[i].function,
                                                      AS_SIZE(summary->calls[i].released_bytes)));
    return releases;
}

static json_t *settings_data(const struct heap *heap) {
    json_t *settings = json_array();
    for (size_t i = 0; i < heap->setting_count; i++)
        json_array_append_new(settings,
                              json_pack("[ss]", heap->settings[i].name, heap->settings[i].value));
    return settings;
}

static json_t *live_data(const struct summary *summary) {
    /* The finding about a leak has said the same. */
    const char *text = is_leaking(&summary->live) ? NULL : summary->live_text;
    const char *remedy = summary->accuracy[FIGURE_LIVE_PEAK] == ACCURACY_UPPER_BOUND
                             ? collector_of(summary->heap)->how_to_count_live
                             : NULL;
    return json_pack("{ss ss? ss?}", "verdict", live_trend_verdict(&summary->live), "text", text,
                     "howToCount", remedy);
}

static json_t *clock_data(const struct summary *summary) {
    const struct heap *heap = summary->heap;
    bool timed = heap_is_timed(heap);
    return json_pack("{sb sf sf so sb sb}", "timed", timed, "from",
                     timed ? (double)heap->from_ns : 0.0, "to",
                     timed ? (double)heap->until_ns : (double)(heap->pause_count + 1), "epochUs",
                     measurement_json(timed ? heap->epoch_us : UNKNOWN), "utc",
                     heap->clock == HEAP_CLOCK_UPTIME, "sumsMayWait", summary->sums_may_wait);
}

json_t *overview_data(const struct summary *summary) {
    char *title = heap_title(summary->heap);
    json_t *overview = json_pack(
        "{ss so so so so so so ss? sb so so so}", "title", title, "clock", clock_data(summary),
        "figures", figures_data(summary), "headlines", headlines_data(summary), "findings",
        findings_data(summary), "notes", notes_data(summary), "live", live_data(summary),
        "blindSpot", summary->blind_spot, "ownLog", collector_of(summary->heap)->has_own_log,
        "triggers", triggers_data(summary), "releases", releases_data(summary), "settings",
        settings_data(summary->heap));
    free(title);
    return overview;
}
