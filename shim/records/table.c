#include "records/table.h"

#include "base/text.h"

void table_start(struct table *table, const char *name, uint64_t ns) {
    table->name = name;
    table->ns = ns;
    table->row_count = table->omitted = table->least_row = 0;
}

static uint64_t weight_of(struct count count) {
    return count.bytes != UNKNOWN ? count.bytes : count.objects != UNKNOWN ? count.objects : 0;
}

static void find_least_row(struct table *table) {
    for (size_t i = 0; i < table->row_count; i++)
        if (weight_of(table->rows[i].count) < weight_of(table->rows[table->least_row].count))
            table->least_row = i;
}

void table_add(struct table *table, const char *name, struct count count) {
    struct row *row = &table->rows[table->least_row];
    if (table->row_count < TABLE_ROWS_MAX) {
        row = &table->rows[table->row_count++];
    } else {
        table->omitted++;
        if (weight_of(count) <= weight_of(row->count))
            return;
    }
    text_copy(row->name, sizeof row->name, name);
    row->count = count;
    if (table->row_count == TABLE_ROWS_MAX)
        find_least_row(table);
}
