#include "analyse/census.h"

#include "common/memory.h"
#include "common/order.h"

#include <stdlib.h>
#include <string.h>

static void choose_tables(struct census *census, const struct heap *heap, enum table_kind kind) {
    for (size_t i = 0; i < heap->table_count; i++)
        if (heap->tables[i].kind == kind)
            census->latest = &heap->tables[i];
    if (!census->latest)
        return;
    int64_t halfway_ns = heap->from_ns + (census->latest->time_ns - heap->from_ns) / 2;
    for (const struct table *each = heap->tables; each < census->latest; each++)
        if (each->kind == kind && (!census->baseline || each->time_ns <= halfway_ns))
            census->baseline = each;
}

static int compare_names(const void *left, const void *right) {
    const struct table_row *a = left, *b = right;
    return strcmp(a->name, b->name);
}

static void measure_growth(struct census *census) {
    static const struct table_row absent = {0};
    const struct table *baseline = census->baseline;
    struct table_row *by_name = zeroed(baseline->row_count, sizeof *by_name);
    for (size_t i = 0; i < baseline->row_count; i++)
        by_name[i] = baseline->rows[i];
    qsort(by_name, baseline->row_count, sizeof *by_name, compare_names);
    for (struct census_row *row = census->rows; row < census->rows + census->row_count; row++) {
        const struct table_row *then =
            bsearch(row->latest, by_name, baseline->row_count, sizeof *by_name, compare_names);
        if (!then && baseline->omitted > 0)
            row->growth_accuracy = ACCURACY_UPPER_BOUND;
        if (!then)
            then = &absent;
        row->growth_objects = or_nan(row->latest->objects) - or_nan(then->objects);
        row->growth_bytes = or_nan(row->latest->bytes) - or_nan(then->bytes);
    }
    free(by_name);
}

static double unknown_last(double growth) {
    return isnan(growth) ? -(double)INFINITY : growth;
}

static int compare_growth(const void *left, const void *right) {
    const struct census_row *a = left, *b = right;
    ORDER_BY(unknown_last(b->growth_objects), unknown_last(a->growth_objects));
    ORDER_BY(unknown_last(b->growth_bytes), unknown_last(a->growth_bytes));
    ORDER_BY(b->latest->bytes, a->latest->bytes);
    ORDER_BY(b->latest->objects, a->latest->objects);
    return compare_names(a->latest, b->latest);
}

struct census census_of(const struct heap *heap, enum table_kind kind) {
    struct census census = {0};
    choose_tables(&census, heap, kind);
    if (!census.latest)
        return census;
    census.row_count = census.latest->row_count;
    census.rows = zeroed(census.row_count, sizeof *census.rows);
    for (size_t i = 0; i < census.row_count; i++)
        census.rows[i] = (struct census_row){&census.latest->rows[i], NAN, NAN, ACCURACY_EXACT};
    if (census.baseline)
        measure_growth(&census);
    qsort(census.rows, census.row_count, sizeof *census.rows, compare_growth);
    return census;
}
