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
        if (table->weights[i] < table->weights[table->least_row])
            table->least_row = i;
}

struct row *table_add(struct table *table, const char *name, struct count count) {
    size_t index = table->least_row;
    if (table->row_count < TABLE_ROWS_MAX) {
        index = table->row_count++;
    } else {
        table->omitted++;
        if (weight_of(count) <= table->weights[index])
            return NULL;
    }
    table->weights[index] = weight_of(count);
    if (table->row_count == TABLE_ROWS_MAX)
        find_least_row(table);
    struct row *row = &table->rows[index];
    text_copy(row->label.name, sizeof row->label.name, name);
    row->label.location = (struct location){0};
    row->kind = NULL;
    row->count = count;
    row->error_bytes = UNKNOWN;
    row->site.count = row->link_count = 0;
    return row;
}

size_t table_rank(const struct table *table, size_t row) {
    size_t rank = 0;
    for (size_t i = 0; i < table->row_count; i++)
        rank += table->weights[i] > table->weights[row] ||
                (table->weights[i] == table->weights[row] && i < row);
    return rank;
}
