#include "markdown.h"

#include "agreement.h"
#include "command.h"
#include "results.h"

#include <string.h>

enum { MOST_COLUMNS = 16 };

static const char *string_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

void markdown_heading(FILE *output, const json_t *results) {
    int repeats = (int)json_integer_value(json_object_get(results, "repeats"));
    fprintf(output, "%s.\nAn interval is in brackets, and (?) means too few rounds for one.\n",
            string_at(results, "machine"));
    if (repeats > 1)
        fprintf(output,
                "From %d separate runs: a single figure is one on which they agree within %d%%, "
                "and \"A to B\" is their range where they do not.\n",
                repeats, AGREEMENT_PERCENT);
    if (json_is_true(json_object_get(results, "quick")))
        fputs("With `--quick`, the figures mean nothing.\n", output);
}

static const char *number_text(double number, int decimals) {
    return decimals < 0 ? text("%g", number) : text("%.*f", decimals, number);
}

static const char *range_text(const json_t *values, int decimals) {
    double least = NAN, most = NAN;
    bool whole = true;
    size_t index;
    json_t *value;
    json_array_foreach(values, index, value) {
        double number = json_is_number(value) ? json_number_value(value) : NAN;
        whole &= !isnan(number);
        least = fmin(least, number);
        most = fmax(most, number);
    }
    const char *from = number_text(least, decimals), *to = number_text(most, decimals);
    const char *range = strcmp(from, to) == 0 ? from : text("%s to %s", from, to);
    return whole ? range : text("%s, or none", range);
}

static const char *cell_text(const json_t *row, const struct column *column) {
    if (string_at(row, column->key))
        return string_at(row, column->key);
    struct estimate figure = figure_get(row, column->key);
    if (isnan(figure.value))
        return "-";
    if (json_is_false(json_object_get(row, text("%s_agrees", column->key))))
        return range_text(json_object_get(row, text("%s_runs", column->key)), column->decimals);
    const char *value = number_text(figure.value, column->decimals);
    if (figure.low == figure.high)
        return value;
    if (!isfinite(figure.low) || !isfinite(figure.high))
        return text("%s (?)", value);
    return text("%s (%s, %s)", value, number_text(figure.low, column->decimals),
                number_text(figure.high, column->decimals));
}

static int column_width(const json_t *rows, const struct column *column) {
    size_t width = strlen(column->heading);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        size_t length = strlen(cell_text(json_array_get(rows, i), column));
        width = length > width ? length : width;
    }
    return (int)width;
}

static void print_table(FILE *output, const char *title, const struct column *columns, size_t count,
                        const json_t *rows) {
    int widths[MOST_COLUMNS];
    fprintf(output, "\n### %s\n\n", title);
    for (size_t c = 0; c < count; c++) {
        widths[c] = column_width(rows, &columns[c]);
        fprintf(output, "| %*s ", c ? widths[c] : -widths[c], columns[c].heading);
    }
    fputs("|\n", output);
    for (size_t c = 0; c < count; c++) {
        fputc('|', output);
        for (int i = 0; i <= widths[c]; i++)
            fputc('-', output);
        fputc(c ? ':' : '-', output);
    }
    fputs("|\n", output);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        for (size_t c = 0; c < count; c++)
            fprintf(output, "| %*s ", c ? widths[c] : -widths[c],
                    cell_text(json_array_get(rows, i), &columns[c]));
        fputs("|\n", output);
    }
    fflush(output);
}

size_t markdown_tables(FILE *output, const json_t *results, size_t first) {
    const json_t *tables = json_object_get(results, "tables");
    for (size_t t = first; t < json_array_size(tables); t++) {
        json_t *table = json_array_get(tables, t), *column;
        struct column shown[MOST_COLUMNS];
        size_t count = 0, index;
        json_array_foreach(json_object_get(table, "columns"), index, column) {
            if (string_at(column, "heading") && count < MOST_COLUMNS)
                shown[count++] =
                    (struct column){string_at(column, "key"), string_at(column, "heading"),
                                    (int)json_integer_value(json_object_get(column, "decimals"))};
        }
        print_table(output, string_at(table, "title"), shown, count,
                    json_object_get(table, "rows"));
    }
    return json_array_size(tables);
}

void markdown_targets(FILE *output, const json_t *results) {
    static const struct column columns[] = {{"name", "Target", 0},
                                            {"measured", "Measured", 3},
                                            {"limit", "At most", -1},
                                            {"verdict", "Verdict", 0}};
    const json_t *targets = json_object_get(results, "targets");
    if (json_array_size(targets) > 0)
        print_table(output, "Targets", columns, COUNT(columns), targets);
}
