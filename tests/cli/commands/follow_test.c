#include "command.h"
#include "invent.h"
#include "xml_log.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

TestSuite(follow, .init = scratch_enter, .fini = scratch_leave, .timeout = 120);

static const struct invented demo = {0};

static struct process start_following(const char *log) {
    write_file("out", "");
    return process_start(
        NULL, LIST("/bin/sh", "-c", "exec \"$0\" follow --wait \"$1\" >>out", GCTAP_PATH, log));
}

static void await_pauses(size_t count) {
    while (count_of(read_file("out"), "\n") < count + 1)
        usleep(10000);
}

/* The lines must be aligned, and be those of the invented pauses from 1 on, in order. */
static void expect_pauses(struct process follower, int count) {
    await_pauses((size_t)count);
    kill(follower.pid, SIGTERM);
    cr_expect_str_empty(process_wait(follower).err);
    const char *out = read_file("out");
    size_t width = strcspn(out, "\n") + 1;
    cr_assert_eq(strlen(out), width * (size_t)(count + 1), "%s", out);
    for (int id = 1; id <= count; id++)
        EXPECT_IN(text("%.*s", (int)width, out + (size_t)id * width), text(" %d00 us ", id));
}

static void append(const char *path, const char *content) {
    FILE *file = fopen(path, "a");
    cr_assert(file && fputs(content, file) >= 0 && fclose(file) == 0);
}

Test(follow, a_growing_file) {
    struct process follower = start_following("log");
    const char *third = invent_pauses(demo, 3, 3);
    append("log", text("%s%.100s", invent_log(demo, 1, 2), third));
    await_pauses(2);
    append("log", third + 100);
    expect_pauses(follower, 3);
}

Test(follow, a_file_that_is_rewritten_or_replaced) {
    write_file("log", invent_log(demo, 1, 2));
    struct process follower = start_following("log");
    await_pauses(2);
    write_file("log", invent_log(demo, 3, 6));
    await_pauses(6);
    append("log", invent_pauses(demo, 7, 7));
    cr_assert_eq(rename("log", "old"), 0);
    write_file("log", invent_log(demo, 8, 9));
    expect_pauses(follower, 9);
}

static void follow_a_set(const char *name, const char *first, const char *second) {
    write_file(second, invent_log(demo, 1, 2));
    write_file(first, invent_log(demo, 3, 4));
    struct process follower = start_following(name);
    await_pauses(4);
    write_file(second, invent_log(demo, 5, 6));
    await_pauses(6);
    write_file(first, invent_log(demo, 7, 8));
    expect_pauses(follower, 8);
}

Test(follow, a_rotated_set_by_any_of_its_names) {
    follow_a_set("a.xml", "a.xml.001", "a.xml.002");
    follow_a_set("b.xml.001", "b.xml.001", "b.xml.002");
    follow_a_set("c-%seq.xml", "c-001.xml", "c-002.xml");
    follow_a_set("d-002.xml", "d-001.xml", "d-002.xml");
}

Test(follow, a_large_set_by_a_late_file_although_early_ones_are_gone) {
    write_file("g.xml.098", invent_log(demo, 1, 2));
    write_file("g.xml.100", invent_log(demo, 3, 4));
    write_file("g.xml.101", invent_log(demo, 5, 6));
    expect_pauses(start_following("g.xml.100"), 6);
}

Test(follow, a_name_whose_digits_are_its_own) {
    write_file("run-000.xml", invent_log(demo, 1, 2));
    write_file("run-001.xml", invent_log(demo, 7, 8));
    expect_pauses(start_following("run-000.xml"), 2);
    write_file("app-404.xml.001", invent_log(demo, 1, 3));
    expect_pauses(start_following("app-404.xml"), 3);
}

static long pauses_shown(void) {
    return (long)count_of(read_file("out"), " full ");
}

static long pauses_missed(const char *said) {
    long missed = 0;
    for (const char *line = said; (line = strstr(line, "missed ")); line++)
        missed += strtol(line + strlen("missed "), NULL, 10);
    return missed;
}

static void expect_all_accounted_for(struct process follower, long pauses) {
    const char *errors = text("/proc/self/fd/%d", follower.err);
    while (pauses_shown() + pauses_missed(read_file(errors)) < pauses)
        usleep(10000);
    usleep(200 * 1000);
    kill(follower.pid, SIGTERM);
    cr_expect_eq(pauses_shown() + pauses_missed(process_wait(follower).err), pauses);
}

Test(follow, says_how_many_pauses_it_missed) {
    write_file("orders", "3000\n");
    struct process follower = start_following("gc.xml");
    record("gc.xml", LIST("GCTAP_ROTATE=3,10"), LIST(CLI_PROGRAM("stepper"), "orders"));
    expect_all_accounted_for(follower, 3000);
    follower = start_following("gc.xml");
    await_text(text("/proc/self/fd/%d", follower.err), "missed 2970 pauses of pid ");
    expect_all_accounted_for(follower, 3000);
}

Test(follow, says_that_a_log_without_totals_has_a_gap) {
    write_file("log", text("%s%s", invent_log(demo, 1, 2), invent_pauses(demo, 5, 6)));
    EXPECT_IN(shell("cat log | $GCTAP follow -").err, "missed some pauses");
    for (const char *const *log = LIST(invent_current(9, 1, 9), invent_classic(9, 1, 9)); *log;
         log++) {
        write_file("whole", *log);
        cr_expect_str_empty(shell("cat whole | $GCTAP follow -").err);
    }
}

Test(follow, the_shim_s_own_rotation) {
    struct process follower = start_following("gc.xml");
    record("gc.xml", LIST("GCTAP_ROTATE=20,7"), LIST(BEHAVIOURS("mcheap"), "collect-often"));
    size_t pauses = 0;
    for (const char **path = matching_files("gc.xml.*", &(size_t){0}); *path; path++)
        pauses += (size_t)log_count(log_open(*path), "//af | //sys");
    await_pauses(pauses);
    kill(follower.pid, SIGTERM);
    process_wait(follower);
    cr_expect_eq(count_of(read_file("out"), "\n"), pauses + 1);
    cr_expect_eq(count_of(read_file("out"), " explicit "), 60);
}

Test(follow, a_pipe_until_it_ends) {
    write_file("log", invent_current(9, 1, 3));
    struct outcome outcome = shell("cat log | $GCTAP follow -");
    cr_expect_eq(outcome.status, 0);
    cr_expect_eq(count_of(outcome.out, "\n"), 4);
    EXPECT_IN(outcome.out, "09:00:03       -    -  allocation   3.00 ms   7.81 KiB    2.93 KiB  "
                           "8.79 KiB         -  full         1\n");
}

/* The heap began 0.7 s into a second, so its first sum runs from 09:00:01.7 to 09:00:02.6. The
 * second sum ends within 09:00:01, but is written after a pause at 09:00:04. */
Test(follow, a_sum_goes_by_its_end_and_time_never_goes_back) {
    struct invented heap = {.epoch_us = 1930381200700000};
    struct invented sum = {.id = 1, .start_us = 1000000, .pause_ns = 1000};
    const char *first = invent_sum(sum, 10, 100000);
    sum.id = 2;
    const char *late = edited(invent_pauses(heap, 2, 2), "09:00:01", "09:00:04");
    write_file("log",
               text("%s%s%s%s", invent_log(heap, 1, 1), first, late, invent_sum(sum, 2, 10)));
    cr_expect_str_eq(shell("cat log | $GCTAP follow - | awk 'NR > 1 { print $1, $NF }'").out,
                     "09:00:01 1\n09:00:02 10\n09:00:04 1\n09:00:04 2\n");
}

Test(follow, what_cannot_be_followed) {
    write_file("hotspot", "[0.011s][info][gc] Using G1\n");
    for (const char *const *path = LIST("hotspot", "missing", "."); *path; path++)
        cr_expect_eq(GCTAP("follow", *path).status, 2);
}
