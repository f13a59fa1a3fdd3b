#include "render/leaks.h"

#include "analyse/leak_words.h"
#include "common/memory.h"
#include "common/text.h"
#include "render/render.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { INDENT = 15, COLUMNS = 100 - INDENT };

static const struct {
    const char *heading;
    size_t most_rows;
} sections[TABLE_KIND_COUNT] = {
    [TABLE_SITES] = {"Sites", 3},
    [TABLE_TYPES] = {"Types", 5},
    [TABLE_HOLDERS] = {"Holders", 3},
};

/* Each follows a comma. A type's growth is in objects where the table counts them. A site's count
 * is only an estimate. */
static void print_figures(FILE *out, enum table_kind kind, const struct census_row *row) {
    const struct table_row *latest = &row->latest;
    bool in_objects =
        latest->objects != UNKNOWN && (kind == TABLE_TYPES || latest->bytes == UNKNOWN);
    if (in_objects)
        fprintf(out, ", %" PRId64 " object%s", latest->objects, latest->objects == 1 ? "" : "s");
    if (latest->bytes != UNKNOWN)
        fprintf(out, ", %s",
                format_estimate((double)latest->bytes, (double)latest->error_bytes).text);
    double growth = in_objects ? row->growth_objects : row->growth_bytes;
    if (fabs(growth) > 0) {
        struct label amount = !in_objects && row->growth_accuracy == ACCURACY_ESTIMATE
                                  ? format_estimate(fabs(growth), row->growth_error_bytes)
                                  : format_marked(in_objects ? UNIT_COUNT : UNIT_BYTES,
                                                  fabs(growth), row->growth_accuracy);
        fprintf(out, ", %s by %s", growth > 0 ? "up" : "down", amount.text);
    }
}

static void print_detail(FILE *out, const char *preface, char *outline) {
    print_safe(out, "%*s  %s %s\n", INDENT, "", preface, outline);
    free(outline);
}

static char *site_title(const struct table_row *site) {
    if (!site->stack)
        return checked(strdup(*site->name ? site->name : "no stack"));
    return checked(
        strndup(site->stack, (size_t)(strchrnul(site->stack, FRAME_SEPARATOR) - site->stack)));
}

static void print_row(FILE *out, enum table_kind kind, const struct census_row *row) {
    const struct table_row *latest = &row->latest;
    char *title = kind == TABLE_SITES   ? site_title(latest)
                  : kind == TABLE_TYPES ? type_title(latest)
                                        : holder_title(latest);
    char *brief = stack_outline(title, COLUMNS - 1), *amounts;
    FILE *text = checked(open_memstream(&amounts, &(size_t){0}));
    print_figures(text, kind, row);
    fclose(text);
    print_safe(out, "%*s%s,", INDENT, "", brief);
    if (strlen(brief) + strlen(amounts) > COLUMNS)
        fprintf(out, "\n%*s ", INDENT, "");
    fprintf(out, "%s\n", *amounts ? amounts + 1 : " size unknown");
    free(amounts);
    free(brief);
    free(title);
    const char *callers =
        kind == TABLE_SITES && latest->stack ? strchr(latest->stack, FRAME_SEPARATOR) : NULL;
    if (callers)
        print_detail(out, "<", stack_outline(callers + 1, COLUMNS - 4));
    if (latest->chain)
        print_detail(out, ">", chain_outline(latest->chain, COLUMNS - 4));
}

static void print_census(FILE *out, enum table_kind kind, const struct census *census) {
    size_t most = sections[kind].most_rows;
    if (census->row_count == 0)
        return;
    fprintf(out, "  %-*sat %s", INDENT - 2, sections[kind].heading,
            AS_TIME(census->latest->time_ns));
    if (census->baseline)
        fprintf(out, ", by growth since %s", AS_TIME(census->baseline->time_ns));
    if (census->row_count > most)
        fprintf(out, "; --json has %zu more", census->row_count - most);
    fputc('\n', out);
    for (size_t i = 0; i < census->row_count && i < most; i++)
        print_row(out, kind, &census->rows[i]);
}

void render_leaks(FILE *out, const struct summary *summary) {
    for (enum table_kind kind = 0; kind < TABLE_KIND_COUNT; kind++)
        print_census(out, kind, &summary->leaks.census[kind]);
    if (summary->leaks.verdict)
        print_wrapped(out, 2, summary->leaks.verdict);
}

static json_t *list_json(const char *lines) {
    return lines ? stack_json(lines) : json_array();
}

static json_t *names_json(enum table_kind kind, const struct table_row *row) {
    if (kind == TABLE_SITES)
        return json_pack("{so so}", "frames", list_json(row->stack), "error_bytes",
                         measurement_json(row->error_bytes));
    if (kind == TABLE_HOLDERS)
        return json_pack("{ss ss so}", "name", *row->name ? row->name : holder_names[row->holder],
                         "kind", holder_names[row->holder], "chain", list_json(row->chain));
    char *title = type_title(row);
    json_t *names = json_pack("{ss so}", "name", title, "frames", list_json(row->stack));
    free(title);
    return names;
}

static json_t *row_json(enum table_kind kind, const struct census_row *row) {
    json_t *object = names_json(kind, &row->latest);
    json_object_update_new(
        object, json_pack("{so so so so ss sb}", "objects", measurement_json(row->latest.objects),
                          "live_bytes", measurement_json(row->latest.bytes), "growth_objects",
                          quantity_json(UNIT_COUNT, row->growth_objects), "growth_bytes",
                          quantity_json(UNIT_BYTES, row->growth_bytes), "growth_accuracy",
                          accuracy_names[row->growth_accuracy], "growing", row->growing));
    if (kind == TABLE_SITES)
        json_object_set_new(object, "growth_error_bytes",
                            quantity_json(UNIT_BYTES, row->growth_error_bytes));
    return object;
}

json_t *leaks_json(const struct summary *summary) {
    const struct leaks *leaks = &summary->leaks;
    json_t *object = json_pack("{sb so}", "found", leaks_have_culprit(leaks), "verdict",
                               string_json(leaks->verdict));
    for (enum table_kind kind = 0; kind < TABLE_KIND_COUNT; kind++) {
        json_t *rows = json_array();
        for (size_t i = 0; i < leaks->census[kind].row_count; i++)
            json_array_append_new(rows, row_json(kind, &leaks->census[kind].rows[i]));
        json_object_set_new(object, table_names[kind], rows);
    }
    return object;
}
