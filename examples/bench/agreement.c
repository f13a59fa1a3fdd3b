#include "agreement.h"

#include "command.h"
#include "results.h"

#include <stdlib.h>

static int by_value(const void *first, const void *second) {
    double a = ((const struct estimate *)first)->value,
           b = ((const struct estimate *)second)->value;
    return (a > b) - (a < b);
}

static void merge_figure(json_t *merged, json_t *const *rows, size_t count, const char *key) {
    struct estimate figures[MOST_REPEATS];
    size_t known = 0;
    double low = -INFINITY, high = INFINITY; /* of what all the intervals share */
    json_t *values = json_array();
    for (size_t i = 0; i < count; i++) {
        struct estimate figure = figure_get(rows[i], key);
        json_array_append(values, json_object_get(rows[i], key));
        if (isnan(figure.value))
            continue;
        figures[known++] = figure;
        if (figure.low < figure.high) {
            low = fmax(low, figure.low);
            high = fmin(high, figure.high);
        }
    }
    json_object_set_new(merged, text("%s_runs", key), values);
    if (known == 0)
        return;
    qsort(figures, known, sizeof *figures, by_value);
    struct estimate middle = figures[known / 2];
    double range = figures[known - 1].value - figures[0].value;
    bool agrees =
        known == count && low <= high && 100 * range <= AGREEMENT_PERCENT * fabs(middle.value);
    figure_set(merged, key, middle);
    json_object_set_new(merged, text("%s_agrees", key), json_boolean(agrees));
}

static json_t *element(const json_t *object, const char *key, size_t index) {
    return json_array_get(json_object_get(object, key), index);
}

static void merge_table(json_t *table, const json_t *runs, size_t place) {
    size_t count = json_array_size(runs);
    json_t *merged, *column, *rows[MOST_REPEATS];
    for (size_t r = 0; (merged = element(table, "rows", r)); r++) {
        for (size_t i = 0; i < count; i++)
            rows[i] = element(element(json_array_get(runs, i), "tables", place), "rows", r);
        for (size_t c = 1; (column = element(table, "columns", c)); c++)
            merge_figure(merged, rows, count, json_string_value(json_object_get(column, "key")));
    }
}

static void merge_target(json_t *merged, const json_t *runs, size_t place) {
    size_t count = json_array_size(runs);
    json_t *rows[MOST_REPEATS];
    for (size_t i = 0; i < count; i++) {
        rows[i] = element(json_array_get(runs, i), "targets", place);
        if (!json_equal(json_object_get(rows[i], "verdict"), json_object_get(merged, "verdict")))
            verdict_set(merged, UNDECIDED);
    }
    merge_figure(merged, rows, count, "measured");
}

json_t *agreement_of(const json_t *runs) {
    json_t *merged = json_deep_copy(json_array_get(runs, 0)), *entry;
    json_object_set_new(merged, "repeats", json_integer((json_int_t)json_array_size(runs)));
    for (size_t i = 0; (entry = element(merged, "tables", i)); i++)
        merge_table(entry, runs, i);
    for (size_t i = 0; (entry = element(merged, "targets", i)); i++)
        merge_target(entry, runs, i);
    return merged;
}
