#include "results.h"

#include "command.h"

#include <err.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

enum { MOST_COLUMNS = 8 };

static FILE *markdown;
static json_t *results, *targets;

static struct {
    const char *title;
    const struct column *columns;
    json_t *rows;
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

void results_begin(FILE *output, size_t runs, bool quick) {
    struct utsname system;
    uname(&system);
    const char *machine = text("%s, %ld cores, %s %s %s, compiler %s", processor_name(),
                               sysconf(_SC_NPROCESSORS_ONLN), system.sysname, system.release,
                               system.machine, __VERSION__);
    markdown = output;
    targets = json_array();
    results = json_pack("{si ss si sb s[] so}", "schema", 1, "machine", machine, "runs", (int)runs,
                        "quick", quick, "tables", "targets", targets);
    if (markdown)
        fprintf(markdown, "%s; `--runs %zu`.%s\n", machine, runs,
                quick ? " With `--quick`, the figures mean nothing." : "");
}

static const char *cell_text(const json_t *row, const struct column *column) {
    const json_t *cell = json_object_get(row, column->key);
    if (json_is_string(cell))
        return json_string_value(cell);
    if (json_is_boolean(cell))
        return json_is_true(cell) ? "met" : "MISSED";
    if (!json_is_number(cell))
        return "-";
    return column->decimals < 0 ? text("%g", json_number_value(cell))
                                : text("%.*f", column->decimals, json_number_value(cell));
}

static int column_width(const json_t *rows, const struct column *column) {
    size_t width = strlen(column->heading);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        size_t length = strlen(cell_text(json_array_get(rows, i), column));
        width = length > width ? length : width;
    }
    return (int)width;
}

static void print_table(const char *title, const struct column *columns, const json_t *rows) {
    if (!markdown)
        return;
    int widths[MOST_COLUMNS];
    size_t count = 0;
    fprintf(markdown, "\n### %s\n\n", title);
    for (; columns[count].key; count++) {
        widths[count] = column_width(rows, &columns[count]);
        fprintf(markdown, "| %*s ", count ? widths[count] : -widths[count], columns[count].heading);
    }
    fputs("|\n", markdown);
    for (size_t c = 0; c < count; c++) {
        fputc('|', markdown);
        for (int i = 0; i <= widths[c]; i++)
            fputc('-', markdown);
        fputc(c ? ':' : '-', markdown);
    }
    fputs("|\n", markdown);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        for (size_t c = 0; c < count; c++)
            fprintf(markdown, "| %*s ", c ? widths[c] : -widths[c],
                    cell_text(json_array_get(rows, i), &columns[c]));
        fputs("|\n", markdown);
    }
    fflush(markdown);
}

void table_begin(const char *id, const char *title, const struct column *columns) {
    table.title = title;
    table.columns = columns;
    table.rows = json_array();
    json_array_append_new(json_object_get(results, "tables"),
                          json_pack("{ss ss so}", "id", id, "title", title, "rows", table.rows));
}

void table_row(const char *name, const double *figures) {
    json_t *row = json_pack("{ss}", table.columns[0].key, name);
    for (const struct column *column = table.columns + 1; column->key; column++)
        json_object_set_new(row, column->key, figure_or_null(*figures++));
    json_array_append_new(table.rows, row);
}

void table_end(void) {
    print_table(table.title, table.columns, table.rows);
}

void target(const char *name, double measured, double limit) {
    json_array_append_new(targets, json_pack("{ss so sf sb}", "name", name, "measured",
                                             figure_or_null(measured), "limit", limit, "met",
                                             isfinite(measured) && measured <= limit));
}

void results_end(FILE *json) {
    static const struct column columns[] = {{"name", "Target", 0},
                                            {"measured", "Measured", 3},
                                            {"limit", "At most", -1},
                                            {"met", "Verdict", 0},
                                            {0}};
    print_table("Targets", columns, targets);
    if (json && (json_dumpf(results, json, JSON_INDENT(2) | JSON_REAL_PRECISION(10)) != 0 ||
                 fputc('\n', json) == EOF || fflush(json) != 0))
        err(EXIT_FAILURE, "cannot write the JSON");
    json_decref(results);
}
