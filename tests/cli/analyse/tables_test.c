/* How tables are read, merged and thinned, whatever they hold. */
#include "invent_tables.h"
#include "random.h"

#include "analyse/census.h"
#include "read/read.h"

#include <stdio.h>

SCRATCH_SUITE(tables);

Test(tables, sites_that_differ_only_in_the_collector_are_one) {
    const char *inner = "<frame object=\"/lib/libgc.so.1\" offset=\"0x10\" />";
    json_t *leaks = leaks_in(table("sites", 1,
                                   text("%s%s", site(9 * MB, text("%s%s", inner, frame("f", 1))),
                                        site(16 * MB, frame("f", 1)))));
    cr_expect_eq(json_array_size(at(leaks, "sites")), 1);
    EXPECT_NUMBER(leaks, "sites.0.live_bytes", 25 * MB);
    cr_expect_float_eq(number_at(leaks, "sites.0.error_bytes"), sqrt(25 * MB * 512 * 1024), 2);
}

Test(tables, a_long_rotated_set_keeps_few_tables_evenly_spaced) {
    for (int part = 0; part < 2; part++) {
        FILE *out = fopen(part ? "later" : "earlier", "w");
        cr_assert(out);
        fputs(invent_log((struct invented){0}, part + 1, part + 1), out);
        for (int second = 1; second <= 1000; second++)
            fputs(table("types", part * 1000 + second, shop_types(part * 1000 + second)), out);
        fclose(out);
    }
    struct log *log = read_logs(LIST("later", "earlier"), 2, 0);
    const struct heap *heap = log->heaps[0];
    cr_assert_eq(heap->table_count, MOST_TABLES_OF_A_KIND);
    for (size_t i = 1; i < heap->table_count; i++)
        cr_expect_lt(heap->tables[i].time_ns - heap->tables[i - 1].time_ns, INT64_C(300000000000));
    log_free(log);
    EXPECT_IN(string_at(REPORT("later", "earlier"), "heaps.0.leaks.verdict"),
              "250000000 objects of type `Order`");
}

Test(tables, a_rows_history_is_unknown_only_where_it_may_have_been_omitted) {
    const char *other = counted("name=\"Price\"", MB);
    struct invented crowded = {.start_us = 2000000, .extra = other};
    leaks_in(text("%s%s%s", table("types", 1, other),
                  invent_stanza(crowded, "table", "name=\"types\" omitted=\"9\""),
                  table("types", 3, shop_types(8))));
    struct log *log = read_logs(LIST("log"), 1, 0);
    struct census census = census_of(log->heaps[0], TABLE_TYPES);
    cr_assert_str_eq(census.rows[1].latest.name, "Order");
    struct census_history history = census_history_of(log->heaps[0], &census, &census.rows[1]);
    cr_assert_eq(history.count, 3);
    cr_expect_eq(history.points[0].bytes, 0);
    cr_expect_eq(history.points[1].bytes, UNKNOWN);
    cr_expect_eq(history.points[2].objects, 1000000);
    cr_expect_eq(history.points[2].time_ns, INT64_C(3000000000));
    census_free(&census);
    log_free(log);
}

#define HOSTILE "a;b&#155;&#10;%n&lt;/script&gt;"

static const char *hostile_rows(int second) {
    return text("<row kind=\"variable\" name=\"%s\" bytes=\"%d\"><stack>%s</stack><link "
                "name=\"%s\" /></row>\n",
                HOSTILE, second * 6000000, frame(HOSTILE, 1), HOSTILE);
}

Test(tables, names_stay_text) {
    json_t *leaks =
        leaks_in(text("%s%s%s", tables("sites", 8, hostile_rows), tables("types", 8, hostile_rows),
                      tables("holders", 8, hostile_rows)));
    cr_expect_str_eq(string_at(leaks, "types.0.name"), "a;b\xc2\x9b %n</script>");
    const char *out = GCTAP_OK("report", "log").out;
    EXPECT_IN(out, "the variable `a;b\\xc2\\x9b %n</script>`");
    EXPECT_NOT_IN(out, "\x9b");
    EXPECT_IN(GCTAP_OK("export", "--to", "folded-live", "log").out,
              ";a:b\\xc2\\x9b %n</script> shop.py:1 48000000\n");
}

/* Elements in the wrong places, and figures at their limits. */
Test(tables, tables_of_any_shape_are_read) {
    static const char *const rows[] = {
        "<row />",
        "<row name=\"\" bytes=\"0\" objects=\"0\" errorbytes=\"0\" />",
        "<row name=\"A\" bytes=\"9007199254740991\" objects=\"9007199254740991\" "
        "errorbytes=\"9007199254740991\" />",
        "<row name=\"A\" objects=\"900000\" />",
        "<row name=\"B\" bytes=\"90000000\" />",
        "<row bytes=\"90000000\"><stack><frame /></stack></row>",
        "<row bytes=\"9007199254740991\"><stack><frame symbol=\"f\" /><frame object=\"/\" "
        "/></stack></row>",
        "<row kind=\"new\"><place /><place object=\"/\" /><link /><link><place offset=\"x\" "
        "/></link></row>",
        "<link name=\"C\"><place object=\"x\" /></link>",
        "<frame symbol=\"g\" />",
        "<place />",
        "<row><row name=\"D\" bytes=\"5\" /></row>"};
    uint64_t state = 1;
    for (int round = 0; round < 40; round++) {
        const char *stanzas = "";
        for (int second = 1; second <= 12; second++) {
            const char *some = "";
            for (uint64_t count = random_below(&state, 4); count > 0; count--)
                some = text("%s%s\n", some, rows[random_below(&state, sizeof rows / sizeof *rows)]);
            stanzas =
                text("%s%s", stanzas, table(table_names[second % TABLE_KIND_COUNT], second, some));
        }
        cr_expect(json_is_string(at(leaks_in(stanzas), "verdict")));
        GCTAP_OK("report", "log");
    }
}
