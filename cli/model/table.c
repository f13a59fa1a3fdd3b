#include "model/table.h"

#include "common/memory.h"
#include "common/order.h"

#include <stdlib.h>
#include <string.h>

const char *const table_names[TABLE_KIND_COUNT] = {"sites", "types", "holders"};
const char *const holder_names[HOLDER_KIND_COUNT] = {
    "root", "global", "variable", "stack", "uncollectable", "collector", "unknown"};

static void row_free(struct table_row *row) {
    free(row->name);
    free(row->stack);
    free(row->chain);
}

void table_free_rows(struct table *table) {
    for (size_t i = 0; i < table->row_count; i++)
        row_free(&table->rows[i]);
    free(table->rows);
    table->rows = NULL;
    table->row_count = 0;
}

int compare_row_identities(const void *left, const void *right) {
    const struct table_row *a = left, *b = right;
    ORDER_BY(a->holder, b->holder);
    int order = strcmp(a->name, b->name);
    return order || *a->name ? order : strcmp(a->stack ? a->stack : "", b->stack ? b->stack : "");
}

static int compare_largest_first(const void *left, const void *right) {
    const struct table_row *a = left, *b = right;
    ORDER_BY(compare_row_identities(a, b), 0);
    ORDER_BY(b->bytes, a->bytes);
    return 0;
}

/* Two rows never share a sample, so their errors are independent. */
void row_add_figures(struct table_row *row, const struct table_row *other) {
    add_known(&row->objects, other->objects);
    add_known(&row->bytes, other->bytes);
    if (row->error_bytes != UNKNOWN && other->error_bytes != UNKNOWN)
        row->error_bytes = llround(hypot((double)row->error_bytes, (double)other->error_bytes));
    keep_highest(&row->error_bytes, other->error_bytes);
}

void table_merge_rows(struct table *table) {
    if (table->row_count == 0)
        return;
    qsort(table->rows, table->row_count, sizeof *table->rows, compare_largest_first);
    struct table_row *last = table->rows;
    for (struct table_row *row = last + 1; row < table->rows + table->row_count; row++)
        if (compare_row_identities(last, row) == 0) {
            row_add_figures(last, row);
            row_free(row);
        } else {
            *++last = *row;
        }
    table->row_count = (size_t)(last - table->rows) + 1;
}

/* The one whose loss would leave the shortest gap, or NULL if there are not too many. */
static struct table *most_dispensable(struct table *tables, size_t count, enum table_kind kind) {
    struct table *earlier = NULL, *middle = NULL, *chosen = NULL;
    int64_t shortest_ns = INT64_MAX;
    size_t of_kind = 0;
    for (struct table *later = tables; later < tables + count; later++) {
        if (later->kind != kind)
            continue;
        of_kind++;
        if (earlier && later->time_ns - earlier->time_ns < shortest_ns) {
            shortest_ns = later->time_ns - earlier->time_ns;
            chosen = middle;
        }
        earlier = middle;
        middle = later;
    }
    return of_kind > MOST_TABLES_OF_A_KIND ? chosen : NULL;
}

void tables_take(struct table **tables, size_t *count, struct table *table) {
    size_t at = *count;
    for (size_t i = *count; i > 0 && (*tables)[i - 1].time_ns >= table->time_ns; at = --i)
        if ((*tables)[i - 1].time_ns == table->time_ns && (*tables)[i - 1].kind == table->kind)
            return;
    *tables = checked(reallocarray(*tables, *count + 1, sizeof *table));
    memmove(*tables + at + 1, *tables + at, ((*count)++ - at) * sizeof *table);
    (*tables)[at] = *table;
    table->rows = NULL;
    table->row_count = 0;

    struct table *spare = most_dispensable(*tables, *count, table->kind);
    if (spare) {
        table_free_rows(spare);
        memmove(spare, spare + 1, (size_t)(*tables + --*count - spare) * sizeof *spare);
    }
}
