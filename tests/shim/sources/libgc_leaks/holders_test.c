/* Which root is given the blame, and by what name. */
#include "hunted.h"

SCRATCH_SUITE(libgc_holders);

#define HOLDER(condition) LAST("holders") "/row[" condition "]"

/* A stale word on a stack may hold a few objects more, and a free list is live too. */
static void expect_orders(xmlDoc *log, const char *row, long orders) {
    double objects = log_number(log, "sum(%s/@objects)", row);
    cr_expect_float_eq(objects, (double)orders, 100, "%s holds %.0f", row, objects);
}

Test(libgc_holders, each_kind_of_root_is_told_apart) {
    xmlDoc *log = log_of(HUNTED, PLANTED("every-root", "2000"));
    expect_orders(log, HOLDER("@kind='stack' and starts-with(@name, 'clerk (')"), 2000);
    expect_orders(log, HOLDER("@kind='stack' and starts-with(@name, 'planted (')"), 4000);
    expect_orders(log, HOLDER("@kind='root' and @name='GC_add_roots'"), 6000);
    expect_orders(log, HOLDER("@kind='uncollectable' and link[2]/@name='256-byte objects'"), 8000);
    expect_orders(log, HOLDER("@kind='global' and place"), 10000);
}

Test(libgc_holders, all_that_the_census_counts_has_a_holder) {
    xmlDoc *log = log_of(HUNTED, GUILE("-c", "(gc)"));
    double counted = log_number(log, "sum(" LAST("types") "/row/@bytes)");
    cr_expect_eq(counted, log_number(log, "(//sys)[last()]/tenured[last()]/@totalbytes - "
                                          "(//sys)[last()]/tenured[last()]/@freebytes"));
    /* The smallest holders are left out. */
    cr_expect_float_eq(log_number(log, "sum(" LAST("holders") "/row/@bytes)"), 0.85 * counted,
                       0.15 * counted);
}

Test(libgc_holders, a_libgc_in_the_executable_takes_no_blame_from_the_first_stack) {
    run_ok(HUNTED, LIST(LEAKER("planted-static"), "on-stack", "100000"));
    expect_orders(log_open("gc.xml"), HOLDER("@kind='stack'"), 100000);
}

Test(libgc_holders, a_static_array_is_one_holder) {
    log_of(HUNTED, PLANTED("static-array", "100000"));
    json_t *leaks = leaks_in("gc.xml");
    cr_expect_str_eq(string_at(leaks, "holders.0.name"), "shelves");
    cr_expect_float_eq(number_at(leaks, "holders.0.live_bytes"), 100000 * ORDER_BYTES, 0.3 * MB);
}

Test(libgc_holders, guiles_names_may_be_wide_or_long_and_its_built_in_types_have_names) {
    xmlDoc *log = log_of(
        HUNTED,
        GUILE("-c", "(define (plant! name value) (module-define! (current-module) name value))"
                    "(define (named . codes) (string->symbol (list->string"
                    "                                          (map integer->char codes))))"
                    "(plant! (named #x3bb #x4e2d #x1f600) (make-vector 100000 #f))"
                    "(plant! (named #x63 #xe9) (make-string 500000 #\\x))"
                    "(plant! (apply named (make-list 500 #x3bb)) (iota 20000))"
                    "(gc)"));
    cr_expect_str_eq(log_text(log, "string(" HOLDER("@name='λ中😀'") "/link/@name)"), "vector");
    cr_expect_str_eq(log_text(log, "string(" HOLDER("@name='cé'") "/link[2]/@name)"), "stringbuf");
    cr_expect_eq(log_count(log, HOLDER("starts-with(@name, 'λλλ') and contains(@name, 'λ...')")),
                 1);
}
