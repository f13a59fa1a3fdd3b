#include "records/census.h"

#include <criterion/criterion.h>
#include <stdio.h>

static struct census *census;

static void create(void) {
    census = census_create();
}

static void destroy(void) {
    census_destroy(census);
}

TestSuite(census, .init = create, .fini = destroy);

/* Classes whose ids differ only in their last digit have one name. */
static const char *name_by_tens(uintptr_t class_id, void *buffer) {
    snprintf(buffer, 32, "C%lu", class_id / 10);
    return buffer;
}

static const struct table *finish(uint64_t *objects) {
    char buffer[32];
    return census_finish(census, name_by_tens, buffer, 0, objects);
}

static struct count row_named(const struct table *table, const char *name) {
    for (size_t i = 0; i < table->row_count; i++)
        if (strcmp(table->rows[i].label.name, name) == 0)
            return table->rows[i].count;
    return NO_COUNT;
}

Test(census, classes_of_one_name_make_one_row_and_each_count_starts_afresh) {
    for (int round = 0; round < 2; round++) {
        census_count(census, 0, UNKNOWN);
        census_count(census, 71, 40);
        census_count(census, 72, 8);
        census_count(census, 71, 40);
        uint64_t objects;
        const struct table *table = finish(&objects);
        cr_expect_eq(objects, 4);
        cr_expect_eq(table->row_count, 2);
        cr_expect_eq(row_named(table, "C7").objects, 3);
        cr_expect_eq(row_named(table, "C7").bytes, 88);
        cr_expect_eq(row_named(table, "C0").objects, 1);
        cr_expect_eq(row_named(table, "C0").bytes, UNKNOWN);
    }
}

Test(census, classes_past_the_limit_are_counted_together) {
    for (uintptr_t class_id = 0; class_id < CENSUS_CLASSES_MAX + 500; class_id++)
        census_count(census, class_id, UNKNOWN);
    for (int i = 0; i < 90; i++)
        census_count(census, 5, UNKNOWN);
    uint64_t objects;
    const struct table *table = finish(&objects);
    cr_expect_eq(objects, CENSUS_CLASSES_MAX + 590);
    cr_expect_eq(row_named(table, CENSUS_OTHER_CLASSES).objects, 500);
    cr_expect_eq(row_named(table, "C0").objects, 100);
    cr_expect_gt(table->omitted, 0);
}
