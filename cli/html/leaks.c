/* What is live by site, type and holder, with the history of each. */
#include "html/data.h"

#include "analyse/leak_words.h"
#include "render/render.h"

#include <stdlib.h>

static json_t *title_data(enum table_kind kind, const struct table_row *row) {
    if (kind == TABLE_SITES)
        return row->stack ? json_null() : json_string(*row->name ? row->name : "no stack");
    char *title = kind == TABLE_TYPES ? type_title(row) : holder_title(row);
    json_t *data = json_string(title);
    free(title);
    return data;
}

static json_t *growth_data(const struct census *census, const struct census_row *row) {
    double growth = census_growth(census, row);
    if (isnan(growth))
        return json_null();
    struct label amount = census->in_bytes && row->growth_accuracy == ACCURACY_ESTIMATE
                              ? format_estimate(fabs(growth), row->growth_error_bytes)
                              : format_marked(census->in_bytes ? UNIT_BYTES : UNIT_COUNT,
                                              fabs(growth), row->growth_accuracy);
    return json_pack("{sf ss}", "value", growth, "text", amount.text);
}

static json_t *row_data(const struct heap *heap, const struct census *census,
                        const struct census_row *row) {
    const struct table_row *latest = &row->latest;
    struct census_history history = census_history_of(heap, census, row);
    json_t *amounts = json_array();
    for (const struct census_point *at = history.points; at < history.points + history.count; at++)
        json_array_append_new(amounts,
                              measurement_json(census->in_bytes ? at->bytes : at->objects));
    struct label size = format_estimate(or_nan(latest->bytes), (double)latest->error_bytes);
    return json_pack(
        "{so so so so ss? so sb so}", "title", title_data(census->latest->kind, latest), "frames",
        stack_json(latest->stack), "chain", stack_json(latest->chain), "objects",
        measurement_json(latest->objects), "size", latest->bytes == UNKNOWN ? NULL : size.text,
        "growth", growth_data(census, row), "growing", row->growing, "history", amounts);
}

static json_t *census_data(const struct heap *heap, const struct census *census) {
    const struct table *latest = census->latest;
    json_t *places = json_array(), *rows = json_array();
    for (const struct table *table = heap->tables; table <= latest; table++)
        if (table->kind == latest->kind)
            json_array_append_new(places, json_real(place_of(heap, table->time_ns)));
    for (size_t i = 0; i < census->row_count; i++)
        json_array_append_new(rows, row_data(heap, census, &census->rows[i]));
    return json_pack("{ss sb so so so so}", "kind", table_names[latest->kind], "inBytes",
                     census->in_bytes, "places", places, "baseline",
                     census->baseline ? json_real(place_of(heap, census->baseline->time_ns))
                                      : json_null(),
                     "omitted", measurement_json(latest->omitted), "rows", rows);
}

json_t *leaks_data(const struct summary *summary) {
    const struct leaks *leaks = &summary->leaks;
    if (!leaks->verdict)
        return json_null();
    json_t *censuses = json_array();
    for (enum table_kind kind = 0; kind < TABLE_KIND_COUNT; kind++)
        if (leaks->census[kind].row_count > 0)
            json_array_append_new(censuses, census_data(summary->heap, &leaks->census[kind]));
    return json_pack("{ss sb so}", "verdict", leaks->verdict, "found", leaks_have_culprit(leaks),
                     "censuses", censuses);
}
