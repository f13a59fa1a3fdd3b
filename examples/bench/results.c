#include "results.h"

#include "command.h"

#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

static json_t *results;

static struct {
    const char *id, *title;
    const struct column *columns;
} table;

static json_t *figure_or_null(double figure) {
    return isfinite(figure) ? json_real(figure) : json_null();
}

static const char *processor_name(void) {
    const char *name = "unknown processor";
    FILE *file = fopen("/proc/cpuinfo", "re");
    if (!file)
        return name;
    for (char line[256], model[128]; fgets(line, sizeof line, file);)
        if (sscanf(line, "model name : %127[^\n]", model) == 1)
            name = text("%s", model);
    fclose(file);
    return name;
}

json_t *results_begin(size_t rounds, bool quick) {
    struct utsname system;
    uname(&system);
    const char *machine = text("%s, %ld cores, %s %s %s, compiler %s", processor_name(),
                               sysconf(_SC_NPROCESSORS_ONLN), system.sysname, system.release,
                               system.machine, __VERSION__);
    results = json_pack("{si ss si sb s[] s[]}", "schema", 1, "machine", machine, "runs",
                        (int)rounds, "quick", quick, "tables", "targets");
    return results;
}

void figure_set(json_t *row, const char *key, struct estimate figure) {
    json_object_set_new(row, key, figure_or_null(figure.value));
    if (isfinite(figure.value) && figure.low < figure.high) {
        json_object_set_new(row, text("%s_low", key), figure_or_null(figure.low));
        json_object_set_new(row, text("%s_high", key), figure_or_null(figure.high));
    } else {
        json_object_del(row, text("%s_low", key));
        json_object_del(row, text("%s_high", key));
    }
}

static double number_or(const json_t *number, double fallback) {
    return json_is_number(number) ? json_number_value(number) : fallback;
}

struct estimate figure_get(const json_t *row, const char *key) {
    double value = number_or(json_object_get(row, key), NAN);
    const json_t *low = json_object_get(row, text("%s_low", key));
    const json_t *high = json_object_get(row, text("%s_high", key));
    return low ? (struct estimate){value, number_or(low, -INFINITY), number_or(high, INFINITY)}
               : exactly(value);
}

void table_begin(const char *id, const char *title, const struct column *columns) {
    table.id = id;
    table.title = title;
    table.columns = columns;
}

static json_t *current_rows(void) {
    json_t *tables = json_object_get(results, "tables"), *entry;
    size_t index;
    json_array_foreach(tables, index, entry) {
        if (strcmp(json_string_value(json_object_get(entry, "id")), table.id) == 0)
            return json_object_get(entry, "rows");
    }
    json_t *columns = json_array(), *rows = json_array();
    for (const struct column *column = table.columns; column->key; column++)
        json_array_append_new(columns, json_pack("{ss ss* si}", "key", column->key, "heading",
                                                 column->heading, "decimals", column->decimals));
    json_array_append_new(tables, json_pack("{ss ss so so}", "id", table.id, "title", table.title,
                                            "columns", columns, "rows", rows));
    return rows;
}

void table_row(const char *name, const struct estimate *figures) {
    json_t *row = json_pack("{ss}", table.columns[0].key, name);
    for (const struct column *column = table.columns + 1; column->key; column++)
        figure_set(row, column->key, *figures++);
    json_array_append_new(current_rows(), row);
}

void verdict_set(json_t *row, enum verdict verdict) {
    static const char *const names[] = {
        [UNDECIDED] = "undecided", [MET] = "met", [MISSED] = "missed"};
    json_object_set_new(row, "verdict", json_string(names[verdict]));
    json_object_set_new(row, "met", json_boolean(verdict == MET));
}

void target(const char *name, struct estimate measured, double limit) {
    json_t *row = json_pack("{ss sf}", "name", name, "limit", limit);
    figure_set(row, "measured", measured);
    verdict_set(row, verdict_on(measured, limit));
    json_array_append_new(json_object_get(results, "targets"), row);
}
