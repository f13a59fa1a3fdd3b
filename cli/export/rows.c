/* csv and jsonl: the same columns, a row a pause. Columns are only ever added, at the end. */
#include "export/export.h"

#include "common/text.h"
#include "render/render.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct cell {
    const char *column;
    enum { INTEGER, MILLISECONDS, BOOLEAN, TEXT, STACK } type;
    int64_t number;
    const char *text;
};

enum { COLUMN_COUNT = 32 };

struct row {
    struct cell cells[COLUMN_COUNT];
};

static const char *accuracy_of(int64_t measurement, uint8_t accuracy) {
    return measurement == UNKNOWN ? NULL : accuracy_names[accuracy];
}

static struct row row_of(const struct heap *heap, const struct pause *pause) {
    return (struct row){{
        {"collector", TEXT, 0, heap->collector},
        {"program", TEXT, 0, heap->program},
        {"pid", INTEGER, heap->pid, NULL},
        {"heap", INTEGER, heap->number, NULL},
        {"start_ms", MILLISECONDS, pause->start_ns, NULL},
        {"pause_ms", MILLISECONDS, pause->duration_ns, NULL},
        {"cause", TEXT, 0, cause_names[pause->cause]},
        {"reason", TEXT, 0, pause->reason},
        {"collection", TEXT, 0, scope_name(pause)},
        {"stopping_ms", MILLISECONDS, pause->stopping_ns, NULL},
        {"stopped_ms", MILLISECONDS, pause->stopped_ns, NULL},
        {"mark_ms", MILLISECONDS, pause_phase_ns(pause, PHASE_MARK), NULL},
        {"sweep_ms", MILLISECONDS, pause_phase_ns(pause, PHASE_SWEEP), NULL},
        {"compact_ms", MILLISECONDS, pause_phase_ns(pause, PHASE_COMPACT), NULL},
        {"scavenge_ms", MILLISECONDS, pause_phase_ns(pause, PHASE_SCAVENGE), NULL},
        {"requested_bytes", INTEGER, pause->requested_bytes, NULL},
        {"allocated_bytes", INTEGER, pause->allocated_bytes, NULL},
        {"used_before_bytes", INTEGER, pause->used_before, NULL},
        {"used_after_bytes", INTEGER, pause->used_after, NULL},
        {"live_bytes", INTEGER, pause_live_bytes(pause), NULL},
        {"heap_before_bytes", INTEGER, pause->heap_before, NULL},
        {"heap_bytes", INTEGER, pause->heap_after, NULL},
        {"resident_bytes", INTEGER, pause->resident_bytes, NULL},
        {"moved_objects", INTEGER, pause->moved_objects, NULL},
        {"moved_bytes", INTEGER, pause->moved_bytes, NULL},
        {"compaction_prevented", BOOLEAN, pause->compaction_prevented, NULL},
        {"requested_accuracy", TEXT, 0,
         accuracy_of(pause->requested_bytes, pause->requested_accuracy)},
        {"allocated_accuracy", TEXT, 0,
         accuracy_of(pause->allocated_bytes, pause->allocated_accuracy)},
        {"before_accuracy", TEXT, 0, accuracy_of(pause->used_before, pause->before_accuracy)},
        {"after_accuracy", TEXT, 0, accuracy_of(pause->used_after, pause->after_accuracy)},
        {"epoch_us", INTEGER, heap->epoch_us, NULL},
        {"stack", STACK, 0, pause->stack},
    }};
}

/* A spreadsheet would run a cell that begins like a formula; an apostrophe keeps it text. */
static void write_csv_text(FILE *out, const char *text) {
    char *safe = terminal_safe(text);
    bool is_formula = *safe && strchr("=+-@", *safe), quoted = is_formula || strpbrk(safe, "\",;");
    fputs(is_formula ? "\"'" : quoted ? "\"" : "", out);
    for (const char *each = safe; *each; each++) {
        if (*each == '"')
            fputc('"', out);
        fputc(*each, out);
    }
    fputs(quoted ? "\"" : "", out);
    free(safe);
}

static void write_csv_cell(FILE *out, const struct cell *cell) {
    if (cell->type == TEXT && cell->text) {
        write_csv_text(out, cell->text);
    } else if (cell->type == STACK && cell->text) {
        char *outline = stack_outline(cell->text, SIZE_MAX);
        write_csv_text(out, outline);
        free(outline);
    } else if (cell->type == BOOLEAN) {
        fputs(cell->number ? "true" : "false", out);
    } else if (cell->type == INTEGER && cell->number != UNKNOWN) {
        fprintf(out, "%" PRId64, cell->number);
    } else if (cell->type == MILLISECONDS && cell->number != UNKNOWN) {
        fputs(AS_MS(cell->number), out);
    }
}

static void write_csv_row(FILE *out, const struct row *row) {
    for (int i = 0; i < COLUMN_COUNT; i++) {
        write_csv_cell(out, &row->cells[i]);
        fputc(i + 1 < COLUMN_COUNT ? ',' : '\n', out);
    }
}

static json_t *cell_json(const struct cell *cell) {
    switch (cell->type) {
    case INTEGER:
        return measurement_json(cell->number);
    case MILLISECONDS:
        return quantity_json(UNIT_NS, or_nan(cell->number));
    case BOOLEAN:
        return json_boolean(cell->number);
    case TEXT:
        return string_json(cell->text);
    default:
        return stack_json(cell->text);
    }
}

static void write_json_row(FILE *out, const struct row *row) {
    json_t *object = json_object();
    for (int i = 0; i < COLUMN_COUNT; i++)
        json_object_set_new_nocheck(object, row->cells[i].column, cell_json(&row->cells[i]));
    write_json(out, object, JSON_COMPACT);
    fputc('\n', out);
}

static void write_rows(FILE *out, const struct summary *summaries, size_t count,
                       void (*write_row)(FILE *out, const struct row *row)) {
    for (size_t i = 0; i < count; i++) {
        const struct heap *heap = summaries[i].heap;
        for (size_t j = 0; j < heap->pause_count; j++) {
            struct row row = row_of(heap, &heap->pauses[j]);
            write_row(out, &row);
        }
    }
}

void export_csv(FILE *out, const struct summary *summaries, size_t count) {
    struct row header = row_of(&(struct heap){0}, &(struct pause){0});
    for (int i = 0; i < COLUMN_COUNT; i++)
        fprintf(out, "%s%c", header.cells[i].column, i + 1 < COLUMN_COUNT ? ',' : '\n');
    write_rows(out, summaries, count, write_csv_row);
}

void export_jsonl(FILE *out, const struct summary *summaries, size_t count) {
    write_rows(out, summaries, count, write_json_row);
}
