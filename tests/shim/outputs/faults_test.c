/* Descriptors that vanish, readers that leave or stall, and writes that fail. */
#include "preload.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

SCRATCH_SUITE(faults);

#define FAULT(fault) (PRELOAD ":" FAULTS_LIBRARY), ("FAULT=" fault)

/* Starts the host with its stderr on the named pipe "pipe". */
static struct process start_into_pipe(struct source source, const char *scenario,
                                      const char *count) {
    return process_start(ON_SOURCE_WITH("GCTAP_LOG="),
                         LIST("sh", "-c", "GCTAP_LOG=stderr exec \"$@\" 2>pipe", "sh", source.host,
                              scenario, count));
}

static void expect_one_warning(const char *said, const char *cause) {
    cr_expect(count_of(said, "gctap: ") == 1 && strstr(said, cause), "%.500s", said);
}

EACH_SOURCE(faults, reused_descriptors_get_no_log_bytes) {
    for (const char *const *log = LIST("gc.xml", "stderr", "stdout"); *log; log++) {
        run_ok(ON_SOURCE_WITH(text("GCTAP_LOG=%s", *log)), LIST(source.host, "reuse", "3"));
        const char *own = read_file("own.txt");
        cr_expect(strlen(own) == 1024 && strspn(own, "x") == 1024, "%s: %.200s", *log, own);
        remove("own.txt");
    }
    cr_expect_eq(explicit_pauses("gc.xml"), 6);
}

EACH_SOURCE(faults, the_host_gets_the_descriptor_numbers_that_it_expects) {
    run_ok(ON_SOURCE, LIST(source.host, "low-numbers"));
    cr_expect_eq(explicit_pauses("gc.xml"), 1);
}

EACH_SOURCE(faults, while_descriptors_run_out_the_log_goes_to_stderr) {
    const char *said = run_ok(ON_SOURCE, LIST(source.host, "no-descriptors", "2")).err;
    expect_one_warning(said, "Too many open files");
    cr_expect_eq(log_count(log_parse(strchr(said, '\n') + 1), "//sys[@id=3 or @id=4]"), 2);
    cr_expect_eq(explicit_pauses("gc.xml"), 4);
}

EACH_SOURCE(faults, a_file_size_limit_neither_kills_nor_tears) {
    expect_one_warning(run_ok(ON_SOURCE, LIST(source.host, "size-limit", "50")).err, "too large");
    xmlDoc *log = log_open("gc.xml");
    cr_expect_gt(stanzas_lost(log), 0);
    cr_expect_eq(log_count(log, "//sys") + stanzas_lost(log), 52);
}

EACH_SOURCE(faults, a_full_device_gives_one_warning) {
    struct outcome outcome =
        run_ok(ON_SOURCE_WITH("GCTAP_LOG=/dev/full"), LIST(source.host, "collect", "9"));
    expect_one_warning(outcome.err, "No space left on device");
    cr_expect_eq(count_of(outcome.err, "\n"), 1);
}

EACH_SOURCE(faults, short_and_interrupted_calls_lose_nothing) {
    const char *const *const environments[] = {ON_SOURCE_WITH(FAULT("short:1:999999")),
                                               ON_SOURCE_WITH(FAULT("interrupted:1:999999")),
                                               ON_SOURCE_WITH(FAULT("open-interrupted:1:20"))};
    for (size_t i = 0; i < sizeof environments / sizeof *environments; i++) {
        cr_expect_str_empty(run_ok(environments[i], LIST(source.host, "collect", "20")).err);
        cr_expect_eq(explicit_pauses("gc.xml"), 20);
    }
}

EACH_SOURCE(faults, failed_writes_leave_the_log_whole_and_are_counted) {
    const struct {
        const char *const *environment;
        const char *cause;
        long lost;
    } cases[] = {{ON_SOURCE_WITH(FAULT("full:5:12")), "No space left", 4},
                 {ON_SOURCE_WITH(FAULT("failing:5:12")), "Input/output error", 8},
                 {ON_SOURCE_WITH(FAULT("stuck:5:204")), "Input/output error", 2}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        expect_one_warning(run_ok(cases[i].environment, LIST(source.host, "collect", "20")).err,
                           cases[i].cause);
        xmlDoc *log = log_open("gc.xml");
        cr_expect_eq(stanzas_lost(log), cases[i].lost);
        cr_expect_eq(log_count(log, "//sys"), 20 - cases[i].lost);
    }
}

Test(faults, a_header_that_failed_is_written_again) {
    run_ok(LOGGED_WITH(FAULT("full:1:4")), LIST(HOST("host-reporter"), "collect", "3"));
    xmlDoc *log = log_open("gc.xml");
    cr_expect(log_count(log, "//sys") == 2 && stanzas_lost(log) == 1);
}

Test(faults, a_failed_rotation_goes_to_stderr_and_is_tried_again) {
    const char *said = run_ok(LOGGED_WITH(FAULT("open-failing:3:4"), "GCTAP_ROTATE=3,5"),
                              LIST(HOST("host-reporter"), "collect", "9"))
                           .err;
    expect_one_warning(said, "gc.xml.002: Permission denied");
    cr_expect_eq(explicit_pauses("gc.xml.001"), 5);
    cr_expect_eq(log_count(log_parse(strchr(said, '\n') + 1), "//sys"), 2);
    cr_expect_eq(explicit_pauses("gc.xml.002"), 2);
}

Test(faults, slow_writes_for_inner_calls_are_no_part_of_the_outer) {
    run_ok(LOGGED_WITH(FAULT("slow:1:99"), "GCTAP_WRAP=call_back:void(ptr,long)"),
           LIST(HOST("caller-lazy"), "recurse", "5"));
    xmlDoc *log = log_open("gc.xml");
    cr_expect_geq(log_number(log, "//finished/usage/@gctapus"), 20 * 100 * 1000);
    cr_expect_eq(log_count(log, "//sys[time/@totalms < 400]"), 20);
}

Test(faults, a_clock_that_goes_backwards_gives_zeros_and_warnings) {
    run_ok(LOGGED_WITH(FAULT("backwards:1:999999")), LIST(HOST("host-reporter"), "collect", "2"));
    xmlDoc *log = log_open("gc.xml");
    cr_expect_eq(log_count(log, "//sys[@intervalms=0][time/@totalms=0][gc/timesms/@mark=0]"), 2);
    cr_expect_eq(log_count(log, "//warning[starts-with(@details, 'clock error detected')]"), 6);
}

EACH_SOURCE(faults, signals_during_a_blocking_write_leave_stanzas_whole) {
    int reader = pipe_make("pipe");
    struct process host = start_into_pipe(source, "storm", "500");
    usleep(200 * 1000);
    const char *log = pipe_drain(reader);
    cr_assert_eq(process_wait(host).status, 0);
    cr_expect_eq(log_count(log_parse(log), "//sys"), 500);
}

EACH_SOURCE(faults, a_host_that_is_stalled_on_stderr_gets_its_signals) {
    pipe_make("pipe");
    cr_expect_eq(process_wait(start_into_pipe(source, "exit-when-stalled", "1")).status, 7);
}

EACH_SOURCE(faults, a_host_that_is_stalled_on_a_terminal_gets_its_signals) {
    int master = posix_openpt(O_RDWR | O_NOCTTY);
    cr_assert(master >= 0 && unlockpt(master) == 0 && symlink(ptsname(master), "pipe") == 0);
    cr_expect_eq(process_wait(start_into_pipe(source, "exit-when-stalled", "1")).status, 7);
}

/* A collector's own state would not survive the jump. */
Test(faults, a_handler_may_jump_out_of_a_stalled_write) {
    for (const char *const *name = LIST("wrap", "reporter"); *name; name++) {
        int reader = pipe_make("pipe");
        struct process host = start_into_pipe(source_named(*name), "jump-when-stalled", "5");
        await_file("jumped");
        xmlDoc *log = log_parse(pipe_drain(reader));
        cr_expect_eq(process_wait(host).status, 0);
        cr_expect_eq(log_count(log, "//sys"), strtol(read_file("jumped"), NULL, 10) + 1 + 5);
        cr_assert(remove("pipe") == 0 && remove("jumped") == 0);
    }
}

EACH_SOURCE(faults, a_stderr_that_the_host_made_nonblocking_is_not_waited_for) {
    int reader = pipe_make("pipe");
    cr_assert_eq(process_wait(start_into_pipe(source, "nonblocking", "1000")).status, 0);
    const char *log = pipe_drain(reader);
    cr_expect(ends_with(log, "</sys>\n\n"));
    cr_expect_lt(log_count(log_parse(text("%s</verbosegc>", log)), "//sys"), 1000);
}

EACH_SOURCE(faults, a_reader_that_has_gone_leaves_the_hosts_signals_alone) {
    /* The shell keeps the pipe's only reader, as descriptor 3, just long enough to open it. */
    cr_assert(mkfifo("pipe", 0600) == 0);
    const char *script = "exec 3<>pipe 4>pipe 3<&-; GCTAP_LOG=stdout exec \"$0\" sigpipe 3 >&4";
    struct outcome outcome =
        run_ok(ON_SOURCE_WITH("GCTAP_LOG="), LIST("sh", "-c", script, source.host));
    expect_one_warning(outcome.err, "Broken pipe");
}

EACH_SOURCE(faults, a_named_pipe_with_no_reader_is_not_waited_for) {
    cr_assert(mkfifo("gc.xml", 0600) == 0);
    expect_one_warning(run_ok(ON_SOURCE, LIST(source.host, "collect", "50")).err,
                       "stanzas could not");
}

EACH_SOURCE(faults, a_stalled_named_pipe_drops_whole_stanzas_and_logs_the_count) {
    int reader = pipe_make("gc.xml");
    run_ok(ON_SOURCE_WITH("GCTAP_STACKS=1"), LIST(source.host, "collect", "1000"));
    xmlDoc *log = log_parse(pipe_drain(reader));
    cr_expect_gt(stanzas_lost(log), 0);
    cr_expect_eq(log_count(log, "//sys") + stanzas_lost(log), 1000);
}

Test(faults, a_late_reader_of_a_named_pipe_gets_a_whole_log) {
    cr_assert(mkfifo("gc.xml", 0600) == 0);
    const char *step = "STEP=touch waiting; until [ -e reading ]; do sleep 0.01; done";
    struct process host =
        process_start(LOGGED_WITH(step, FOREIGN), LIST(HOST("host-reporter"), "step", "3"));
    await_file("waiting");
    int reader = open("gc.xml", O_RDONLY | O_NONBLOCK);
    write_file("reading", "");
    cr_assert_eq(process_wait(host).status, 0);
    xmlDoc *log = log_parse(pipe_drain(reader));
    cr_expect(log_count(log, "//sys") == 3 && stanzas_lost(log) == 3);
}
