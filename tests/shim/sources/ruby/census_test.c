/* GCTAP_LEAKS: live objects by class. */
#include "ruby.h"

SCRATCH_SUITE(ruby_census);

#define COUNTING ON_RUBY_WITH("GCTAP_LEAKS=1", EVERY_PAUSE)

/* The script's only major collection is the one at its end. */
static xmlDoc *census_after(const char *script, const char **said) {
    struct outcome outcome = run_ok(COUNTING, RUBY(text("GC.disable\n%s\nGC.start", script)));
    cr_expect_str_empty(outcome.err);
    if (said)
        *said = outcome.out;
    return log_open("gc.xml");
}

static double objects_of(xmlDoc *log, const char *name) {
    return log_number(log, "sum(//table[last()]/row[@name='%s']/@objects)", name);
}

Test(ruby_census, live_objects_are_counted_with_rubys_sizes_and_garbage_is_not) {
    const char *bytes = NULL;
    xmlDoc *log = census_after("require 'objspace'; module Shop; class Order < Array; end; end\n"
                               "class Garbage; end; 9000.times { Garbage.new }\n"
                               "$kept = Array.new(5000) { |i| Shop::Order.new(i % 100) }\n"
                               "p $kept.sum { ObjectSpace.memsize_of(_1) }",
                               &bytes);
    cr_expect_eq(objects_of(log, "Shop::Order"), 5000);
    cr_expect_eq(log_number(log, "//table[last()]/row[@name='Shop::Order']/@bytes"),
                 strtod(bytes, NULL));
    cr_expect_lt(objects_of(log, "Garbage"), 10, "the machine stack may hold a few");
}

Test(ruby_census, odd_classes_are_named_without_running_their_code) {
    xmlDoc *log = census_after("class Tagged; def self.name = abort; def self.to_s = abort; end\n"
                               "class Über < BasicObject; end\n"
                               "$a = Array.new(700) { Tagged.new.extend(Comparable) }\n"
                               "$b = Array.new(800) { Class.new(Class.new(Tagged)).new }\n"
                               "$c = Array.new(900) { Über.new }",
                               NULL);
    cr_expect_eq(objects_of(log, "Tagged"), 700);
    cr_expect_eq(objects_of(log, "(anonymous Tagged)"), 800);
    cr_expect_eq(objects_of(log, "Über"), 900);
}

Test(ruby_census, a_collection_that_sweeps_lazily_gives_no_garbage_either) {
    run_ok(COUNTING,
           RUBY("class Kept; end; class Garbage; end; kept = []\n"
                "until kept.size > 50_000 && File.read('gc.xml').scan('\"Kept').size > 1\n"
                "  100_000.times { |i| i % 10 == 0 ? kept << Kept.new : Garbage.new }\n"
                "end"));
    xmlDoc *log = log_open("gc.xml");
    cr_expect_geq(log_count(log, "//table[row/@name='Kept']"), 2);
    cr_expect_gt(objects_of(log, "Kept"), 0);
    cr_expect_lt(objects_of(log, "Garbage"), 1000);
    cr_expect_gt(log_count(log, "//pause[@cause='runtime'][@reason='census']"), 0);
}

Test(ruby_census, there_is_none_unless_it_is_asked_for) {
    run_ok(ON_RUBY, RUBY("GC.start; churn(10)"));
    cr_expect_eq(log_count(log_open("gc.xml"), "//table"), 0);
}

Test(ruby_census, it_stops_at_a_second_ractor_and_says_so_once) {
    struct outcome outcome = run_ok(COUNTING, RUBY("GC.disable; r = Ractor.new { Ractor.receive }\n"
                                                   "5.times { GC.start; sleep 0.05 }"));
    EXPECT_IN(outcome.err, "Ractors");
    cr_expect_eq(count_of(outcome.err, "\n"), 1);
}

Test(ruby_census, exceptions_from_other_threads_still_arrive) {
    run_ok(COUNTING, RUBY("main = Thread.current; ready = Queue.new\n"
                          "Thread.new { main.raise(IOError) while ready.pop }\n"
                          "5.times do ready << true; loop { GC.start }; rescue IOError; end"));
    cr_expect_gt(log_count(log_open("gc.xml"), "//table"), 0);
}
