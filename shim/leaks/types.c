#include "leaks/types.h"

struct filling {
    struct table *table;
    type_namer *name;
    void *context;
    struct samples *samples;
};

static void add_row(uintptr_t type, struct count count, void *context) {
    const struct filling *filling = context;
    struct row *row = table_add(filling->table, NULL, count);
    if (row && !filling->name(filling->context, type, &row->label) && filling->samples)
        samples_main_site(filling->samples, type, &row->site);
}

void types_fill(struct census *census, struct table *table, uint64_t ns, type_namer *name,
                void *context, struct samples *samples) {
    table_start(table, "types", ns);
    struct count others =
        census_drain(census, add_row, &(struct filling){table, name, context, samples});
    if (others.objects != UNKNOWN)
        table_add(table, CENSUS_OTHER_CLASSES, others);
}
