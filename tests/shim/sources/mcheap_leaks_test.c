/* GCTAP_LEAKS on mcheap, against the leaks that programs/mcheap_leak.c and the Lisp's leak.lisp
 * plant. An order of the C program is 200 bytes. */
#include "command.h"
#include "preload.h"

#include <signal.h>
#include <unistd.h>

SCRATCH_SUITE(mcheap_leaks);

#define HUNTED_WITH(...) LOGGED_WITH("GCTAP_LEAKS=1", __VA_ARGS__)
#define HUNTED HUNTED_WITH("GCTAP_LEAKS_SEED=1")
#define ROOMY HUNTED_WITH("GCTAP_LEAKS_SEED=1", "MCHEAP_MIN=128M")
#define LEAK(...) LIST(HOST("mcheap-leak"), __VA_ARGS__)
#define LAST(name) "(//table[@name='" name "'])[last()]"

enum { RUNS = 20, MB = 1000 * 1000, LEAK_BYTES = 50 * MB };

static xmlDoc *log_of(const char *const *environment, const char *const *command) {
    cr_assert_str_empty(run_ok(environment, command).err);
    return log_open("gc.xml");
}

static json_t *leaks_in(const char *log) {
    return at(REPORT(log), "heaps.0.leaks");
}

static bool site_is(json_t *leaks, const char *function) {
    size_t index;
    json_t *frame;
    json_array_foreach(at(leaks, "sites.0.frames"), index, frame) {
        if (strncmp(json_string_value(frame), text("%s ", function), strlen(function) + 1) == 0)
            return true;
    }
    return false;
}

struct culprit {
    const char *function, *type, *holder;
};

static void expect_first(json_t *leaks, struct culprit culprit) {
    cr_expect(site_is(leaks, culprit.function), "%s is not in %s", culprit.function,
              (char *)kept(json_dumps(at(leaks, "sites.0"), 0)));
    cr_expect_str_eq(string_at(leaks, "types.0.name"), culprit.type);
    cr_expect_str_eq(string_at(leaks, "holders.0.name"), culprit.holder);
}

/* The deviation of one estimate is 14%, so that of the mean is 3.2%. */
static void hunt_with_each_seed(const char *const *command, struct culprit culprit) {
    double sum = 0;
    for (int seed = 1; seed <= RUNS; seed++) {
        const char *mode = seed % 4 ? "MCHEAP_MODE=generational" : "MCHEAP_MODE=full";
        run_ok(HUNTED_WITH(text("GCTAP_LEAKS_SEED=%d", seed), mode), command);
        json_t *leaks = leaks_in("gc.xml");
        expect_first(leaks, culprit);
        EXPECT_NUMBER(leaks, "types.0.live_bytes",
                      LEAK_BYTES + (strcmp(culprit.type, "vector") == 0 ? 32016 : 0));
        cr_expect_float_eq(number_at(leaks, "holders.0.live_bytes"), LEAK_BYTES, 0.03 * LEAK_BYTES);
        cr_expect_float_eq(number_at(leaks, "sites.0.error_bytes"), 7.2 * MB, 2.5 * MB);
        sum += number_at(leaks, "sites.0.live_bytes");
    }
    cr_expect_float_eq(sum / RUNS, LEAK_BYTES, 0.1 * LEAK_BYTES, "the mean is %.0f", sum / RUNS);
}

static const struct culprit orders = {"new_order", "Order", "orders"};

Test(mcheap_leaks, a_leak_in_c_comes_first_in_every_run) {
    hunt_with_each_seed(LEAK("global", "250000"), orders);
}

Test(mcheap_leaks, a_leak_in_the_lisp_comes_first_in_every_run) {
    hunt_with_each_seed(LIST(EXAMPLE("lisp"), SOURCE_DIR "/examples/lisp/leak.lisp"),
                        (struct culprit){"make_vector", "vector", "orders"});
    xmlDoc *log = log_open("gc.xml");
    const char *holder = LAST("holders") "/row[@kind='variable'][@name='orders']";
    cr_expect_str_eq(
        log_text(log, "concat(%s/link[1]/@name, ' ', %s/link[2]/@name)", holder, holder),
        "pair vector");
}

/* The way to each vector leads through tagged pairs, an ephemeron and a traced promise. Those of
 * the dead keys must not count. */
Test(mcheap_leaks, holders_are_found_through_tags_ephemerons_and_trace_functions) {
    write_file("memo.lisp",
               "(define keys '()) (define memo (make-weak-table))"
               "(define (note key) (define p (delay (make-vector 10000 0)))"
               "  (force p) (table-set! memo key p) key)"
               "(let go ((n 100)) (note (list n)) (set! keys (cons (note (list n)) keys))"
               "  (if (> n 1) (go (- n 1))))"
               "(gc)");
    xmlDoc *log = log_of(HUNTED, LIST(EXAMPLE("lisp"), "memo.lisp"));
    const char *holder = LAST("holders") "/row[@kind='variable'][@name='memo']";
    cr_expect_float_eq(log_number(log, "%s/@bytes", holder), 100 * 80016, 40000);
    cr_expect_eq(log_count(log, "%s/link[@name='ephemeron' or @name='promise']", holder), 2);
    cr_expect_eq(log_number(log, LAST("types") "/row[@name='promise']/@objects"), 100);
}

Test(mcheap_leaks, the_collectors_own_frames_are_dropped) {
    for (const char *const *host = LIST(HOST("mcheap-leak"), HOST("mcheap-leak-static")); *host;
         host++) {
        run_ok(HUNTED, LIST(*host, "global", "100000"));
        json_t *leaks = leaks_in("gc.xml");
        expect_first(leaks, orders);
        EXPECT_IN(string_at(leaks, "sites.0.frames.0"), "new_item mcheap_leak.c:");
    }
}

Test(mcheap_leaks, the_census_and_the_holders_are_exact_and_hold_no_contents) {
    xmlDoc *log = log_of(HUNTED, LEAK("global", "30000"));
    cr_expect_eq(log_count(log, LAST("types") "/row"), 3);
    cr_expect_eq(log_number(log, LAST("types") "/row[@name='Order']/@objects"), 30000);
    cr_expect_eq(log_number(log, LAST("types") "/row[@name='Cached']/@bytes"), 20000 * 200);
    cr_expect_eq(log_count(log, LAST("holders") "/row[@kind='global'][place]"), 2);
    cr_expect_eq(log_number(log, LAST("holders") "/row[link[1]/@name='Order']/@bytes"),
                 30000 * 200);
    cr_expect_eq(log_number(log, LAST("holders") "/row[link[2]/@name='Cached']/@objects"), 20001);
    EXPECT_NOT_IN(read_file("gc.xml"), "the contents of an object");
}

Test(mcheap_leaks, large_objects_are_followed_too) {
    log_of(HUNTED, LEAK("large", "250"));
    json_t *leaks = leaks_in("gc.xml");
    expect_first(leaks, (struct culprit){"new_blob", "Blob", "orders"});
    cr_expect_float_eq(number_at(leaks, "sites.0.live_bytes"), LEAK_BYTES,
                       3 * number_at(leaks, "sites.0.error_bytes"));
}

Test(mcheap_leaks, a_wide_array_is_searched_whole_and_types_go_by_name) {
    xmlDoc *log = log_of(HUNTED, LEAK("wide", "400000"));
    cr_expect_eq(log_number(log, LAST("holders") "/row/@objects"), 1 + 2 * 400000);
    cr_expect_eq(log_number(log, LAST("types") "/row[@name='Twin']/@bytes"), 400000 * 20);
    cr_expect_eq(log_number(log, LAST("types") "/row[@name='unnamed type of 24 bytes']/@objects"),
                 400000);
}

Test(mcheap_leaks, roots_with_no_name_are_told_by_their_kind) {
    xmlDoc *log = log_of(HUNTED, LEAK("nameless", "20000"));
    const char *row = LAST("holders") "/row[@kind='root']";
    cr_expect_eq(log_number(log, "%s[contains(@name, 'global roots')]/@objects", row), 20000);
    cr_expect_eq(log_number(log, "%s[@name='pinned objects']/@objects", row), 10000);
}

Test(mcheap_leaks, a_thread_is_named_for_what_its_stack_holds) {
    log_of(HUNTED, LEAK("thread", "200000"));
    json_t *leaks = leaks_in("gc.xml");
    cr_expect(site_is(leaks, "new_order"));
    EXPECT_IN(string_at(leaks, "holders.0.name"), "clerk");
    EXPECT_NUMBER(leaks, "holders.0.live_bytes", 200000 * 200);
}

/* The heap is too roomy to need a full collection. The table of types is the last of the three. */
static xmlDoc *log_of_killed(const char *const *command, const char *awaited_type) {
    struct process process = process_start(ROOMY, command);
    await_text("gc.xml", awaited_type);
    kill(process.pid, SIGKILL);
    cr_expect_eq(process_wait(process).status, 128 + SIGKILL);
    xmlDoc *log = log_open_unfinished("gc.xml");
    cr_expect_eq(log_count(log, "//pause[@collections!='partial']"), 0);
    return log;
}

Test(mcheap_leaks, nursery_collections_are_enough_to_name_the_leak_of_a_killed_process) {
    log_of_killed(LEAK("linger", "100000"), "name=\"Order\" objects=\"100000\"");
    expect_first(leaks_in("gc.xml"), orders);
}

Test(mcheap_leaks, the_clock_gives_tables_to_a_program_that_allocates_little) {
    struct process process = process_start(LOGGED_WITH("GCTAP_LEAKS=1"), LEAK("idle", "100"));
    await_text("gc.xml", "name=\"Order\" objects=\"100\"");
    kill(process.pid, SIGKILL);
    cr_expect_eq(process_wait(process).status, 128 + SIGKILL);
}

Test(mcheap_leaks, dead_old_objects_are_not_blamed) {
    xmlDoc *log = log_of_killed(LEAK("dropped", "80000"), "name=\"Blob\" objects=");
    cr_expect_gt(log_count(log, "//table[@name='types']/row[@name='Order']"), 0);
    cr_expect_eq(log_count(log, LAST("types") "/row[@name='Order']"), 0);
    cr_expect_eq(log_count(log, LAST("types") "/row[@name='Cached']"), 1);
    cr_expect_lt(log_number(log, "sum(" LAST("sites") "/row/@bytes)"), 10 * MB);
}

Test(mcheap_leaks, a_forked_child_hunts_in_its_own_copy) {
    run_ok(HUNTED_WITH(FOREIGN), LEAK("fork", "50000"));
    size_t count = 0;
    const char **children = matching_files("gc.xml.*", &count);
    cr_assert_eq(count, 1);
    cr_expect_eq(log_number(log_open(*children), LAST("types") "/row[@name='Order']/@objects"),
                 2 * 50000);
}

/* Each pause has the same cause and leaves the same bytes. */
static const char *collections_in(xmlDoc *log) {
    return text("%ld %ld %.0f %.0f", log_count(log, "//af"),
                log_count(log, "//pause[@collections='full']"),
                log_number(log, "sum(//@freebytes)"), log_number(log, "sum(//@movebytes)"));
}

Test(mcheap_leaks, a_hunt_changes_no_collection_and_is_not_made_unasked) {
    xmlDoc *plain = log_of(LOGGED, LEAK("global", "100000"));
    cr_expect_eq(log_count(plain, "//table"), 0);
    cr_expect_str_eq(collections_in(log_of(HUNTED, LEAK("global", "100000"))),
                     collections_in(plain));
}

/* Which pauses had tables, and all the figures in those. */
static const char *tables_in(xmlDoc *log) {
    const char *all = "";
    for (long i = 1; i <= log_count(log, "//table"); i++)
        all = text("%s %ld:%.0f", all, log_count(log, "(//table)[%ld]/preceding::pause", i),
                   log_number(log, "sum((//table)[%ld]/row/@bytes)", i));
    return all;
}

Test(mcheap_leaks, a_seeded_run_has_the_same_tables_however_it_is_held_up) {
    const char *const *command = LIST(EXAMPLE("shop-mcheap"), "500000");
    xmlDoc *unhindered = log_of(HUNTED, command);
    cr_expect_geq(log_count(unhindered, "//table[@name='types']"), 3);
    unlink("gc.xml");
    struct process process = process_start(HUNTED, command);
    await_text("gc.xml", "<table");
    kill(process.pid, SIGSTOP);
    usleep(500000);
    kill(process.pid, SIGCONT);
    cr_assert_eq(process_wait(process).status, 0);
    cr_expect_str_eq(tables_in(log_open("gc.xml")), tables_in(unhindered));
}

/* The program takes its time over naming its variables, which is work for the hunt. */
Test(mcheap_leaks, the_hunt_is_no_part_of_a_pause) {
    xmlDoc *log = log_of(HUNTED, LEAK("slow", "1000"));
    cr_expect_lt(log_number(log, "//sys/time/@totalms"), 1000);
    cr_expect_geq(log_number(log, "(//usage)[last()]/@gctapus"), 1000 * 1000);
}

/* Each scenario checks for itself what it expects of the process. */
Test(mcheap_leaks, the_promises_to_the_host_hold) {
    for (const char *const *scenario = LIST("errno", "low-numbers", "race", "small-stack", "cancel",
                                            "bare-fork", "fork-beside-logging", "garbage-frame");
         *scenario; scenario++) {
        const char *log = text("%s.xml", *scenario);
        struct outcome outcome = run_ok(HUNTED_WITH(FOREIGN, text("GCTAP_LOG=%s", log)),
                                        LIST(HOST("host-mcheap"), *scenario, "5"));
        cr_expect_str_empty(outcome.err, "%s", *scenario);
        bool has_footer = strcmp(*scenario, "garbage-frame") != 0; /* that one calls _exit */
        xmlDoc *document = has_footer ? log_open(log) : log_open_unfinished(log);
        cr_expect_gt(log_count(document, "//table"), 0, "%s", *scenario);
    }
}
