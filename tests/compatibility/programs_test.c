/* Programs that were built for release 0.1 meet today's libraries. include-0.1 holds the headers of
 * that release, which must never change. */
#include "command.h"
#include "preload.h"

#include <stdlib.h>

#define OLD_PROGRAM(name) (BUILD_DIR "/tests/compatibility/programs/" name)
#define RELEASE_COMMIT "34ed6507430e360ef525a923f13116b60860d116"

enum { KIB = 1024 };

SCRATCH_SUITE(old_programs);

static json_t *logged_heap(void) {
    log_open("gc.xml");
    json_t *heap = at(REPORT("gc.xml"), "heaps.0");
    cr_expect(json_is_true(at(heap, "finished")));
    EXPECT_NUMBER(heap, "lost", 0);
    return heap;
}

static void check_reporter_user(const char *program) {
    run_ok(NULL, LIST(program));
    cr_expect_str_empty(run_ok(LOGGED, LIST(program)).err);
    json_t *heap = logged_heap();
    cr_expect_str_eq(string_at(heap, "collector"), "oldgc");
    cr_expect_str_eq(string_at(heap, "version"), "1.0");
    EXPECT_NUMBER(heap, "causes.allocation.pauses", 1);
    EXPECT_NUMBER(heap, "causes.explicit.pauses", 1);
    EXPECT_NUMBER(heap, "live_bytes.peak", 600 * KIB);
    EXPECT_NUMBER(heap, "live_bytes.last", 500 * KIB);
    EXPECT_NUMBER(heap, "heap_bytes.peak", 2048 * KIB);
    EXPECT_NUMBER(heap, "compaction.moved_bytes", 120);
    EXPECT_NUMBER(heap, "out_of_memory", 1);
    xmlDoc *log = log_open("gc.xml");
    cr_expect_eq(log_count(log, "//af[minimum/@requested_bytes = 48]/gc/timesms[@mark][@sweep]"),
                 1);
    cr_expect_eq(log_count(log, "//af/gc/expansion[@amount = %d]", 1024 * KIB), 1);
    cr_expect_eq(log_count(log, "//sys/gc/timesms[@mark][@compact][not(@sweep)]"), 1);
}

Test(old_programs, a_reporter_is_logged) {
    check_reporter_user(OLD_PROGRAM("reporter-user-0.1"));
}

Test(old_programs, a_reporter_means_the_same_with_todays_header) {
    check_reporter_user(OLD_PROGRAM("reporter-user-today"));
}

/* The program checks the collector itself. The log must agree with what its own listener heard. */
static void check_mcheap_user(const char *program) {
    for (const char *const *mode = LIST("MCHEAP_MODE=generational", "MCHEAP_MODE=full"); *mode;
         mode++) {
        struct outcome outcome = run_ok(LOGGED_WITH(*mode), LIST(program));
        cr_expect_str_empty(outcome.err);
        char *rest;
        long failures = strtol(outcome.out, &rest, 10), explicit = strtol(rest, &rest, 10);
        cr_expect_gt(failures, 0);
        cr_expect_eq(explicit, 5);
        cr_expect_eq(strtol(rest, NULL, 10), 1000 * 24);
        json_t *heap = logged_heap();
        EXPECT_NUMBER(heap, "pauses", failures + explicit);
        EXPECT_NUMBER(heap, "explicit_pauses", explicit);
        EXPECT_NUMBER(heap, "live_bytes.last", 1000 * 24);
        EXPECT_NUMBER(heap, "out_of_memory", 1);
    }
}

Test(old_programs, mcheap_serves_the_old_headers) {
    check_mcheap_user(OLD_PROGRAM("mcheap-user-0.1"));
    const char *headers = run_ok(NULL, LIST("readelf", "-d", OLD_PROGRAM("mcheap-user-0.1"))).out;
    EXPECT_IN(headers, "[libmcheap.so.0]"); /* the name that such a program asks the loader for */
}

Test(old_programs, mcheap_means_the_same_with_todays_headers) {
    check_mcheap_user(OLD_PROGRAM("mcheap-user-today"));
}

Test(old_programs, the_old_static_library_is_logged) {
    if (run(NULL, LIST("git", "-C", SOURCE_DIR, "archive", "--output",
                       text("%s/release.tar", (char *)kept(realpath(".", NULL))), RELEASE_COMMIT,
                       "collector"))
            .status != 0)
        cr_skip_test("release 0.1's collector is built from git history, which this tree lacks");
    struct outcome build = shell(
        "set -e; tar -xf release.tar; flags='-std=c11 -D_GNU_SOURCE -pthread -Icollector/include';"
        "cc $flags -DGCTAP_VERSION='\"0.1.0\"' -c collector/src/*.c; ar rcs libmcheap.a *.o;"
        "tests='" SOURCE_DIR "/tests'; cc $flags -I\"$tests/shim/programs\" "
        "\"$tests/compatibility/programs/mcheap_user.c\" libmcheap.a -ldl -o user");
    cr_assert_eq(build.status, 0, "%s", build.err);
    check_mcheap_user("./user");
    cr_expect_str_eq(string_at(logged_heap(), "version"), "0.1.0");
}

/* Unlike the test above, this one needs no history. */
Test(old_programs, events_of_the_old_size_are_logged) {
    cr_expect_str_empty(run_ok(LOGGED, LIST(OLD_PROGRAM("mcheap-stand-in"))).err);
    json_t *heap = logged_heap();
    EXPECT_NUMBER(heap, "causes.nursery.pauses", 1);
    EXPECT_NUMBER(heap, "causes.explicit.pauses", 1);
    EXPECT_NUMBER(heap, "allocation.bytes", 500 * KIB);
    EXPECT_NUMBER(heap, "live_bytes.peak", 100 * KIB);
    EXPECT_NUMBER(heap, "heap_bytes.last", 2048 * KIB);
    EXPECT_NUMBER(heap, "compaction.moved_bytes", 50 * KIB);
    EXPECT_NUMBER(heap, "out_of_memory", 1);
    xmlDoc *log = log_open("gc.xml");
    cr_expect_eq(log_count(log, "//af/time[@threads = 3][@lastthreadname = 'worker']"), 1);
    cr_expect_eq(log_count(log, "//af/gc/tenured[@objectcount = 128][@bytes = %d]", 128 * KIB), 1);
    cr_expect_eq(log_count(log, "//sys/gc/refs_cleared[@weak = 7]"), 1);
}

Test(old_programs, a_leak_hunt_says_that_the_old_library_cannot_serve_it) {
    struct outcome outcome =
        run_ok(LOGGED_WITH("GCTAP_LEAKS=1"), LIST(OLD_PROGRAM("mcheap-stand-in")));
    cr_expect_eq(count_of(outcome.err, "\n"), 1);
    EXPECT_IN(outcome.err, "libmcheap is too old");
    EXPECT_NUMBER(logged_heap(), "pauses", 2);
}
