/* The promises of docs/host.md, with Ruby as the host. */
#include "ruby.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

SCRATCH_SUITE(ruby_host);

#define ALL_ON "GCTAP_STACKS=1", "GCTAP_LEAKS=1", EVERY_PAUSE

static void expect_explicit(long count) {
    long logged = explicit_collections(log_open("gc.xml"));
    cr_expect_eq(logged, count, "%ld collections, not %ld", logged, count);
}

static void expect_same_as_without(const char *script) {
    struct outcome plain = run(NULL, RUBY(script));
    struct outcome logged = run(ON_RUBY_WITH(ALL_ON), RUBY(script));
    cr_expect_str_eq(logged.out, plain.out, "%s", script);
    cr_expect_str_eq(logged.err, plain.err, "%s", script);
    cr_expect_eq(logged.status, plain.status, "%s", script);
}

Test(ruby_host, the_program_finds_nothing_new) {
    expect_same_as_without(
        "GC.start; p $LOADED_FEATURES, Object.constants.sort, global_variables.sort, $!\n"
        "p ObjectSpace.each_object(TracePoint).count, Thread.list.size, "
        "Dir.children('/proc/self/task').size, File.open('/dev/null').fileno");
    expect_explicit(1);
}

Test(ruby_host, failures_end_it_as_they_would) {
    expect_same_as_without("GC.start; raise 'no'");
    expect_same_as_without("GC.start; exit 7");
    expect_same_as_without("def (");
    expect_same_as_without("def f = (Array.new(30) { [] }; f); f rescue p 1; $stderr.close");
}

/* Each worker prints its pid and what it has counted since the fork. */
Test(ruby_host, each_worker_of_a_preforking_server_keeps_its_counts) {
    const char *said =
        run_ok(ON_RUBY_WITH(NO_WHOLE_PAUSE),
               RUBY("endings = [-> {}, -> { exit! 0 }, -> { exec 'true' }, -> { abort },\n"
                    "  -> { Process.kill(:TERM, $$); sleep }, -> { exec 'true; true' },\n"
                    "  -> { exec({'A' => 'true'}, '$A') }]\n"
                    "[-> { churn(50) }, -> { begin_marking }].product(endings) do |start, ending|\n"
                    "  start.call\n"
                    "  Process.wait(fork do\n"
                    "    since = counts; churn(100); GC.start\n"
                    "    $stdout.syswrite(\"#$$ \"); print_counts(since); ending.call\n"
                    "  end)\n"
                    "end\n"
                    "print_counts"))
            .out;
    cr_assert_eq(file_count("gc.xml.*"), 14);
    for (int worker = 0; worker < 14; worker++, said = strchr(said, '\n') + 1) {
        char *counts = NULL;
        const char *path = text("gc.xml.%ld", strtol(said, &counts, 10));
        bool has_footer = strstr(read_file(path), "</verbosegc>");
        cr_expect(has_footer || worker % 7 >= 2, "worker %d", worker);
        const char *logged = logged_counts(has_footer ? log_open(path) : log_open_unfinished(path));
        cr_expect(strncmp(logged, counts + 1, strlen(logged)) == 0, "worker %d: %s, not %.30s",
                  worker, logged, counts);
    }
    cr_expect_str_eq(logged_counts(log_open("gc.xml")), said);
}

Test(ruby_host, a_daemon_goes_on_in_a_file_of_its_own) {
    run_ok(ON_RUBY_WITH(NO_WHOLE_PAUSE),
           RUBY("GC.start; Process.daemon(true); 2.times { GC.start }; File.write('pid', $$)\n"
                "File.rename('pid', 'done')"));
    expect_explicit(1);
    await_file("done");
    const char *path = text("gc.xml.%s", read_file("done"));
    await_text(path, "</verbosegc>");
    cr_expect_eq(explicit_collections(log_open(path)), 2);
}

Test(ruby_host, commands_that_run_or_fail_leave_the_log_open_and_inherit_no_descriptor) {
    expect_same_as_without("GC.start; system('./missing'); system('ls', '/proc/self/fd')\n"
                           "system({'A' => 'b'}, 'echo $0 $A'); system('echo $HOME')\n"
                           "(exec './missing' rescue p $!.class); GC.start");
    expect_explicit(2);
    cr_expect_eq(file_count("*"), 1);
}

Test(ruby_host, a_collector_that_it_starts_has_the_logs_name) {
    struct outcome outcome =
        run_ok(ON_RUBY_WITH("GCTAP_SOURCES=all"),
               RUBY("GC.start; system(ARGV[0], 'collect', '3'); GC.start", HOST("host-mcheap")));
    cr_expect_eq(log_count(log_open("gc.xml"), "/verbosegc[.//collector/@name='mcheap']/sys"), 3);
    cr_expect_eq(explicit_collections(log_open(text("gc.xml.%d", outcome.pid))), 2);
}

Test(ruby_host, forks_beside_collecting_threads_do_not_hang) {
    run_ok(ON_RUBY_WITH(ALL_ON), RUBY("Thread.new { loop { churn(5); Thread.pass } }\n"
                                      "8.times { Process.wait(fork { GC.start }) }"));
    size_t count = 0;
    for (const char **path = matching_files("gc.xml.*", &count); *path; path++)
        cr_expect_eq(explicit_collections(log_open(*path)), 1);
    cr_expect_eq(count, 8);
}

Test(ruby_host, collections_in_exit_handlers_come_before_the_footer) {
    run_ok(ON_RUBY_WITH(ALL_ON), RUBY("at_exit { GC.start }; END { GC.start }"));
    expect_explicit(2);
}

/* Ruby has removed every hook by the time that it runs these. */
Test(ruby_host, collections_in_the_last_finalizers_are_counted) {
    run_ok(ON_RUBY_WITH(ALL_ON),
           RUBY("$kept = Object.new; ObjectSpace.define_finalizer($kept, proc { GC.start })"));
    xmlDoc *log = log_open("gc.xml");
    cr_expect_eq(explicit_collections(log) + stanzas_lost(log), 1);
}

Test(ruby_host, a_sudden_end_loses_no_whole_pause) {
    cr_expect_eq(
        run(ON_RUBY_WITH(ALL_ON), RUBY("3.times { GC.start }; Process.kill(9, $$)")).status,
        128 + SIGKILL);
    cr_expect_eq(explicit_collections(log_open_unfinished("gc.xml")), 3);
}

Test(ruby_host, it_may_change_its_folder_title_environment_and_locale) {
    run_ok(ON_RUBY_WITH(ALL_ON, make_french_locale(), "LC_ALL=fr_FR", "GCTAP_ROTATE=9,2"),
           RUBY("Dir.chdir('/'); ENV.clear; $0 = 'x' * 9000; ENV['TZ'] = 'JST-9'\n"
                "4.times { GC.start }; exit Time.now.utc_offset == 9 * 3600",
                "\xff<\x01"));
    size_t count = 0;
    for (const char **path = matching_files("gc.xml.*", &count); *path; path++)
        cr_expect_str_eq(log_text(log_open(*path), "//vmarg[1]/@name"), "ruby");
    cr_expect_geq(count, 2);
}

Test(ruby_host, names_in_any_encoding_stay_text) {
    run_ok(ON_RUBY_WITH(ALL_ON),
           RUBY("name = \"K\\xE9\".dup.force_encoding('ISO-8859-1')\n"
                "$kept = Object.const_set(name, Class.new).new\n"
                "eval(\"def #{name}; GC.start; end; #{name}()\", nil, \"\\xFF\\x01\" * 900)"));
    xmlDoc *log = log_open("gc.xml");
    cr_expect_eq(log_count(log, "//sys//frame[@symbol='K\xef\xbf\xbd']"), 1);
}

Test(ruby_host, descriptors_that_it_closes_and_reuses_get_no_log_bytes) {
    run_ok(ON_RUBY_WITH(ALL_ON),
           RUBY("own = File.open('own.txt', 'w'); GC.start\n"
                "ours = Dir['/proc/self/fd/*'].select { File.identical?(_1, 'gc.xml') }\n"
                "abort if ours.empty?\n"
                "ours.each { IO.for_fd(File.basename(_1).to_i, autoclose: false).reopen(own) }\n"
                "GC.start"));
    cr_expect_str_empty(read_file("own.txt"));
    expect_explicit(2);
}

Test(ruby_host, a_log_that_is_deleted_begins_again) {
    run_ok(ON_RUBY_WITH(ALL_ON), RUBY("GC.start; File.delete('gc.xml'); 2.times { GC.start }"));
    expect_explicit(2);
}

Test(ruby_host, signals_reach_their_handlers_while_it_logs) {
    run_ok(ON_RUBY_WITH(ALL_ON),
           RUBY("got = 0; trap(:USR1) { got += 1; GC.start }\n"
                "sender = spawn(\"while kill -USR1 #$$; do sleep 0.01; done\")\n"
                "churn(1) while got < 20; trap(:USR1, 'IGNORE'); Process.kill(:KILL, sender)"));
    cr_expect_geq(explicit_collections(log_open("gc.xml")), 20);
}

Test(ruby_host, a_log_that_fails_gives_one_warning_and_no_signal) {
    const char *said = run_ok(ON_RUBY_WITH(ALL_ON, "GCTAP_LOG=/dev/full"), RUBY("churn(50)")).err;
    cr_expect(count_of(said, "\n") == 1 && strstr(said, "No space left"), "%s", said);

    said = run_ok(ON_RUBY_WITH(ALL_ON),
                  RUBY("trap(:XFSZ) { abort }; most = Process.getrlimit(:FSIZE)[1]\n"
                       "Process.setrlimit(:FSIZE, File.size('gc.xml') + 100, most); GC.start\n"
                       "Process.setrlimit(:FSIZE, most); GC.start"))
               .err;
    cr_expect(count_of(said, "\n") == 1 && strstr(said, "too large"), "%s", said);
    cr_expect_gt(stanzas_lost(log_open("gc.xml")), 0);
    expect_explicit(1);
}

Test(ruby_host, a_pipe_that_is_unread_or_broken_is_not_waited_for) {
    int reader = pipe_make("pipe");
    struct process host = process_start(
        ON_RUBY_WITH(ALL_ON, "GCTAP_LOG=pipe"),
        RUBY("trap(:PIPE) { abort }; 2000.times { GC.start(full_mark: false) }\n"
             "File.write('full', ''); sleep 0.01 until File.exist?('gone'); 3.times { GC.start }"));
    await_file("full");
    close(reader);
    write_file("gone", "");
    cr_expect_eq(process_wait(host).status, 0);
}

Test(ruby_host, another_malloc_works_in_either_order) {
    for (const char *const *order =
             LIST("libjemalloc.so.2:" SHIM_PATH, SHIM_PATH ":libjemalloc.so.2");
         *order; order++) {
        const char *preload = text("LD_PRELOAD=%s%s", PRELOAD_PREFIX, *order);
        cr_expect_str_empty(run_ok(ON_RUBY_WITH(ALL_ON, preload), RUBY("churn(30); GC.start")).err);
        expect_explicit(1);
    }
}
