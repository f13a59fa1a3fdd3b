/* csv and jsonl: the same columns, a row for each pause or sum of pauses. Columns are only ever
 * added, at the end. */
#include "export/export.h"

#include "common/memory.h"
#include "common/text.h"
#include "render/render.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct cell {
    const char *column;
    enum { INTEGER, MILLISECONDS, BOOLEAN, TEXT, STACK, PHASES } type;
    int64_t number;
    const char *text;
};

enum { COLUMN_COUNT = 51 };

struct row {
    struct cell cells[COLUMN_COUNT];
    const struct pause *pause; /* for its phases */
};

static const char *accuracy_of(int64_t measurement, uint8_t accuracy) {
    return measurement == UNKNOWN ? NULL : accuracy_names[accuracy];
}

static int64_t collections_of(const struct pause *pause, enum collection kind) {
    return pause->cause == CAUSE_CALL ? UNKNOWN : pauses_in(pause) * pause->collections[kind];
}

static int64_t shown_time(const struct heap *heap, int64_t ns) {
    return heap_is_timed(heap) ? ns : UNKNOWN;
}

static struct row row_of(const struct heap *heap, const struct pause *pause) {
    return (struct row){
        {
            {"collector", TEXT, 0, heap->collector},
            {"program", TEXT, 0, heap->program},
            {"pid", INTEGER, heap->pid, NULL},
            {"heap", INTEGER, heap->number, NULL},
            {"start_ms", MILLISECONDS, shown_time(heap, pause->start_ns), NULL},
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
            {"pauses", INTEGER, pauses_in(pause), NULL},
            {"first_start_ms", MILLISECONDS, shown_time(heap, pause_first_start_ns(pause)), NULL},
            {"longest_ms", MILLISECONDS, pause->sum ? pause->sum->max_ns : pause->duration_ns,
             NULL},
            {"kind", TEXT, 0, collection_names[pause_collection(pause)]},
            {"full_collections", INTEGER, collections_of(pause, COLLECTION_FULL), NULL},
            {"partial_collections", INTEGER, collections_of(pause, COLLECTION_PARTIAL), NULL},
            {"slices", INTEGER, collections_of(pause, COLLECTION_SLICE), NULL},
            {"generation", INTEGER, pause->generation, NULL},
            {"threads", INTEGER, pause->threads, NULL},
            {"concurrent_ms", MILLISECONDS, pause->concurrent_ns, NULL},
            {"promoted_bytes", INTEGER, pause->promoted_bytes, NULL},
            {"promoted_objects", INTEGER, pause->promoted_objects, NULL},
            {"allocated_objects", INTEGER, pause->allocated_objects, NULL},
            {"objects_before", INTEGER, pause->objects_before, NULL},
            {"objects_after", INTEGER, pause->objects_after, NULL},
            {"live_objects", INTEGER, pause_live_objects(pause), NULL},
            {"freed_objects", INTEGER, pause->freed_objects, NULL},
            {"uncollectable_objects", INTEGER, pause->uncollectable_objects, NULL},
            {"phase_ms", PHASES, 0, NULL},
        },
        pause};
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

/* "mark=2.800 sweep=0.002" */
static void write_csv_phases(FILE *out, const struct pause *pause) {
    char *list;
    size_t length;
    FILE *text = checked(open_memstream(&list, &length));
    for (size_t i = 0; i < pause->phase_count; i++)
        fprintf(text, "%s%s=%s", i ? " " : "", pause->phases[i].name, AS_MS(pause->phases[i].ns));
    fclose(text);
    write_csv_text(out, list);
    free(list);
}

static void write_csv_cell(FILE *out, const struct cell *cell, const struct pause *pause) {
    if (cell->type == PHASES) {
        write_csv_phases(out, pause);
    } else if (cell->type == TEXT && cell->text) {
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
        write_csv_cell(out, &row->cells[i], row->pause);
        fputc(i + 1 < COLUMN_COUNT ? ',' : '\n', out);
    }
}

static json_t *phases_json(const struct pause *pause) {
    json_t *phases = json_object();
    for (size_t i = 0; i < pause->phase_count; i++)
        json_object_set_new(phases, pause->phases[i].name,
                            quantity_json(UNIT_NS, (double)pause->phases[i].ns));
    return phases;
}

static json_t *cell_json(const struct cell *cell, const struct pause *pause) {
    switch (cell->type) {
    case PHASES:
        return phases_json(pause);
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
        json_object_set_new_nocheck(object, row->cells[i].column,
                                    cell_json(&row->cells[i], row->pause));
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
