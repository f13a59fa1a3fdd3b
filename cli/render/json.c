#include "render/render.h"

#include "common/memory.h"
#include "common/text.h"
#include "render/leaks.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_STACKS = 10 };

json_t *measurement_json(int64_t measurement) {
    return measurement == UNKNOWN ? json_null() : json_integer(measurement);
}

json_t *quantity_json(enum unit unit, double value) {
    if (!isfinite(value))
        return json_null();
    if (unit == UNIT_NS)
        return json_real(round(value) / NS_PER_MS);
    if (unit == UNIT_PERCENT)
        return json_real(round(value * 1e4) / 1e4);
    return fabs(value) < 0x1p63 ? json_integer(llround(value)) : json_real(value);
}

json_t *figure_json(enum figure figure, double value, int64_t resolution_ns) {
    if (figure == FIGURE_MEAN)
        value = round(value / (double)resolution_ns) * (double)resolution_ns;
    return quantity_json(figures[figure].unit, value);
}

json_t *string_json(const char *string) {
    return string ? json_string(string) : json_null();
}

json_t *stack_json(const char *stack) {
    if (!stack)
        return json_null();
    json_t *frames = json_array();
    for (const char *end;; stack = end + 1) {
        end = strchrnul(stack, FRAME_SEPARATOR);
        json_array_append_new(frames, json_stringn(stack, (size_t)(end - stack)));
        if (!*end)
            return frames;
    }
}

void write_json(FILE *out, json_t *value, size_t flags) {
    /* Fifteen digits print 0.64 as 0.64. */
    char *text = checked(json_dumps(value, flags | JSON_REAL_PRECISION(15) | JSON_ENSURE_ASCII));
    fputs(text, out);
    free(text);
    json_decref(value);
}

void print_json(json_t *value) {
    write_json(stdout, value, JSON_INDENT(2));
    putchar('\n');
}

static json_t *tally_json(const struct tally *tally) {
    return json_pack("{sI so so}", "pauses", (json_int_t)tally->count, "total_ms",
                     quantity_json(UNIT_NS, (double)tally->total_ns), "max_ms",
                     quantity_json(UNIT_NS, tally->count ? (double)tally->max_ns : NAN));
}

static void add_figures(json_t *object, const struct summary *summary) {
    for (enum figure each = 0; each < FIGURE_COUNT; each++) {
        const struct figure_info *info = &figures[each];
        if (info->group && !json_object_get(object, info->group))
            json_object_set_new(object, info->group, json_object());
        json_object_set_new(info->group ? json_object_get(object, info->group) : object, info->key,
                            figure_json(each, summary->figure[each], summary->resolution_ns));
    }
    for (size_t i = 0; i < summary->phase_count; i++)
        json_object_set_new(json_object_get(object, figures[FIGURE_MARK].group),
                            summary->phases[i].name,
                            quantity_json(UNIT_NS, (double)summary->phases[i].ns));
}

/* Whether every known figure in the group of this one is just as accurate. */
static bool speaks_for_group(const struct summary *summary, enum figure figure) {
    for (enum figure each = 0; each < FIGURE_COUNT; each++)
        if (figures[each].group && strcmp(figures[each].group, figures[figure].group) == 0 &&
            !isnan(summary->figure[each]) && summary->accuracy[each] != summary->accuracy[figure])
            return false;
    return true;
}

static json_t *accuracy_json(const struct summary *summary) {
    json_t *inexact = json_object();
    for (enum figure each = 0; each < FIGURE_COUNT; each++) {
        const struct figure_info *info = &figures[each];
        if (summary->accuracy[each] == ACCURACY_EXACT || isnan(summary->figure[each]))
            continue;
        char *path = !info->group ? string_format("%s", info->key)
                     : speaks_for_group(summary, each)
                         ? string_format("%s", info->group)
                         : string_format("%s.%s", info->group, info->key);
        json_object_set_new(inexact, path, json_string(accuracy_names[summary->accuracy[each]]));
        free(path);
    }
    return inexact;
}

static json_t *causes_json(const struct summary *summary) {
    if (summary->by_cause[CAUSE_UNKNOWN].count > 0)
        return json_null();
    json_t *causes = json_object();
    for (int cause = 0; cause < CAUSE_UNKNOWN; cause++)
        json_object_set_new(causes, cause_names[cause], tally_json(&summary->by_cause[cause]));
    return causes;
}

static json_t *stacks_json(const struct summary *summary) {
    json_t *stacks = json_array();
    for (size_t i = 0; i < summary->stack_count && i < MOST_STACKS; i++) {
        json_t *entry = tally_json(&summary->stacks[i].pauses);
        json_object_set_new(entry, "frames", stack_json(summary->stacks[i].stack));
        json_array_append_new(stacks, entry);
    }
    return stacks;
}

static json_t *calls_json(const struct summary *summary) {
    json_t *calls = json_object();
    for (size_t i = 0; i < summary->call_count; i++) {
        json_t *entry = tally_json(&summary->calls[i].calls);
        json_object_set_new(entry, "released_bytes",
                            measurement_json(summary->calls[i].released_bytes));
        json_object_set_new(calls, summary->calls[i].function, entry);
    }
    return calls;
}

static json_t *findings_json(const struct summary *summary) {
    json_t *findings = json_array();
    for (size_t i = 0; i < summary->finding_count; i++) {
        const struct finding *finding = &summary->findings[i];
        json_array_append_new(findings,
                              json_pack("{ss ss++ ss ss}", "id", finding->id, "message",
                                        finding->evidence, " ", finding->advice, "evidence",
                                        finding->evidence, "advice", finding->advice));
    }
    return findings;
}

static json_t *trend_json(const struct summary *summary) {
    const struct live_trend *live = &summary->live;
    const struct trend *trend = &live->trend;
    bool known = trend->course > COURSE_TOO_SHORT;
    bool timed = known && heap_is_timed(summary->heap);
    return json_pack(
        "{ss ss sI so so so so ss}", "verdict", live_trend_verdict(live), "unit",
        live->unit == UNIT_BYTES ? "bytes" : "objects", "samples", (json_int_t)trend->sample_count,
        "from", quantity_json(live->unit, known ? trend->from.size : NAN), "to",
        quantity_json(live->unit, known ? trend->to.size : NAN), "span_ms",
        quantity_json(UNIT_NS, timed ? (double)trend_span_ns(trend) : NAN), "per_second",
        quantity_json(live->unit, timed ? trend->per_second : NAN), "message", summary->live_text);
}

static json_t *notes_json(const struct summary *summary) {
    json_t *notes = json_array();
    for (size_t i = 0; i < summary->note_count; i++)
        json_array_append_new(notes, json_pack("{ss ss}", "id", summary->notes[i].id, "message",
                                               summary->notes[i].text));
    return notes;
}

json_t *heap_json(const struct summary *summary) {
    const struct heap *heap = summary->heap;
    json_t *object = json_object(), *settings = json_object();
    json_object_set_new(object, "collector", string_json(heap->collector));
    json_object_set_new(object, "version", string_json(heap->version));
    json_object_set_new(object, "policy", string_json(heap->policy));
    json_object_set_new(object, "program", string_json(heap->program));
    json_object_set_new(object, "pid", measurement_json(heap->pid));
    json_object_set_new(object, "heap", measurement_json(heap->number));
    for (size_t i = 0; i < heap->setting_count; i++)
        json_object_set_new(settings, heap->settings[i].name, json_string(heap->settings[i].value));
    json_object_set_new(object, "settings", settings);
    json_object_set_new(object, "finished", json_boolean(heap->finished));
    json_object_set_new(object, "gaps", json_integer((json_int_t)summary->gaps));
    add_figures(object, summary);
    json_object_set_new(object, "accuracy", accuracy_json(summary));
    json_object_set_new(object, "blind_spot", string_json(summary->blind_spot));
    json_object_set_new(object, "unmapped_bytes", measurement_json(heap->unmapped_bytes));
    json_object_set_new(object, "causes", causes_json(summary));
    json_object_set_new(object, "calls", calls_json(summary));
    json_object_set_new(object, "stacks", stacks_json(summary));
    json_object_set_new(object, "leaks", leaks_json(summary));
    json_object_set_new(object, "findings", findings_json(summary));
    json_object_set_new(object, "trend", trend_json(summary));
    json_object_set_new(object, "notes", notes_json(summary));
    return object;
}

json_t *report_json(const struct summary *summaries, size_t count, size_t damaged) {
    json_t *heaps = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(heaps, heap_json(&summaries[i]));
    return json_pack("{si sI so}", "schema", SCHEMA_VERSION, "damaged", (json_int_t)damaged,
                     "heaps", heaps);
}
