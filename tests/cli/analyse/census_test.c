/* The census of types, and the growth of each. */
#include "command.h"
#include "invent.h"

SCRATCH_SUITE(census);

static const char *row(const char *name, int objects) {
    return text("<row name=\"%s\" objects=\"%d\" bytes=\"%d\" />\n", name, objects, objects * 48);
}

static const char *census(int second, int omitted, const char *rows) {
    struct invented at = {.start_us = second * INT64_C(1000000), .extra = rows};
    return invent_stanza(at, "table", text("name=\"types\" omitted=\"%d\"", omitted));
}

static json_t *types_in(const char *tables) {
    write_file("log", text("%s%s", invent_log((struct invented){0}, 1, 1), tables));
    return at(REPORT("log"), "heaps.0.leaks.types");
}

Test(census, types_are_ranked_by_growth_after_warm_up) {
    const char *cache = row("Cache", 5000000);
    json_t *types = types_in(text(
        "%s%s%s%s%s", census(1, 0, row("Cache", 10)),
        census(5, 0, text("%s%s%s", cache, row("Order", 510000), row("Token", 90))),
        census(7, 0, cache),
        census(10, 0,
               text("%s%s%s%s", cache, row("Order", 1000000), row("Token", 40), row("New", 7))),
        invent_stanza((struct invented){.start_us = 11000000, .extra = row("main", 1)}, "table",
                      "name=\"other\"")));
    cr_assert_eq(json_array_size(types), 4);
    cr_expect_str_eq(string_at(types, "0.name"), "Order");
    EXPECT_NUMBER(types, "0.objects", 1000000);
    EXPECT_NUMBER(types, "0.live_bytes", 48000000);
    EXPECT_NUMBER(types, "0.growth_objects", 490000);
    EXPECT_NUMBER(types, "0.growth_bytes", 490000 * 48);
    EXPECT_NUMBER(types, "1.growth_objects", 7);
    cr_expect_str_eq(string_at(types, "1.growth_accuracy"), "exact");
    EXPECT_NUMBER(types, "2.growth_objects", 0);
    EXPECT_NUMBER(types, "3.growth_objects", -50);
    const char *out = GCTAP_OK("report", "log").out;
    EXPECT_IN(out, "Types        at 10.0 s, by growth since 5.00 s\n               Order, 1000000 "
                   "objects, 45.8 MiB, up by 490000\n");
    EXPECT_IN(out, "Token, 40 objects, 1.88 KiB, down by 50\n");
}

Test(census, one_table_gives_sizes_and_no_growth) {
    json_t *types = types_in(census(1, 0, text("%s%s", row("Few&#155;", 2), row("Many", 9))));
    cr_expect_str_eq(string_at(types, "0.name"), "Many");
    EXPECT_NULL(types, "0.growth_objects");
    EXPECT_IN(GCTAP_OK("report", "log").out, "Few\\xc2\\x9b, 2 objects, 96 B\n");
    cr_expect_eq(json_array_size(types_in("")), 0);
}

Test(census, a_row_that_may_have_been_omitted_grew_by_at_most_its_size) {
    json_t *types =
        types_in(text("%s%s", census(1, 120, row("Old", 50)), census(4, 120, row("New", 80))));
    EXPECT_NUMBER(types, "0.growth_objects", 80);
    cr_expect_str_eq(string_at(types, "0.growth_accuracy"), "upper-bound");
    EXPECT_IN(GCTAP_OK("report", "log").out, "up by <=80\n");
}
