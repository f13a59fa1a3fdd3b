#include "ledger.h"

#include "table.h"

bool mc_ledger_reserve(struct ledger *ledger, size_t count) {
    return mc_array_reserve(&ledger->records, &ledger->capacity, count, sizeof *ledger->records);
}

void mc_ledger_visit(const struct ledger *ledger, bool nursery, slot_fn *visit, void *context) {
    for (size_t i = nursery ? ledger->old_count : 0; i < ledger->count; i++)
        visit(context, &ledger->records[i].object);
}

void mc_ledger_settle(struct ledger *ledger, struct range young) {
    for (size_t i = ledger->old_count; i < ledger->count; i++) {
        struct record record = ledger->records[i];
        if (!range_holds(young, record.object - WORD)) {
            ledger->records[i] = ledger->records[ledger->old_count];
            ledger->records[ledger->old_count++] = record;
        }
    }
}
