#include "command.h"

#include "launch/shim_place.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define RUN(...) run(LIST(FOREIGN), LIST(GCTAP_PATH, "run", __VA_ARGS__))

TestSuite(run, .init = launching_enter, .fini = scratch_leave);

static const char *output_of(struct process process) {
    return text("/proc/self/fd/%d", process.out);
}

static void assert_not_hooked(struct outcome outcome, const char *reason) {
    cr_assert(outcome.status == 0, "%s", outcome.err);
    EXPECT_IN(outcome.err, "nothing was hooked");
    EXPECT_IN(outcome.err, reason);
    EXPECT_NOT_IN(outcome.err, "pause");
}

Test(run, sums_up_on_stderr_and_leaves_nothing) {
    struct outcome outcome = RUN("--", PUPPET, "heap", "toy", "pauses", "3");
    cr_assert(outcome.status == 0);
    cr_assert_str_empty(outcome.out);
    EXPECT_IN(outcome.err, "toy: 3 pauses");
    EXPECT_IN(outcome.err, "live 1.00 MiB, heap 8.00 MiB");
    assert_no_temporary_file();
}

Test(run, tells_collections_from_pauses_and_counts_objects) {
    const char *err = RUN(PUPPET, "heap", "toy", "objects", "300").err;
    EXPECT_IN(err, "collections: 1 full, 1 partial");
    EXPECT_IN(err, "at most: live objects 300,");
    EXPECT_NOT_IN(RUN(PUPPET, "heap", "toy", "pauses", "1").err, "collections");
}

Test(run, counts_each_of_the_pauses_that_were_added_up) {
    const char *script = "$PUPPET heap toy pauses 3; $PUPPET heap toy pauses 4";
    const char *err =
        run_ok(LIST(FOREIGN, "GCTAP_MIN_PAUSE=200s"), LIST(GCTAP_PATH, "run", "sh", "-c", script))
            .err;
    EXPECT_IN(err, "toy: 3 pauses");
    EXPECT_IN(err, "all 2 heaps: 7 pauses");
}

Test(run, counts_what_libgc_counts_in_guile) {
    struct outcome outcome = run_ok(
        LIST(FOREIGN, "GC_PRINT_STATS=1", "GC_LOG_FILE=stats"),
        LIST(GCTAP_PATH, "run", "guile", "--no-auto-compile", "-c", "(gc) (gc) (display 42)"));
    cr_assert_str_eq(outcome.out, "42");
    EXPECT_IN(outcome.err, text(": %zu pauses", count_of(read_file("stats"), "In-use heap")));
}

Test(run, a_heap_that_never_paused_was_still_hooked) {
    EXPECT_IN(RUN(PUPPET, "heap", "toy").err, "hooked, and no pause was logged");
}

Test(run, covers_child_processes_and_stays_short) {
    const char *err =
        RUN("sh", "-c", "cd /; for n in 1 2 3 4 5 6 7; do $PUPPET heap toy pauses $n; done").err;
    cr_assert(count_of(err, "puppet (pid") == 5, "%s", err);
    EXPECT_IN(err, "and 2 more");
    EXPECT_IN(err, "all 7 heaps: 28 pauses");
    assert_no_temporary_file();
}

Test(run, says_where_a_process_that_outlives_the_command_logs) {
    const char *err =
        RUN("sh", "-c", "{ $PUPPET heap toy pauses 1 signals & echo $! >pid; } | read ready").err;
    kill((pid_t)strtol(read_file("pid"), NULL, 10), SIGKILL);
    EXPECT_IN(err, "toy, still running: 1 pause");
    size_t count;
    const char **folders = matching_files("tmp/*", &count);
    cr_assert(count == 1);
    EXPECT_IN(err, folders[0]);
}

Test(run, a_kept_log_is_told_from_older_runs) {
    cr_assert(mkdir("100%p [#1]", 0700) == 0 && chdir("100%p [#1]") == 0);
    const char *script = "cd /; $PUPPET heap toy pauses 1; $PUPPET heap toy pauses 2";
    for (int i = 0; i < 2; i++)
        EXPECT_IN(RUN("--log", "logs/gc.xml", "sh", "-c", script).err, "all 2 heaps: 3 pauses");
    size_t count;
    matching_files("logs/gc.xml*", &count);
    cr_assert(count == 3);
    assert_not_hooked(RUN("--log", "logs/gc.xml", "true"), "no known collector");
    cr_assert(chdir("..") == 0);
}

Test(run, a_rotated_log_stays_in_a_folder_with_a_hash_in_its_name) {
    cr_assert(mkdir("C#", 0700) == 0);
    struct outcome outcome =
        shell_foreign("cd C#; GCTAP_ROTATE=3,2 $GCTAP run --log gc.xml $PUPPET heap toy pauses 5");
    EXPECT_IN(outcome.err, "toy: 5 pauses");
    cr_expect_eq(file_count("C#/gc.xml.00[123]"), 3);
    cr_expect_eq(file_count("C*"), 1);
}

Test(run, follows_the_users_tokens_and_rotation) {
    struct outcome outcome = run_ok(LIST("GCTAP_LOG=%prog-%pid.xml", "GCTAP_ROTATE=5,2"),
                                    LIST(GCTAP_PATH, "run", PUPPET, "heap", "toy", "pauses", "5"));
    EXPECT_IN(outcome.err, "toy: 5 pauses");
    EXPECT_IN(outcome.err, "3 files");
}

Test(run, a_log_on_a_stream_has_no_summary) {
    for (const char *const *log = LIST("stdout", "/dev/stdout"); *log; log++) {
        struct outcome outcome = RUN("--log", *log, PUPPET, "heap", "toy", "pauses", "2");
        cr_assert(count_of(outcome.out, "<af ") == 2);
        EXPECT_IN(outcome.err, "no summary");
        EXPECT_NOT_IN(outcome.err, "nothing was hooked");
    }
}

Test(run, a_log_that_cannot_be_written_stops_it_beforehand) {
    write_file("file", "");
    for (const char *const *log = LIST("file/gc.xml", "tmp", "new/", ""); *log; log++) {
        struct outcome outcome = RUN("--log", *log, "touch", "ran");
        cr_assert(outcome.status == 2 && !file_exists("ran"), "--log '%s'", *log);
    }
}

Test(run, leaves_arguments_input_and_output_alone) {
    cr_assert_str_eq(shell_foreign("echo in | $GCTAP run cat").out, "in\n");
    cr_assert_str_eq(RUN("printf", "[%s]", "--log", "", "a b", "--").out, "[--log][][a b][--]");
    const char *inherited = "ls /proc/self/fd; grep -E 'Sig(Blk|Ign)' /proc/self/status";
    write_file("inherited", inherited);
    cr_assert_str_eq(shell_foreign("trap '' HUP CHLD; exec $GCTAP run bash inherited").out,
                     shell_foreign("trap '' HUP CHLD; exec bash inherited").out);
}

Test(run, a_pipe_ends_when_the_command_closes_it) {
    struct outcome outcome =
        shell_foreign("mkfifo go; $GCTAP run sh -c 'exec >&-; read line <go' | "
                      "{ cat; echo ended; echo >go; }");
    cr_assert_str_eq(outcome.out, "ended\n");
}

Test(run, keeps_the_users_preloads) {
    const char *list = shell_foreign("LD_PRELOAD='" PRELOAD_PREFIX "libm.so.6 libz.so.1' "
                                     "$GCTAP run $GCTAP run printenv LD_PRELOAD")
                           .out;
    EXPECT_IN(list, "libm.so.6:libz.so.1:/");
    cr_assert(count_of(list, "libgctap") == 1, "%s", list);
}

Test(run, ends_as_the_command_did) {
    cr_assert(RUN("sh", "-c", "exit 3").status == 3);
    cr_assert(shell_foreign("trap '' CHLD; exec $GCTAP run sh -c 'exit 4'").status == 4);
    struct process process =
        process_start(LIST(FOREIGN), LIST(GCTAP_PATH, "run", "sh", "-c",
                                          "$PUPPET heap toy pauses 2; kill -KILL $$"));
    siginfo_t end;
    cr_assert(waitid(P_PID, (id_t)process.pid, &end, WEXITED | WNOWAIT) == 0);
    cr_assert(end.si_code == CLD_KILLED && end.si_status == SIGKILL);
    EXPECT_IN(process_wait(process).err, "toy: 2 pauses");
    assert_no_temporary_file();
}

Test(run, fails_to_start_as_a_shell_does) {
    write_file("data", "");
    shell("echo '#!/no/such' >orphan; echo 'echo plain' >plain; chmod +x orphan plain");
    static const struct {
        const char *command, *reason;
        int status;
    } cases[] = {{"no-such-command", "command not found", 127},
                 {"./missing", "No such file", 127},
                 {"./orphan", "interpreter", 127},
                 {"./data", "Permission denied", 126}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct outcome outcome = RUN(cases[i].command);
        cr_assert(outcome.status == cases[i].status, "%s", cases[i].command);
        EXPECT_IN(outcome.err, cases[i].reason);
        EXPECT_NOT_IN(outcome.err, "hooked");
    }
    cr_assert_str_eq(RUN("./plain").out, "plain\n");
    cr_assert(RUN("--").status == 2);
    assert_no_temporary_file();
}

Test(run, passes_signals_on) {
    struct process process = process_start(NULL, LIST(GCTAP_PATH, "run", PUPPET, "signals"));
    await_text(output_of(process), "ready");
    static const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGUSR1, SIGUSR2, SIGTERM};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        kill(process.pid, numbers[i]);
        await_text(output_of(process), sigabbrev_np(numbers[i]));
    }
    struct outcome outcome = process_wait(process);
    cr_assert(outcome.status == 0);
    cr_assert_str_eq(outcome.out, "ready\nHUP\nINT\nQUIT\nUSR1\nUSR2\nTERM\n");
}

/* gctap stands still until the command has taken its own SIGINT, lest a second merge with it. */
Test(run, a_terminals_interrupt_arrives_once) {
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    cr_assert(terminal >= 0 && unlockpt(terminal) == 0);
    const char *script = text("exec setsid -c $GCTAP run $PUPPET signals <%s", ptsname(terminal));
    struct process process = process_start(NULL, LIST("sh", "-c", script));
    await_text(output_of(process), "ready");
    kill(process.pid, SIGSTOP);
    cr_assert(waitpid(process.pid, NULL, WUNTRACED) == process.pid);
    cr_assert(write(terminal, "\003", 1) == 1);
    await_text(output_of(process), "INT");
    kill(process.pid, SIGCONT);
    kill(process.pid, SIGTERM);
    cr_assert_str_eq(process_wait(process).out, "ready\nINT\nTERM\n");
}

Test(run, finds_the_shim_in_a_moved_tree_whatever_its_name) {
    struct outcome outcome =
        shell_foreign("set -e; bin='my: tree/a/b/c/bin'; lib=$bin/" //
                      SHIM_FOLDER_FROM_BINDIR "; mkdir -p \"$bin\" \"$lib\";"
                      "cp $GCTAP \"$bin\"; cp " BUILD_DIR "/shim/libgctap*.so \"$lib\";"
                      "ln -s \"$bin/gctap\" link;"
                      "./link run --log gc.xml sh -c 'cat /proc/self/maps;"
                      "$PUPPET heap toy pauses 2'");
    EXPECT_IN(outcome.out, "my: tree");
    EXPECT_IN(outcome.err, "toy: 2 pauses");
    assert_no_temporary_file();
}

Test(run, a_sanitized_program_runs_directly_and_as_a_child) {
    const char *program = CLI_PROGRAM("puppet-asan");
    if (!file_exists(program))
        cr_skip_test("the compiler has no AddressSanitizer");
    const char *const *strict = LIST("ASAN_OPTIONS=verify_asan_link_order=1");
    EXPECT_IN(run_ok(strict, LIST(GCTAP_PATH, "run", program, "heap", "toy", "pauses", "2")).err,
              "toy: 2 pauses");
    EXPECT_IN(RUN("env", program, "heap", "toy", "pauses", "2").err, "toy: 2 pauses");
}

Test(run, the_children_of_a_sanitized_program_do_not_get_its_runtime) {
    if (SANITIZED || !file_exists(CLI_PROGRAM("puppet-asan")))
        cr_skip_test("it takes a sanitized program and a shim that is not");
    const char *maps = RUN(CLI_PROGRAM("puppet-asan"), "exec", "cat", "/proc/self/maps").out;
    EXPECT_IN(maps, "libgctap.so");
    EXPECT_NOT_IN(maps, "libasan");
}

Test(run, explains_a_static_program_and_its_scripts) {
    const char *program = CLI_PROGRAM("puppet-static");
    if (!file_exists(program))
        cr_skip_test("there is no static C library");
    assert_not_hooked(RUN(program, "heap", "toy"), "statically linked");
    write_file("script", text("#! %s heap\n", program));
    cr_assert(chmod("script", 0700) == 0);
    assert_not_hooked(RUN("./script"), "puppet-static is statically linked");
}

Test(run, explains_a_libgc_that_is_out_of_reach_or_unused) {
    if (!file_exists(CLI_PROGRAM("libgc-static")))
        cr_skip_test("there is no libgc.a");
    assert_not_hooked(RUN(CLI_PROGRAM("libgc-static")), "libgc linked in statically");
    assert_not_hooked(RUN(CLI_PROGRAM("libgc-shared"), "idle"), "never started it");
}

Test(run, a_program_needs_no_section_headers_to_be_explained) {
    if (!file_exists(CLI_PROGRAM("libgc-shared")))
        cr_skip_test("there is no libgc");
    run_ok(NULL, LIST("cp", CLI_PROGRAM("libgc-shared"), "bare"));
    int fd = open("bare", O_RDWR);
    ElfW(Ehdr) header;
    cr_assert(read(fd, &header, sizeof header) == sizeof header);
    header.e_shoff = header.e_shnum = header.e_shstrndx = 0;
    cr_assert(pwrite(fd, &header, sizeof header, 0) == sizeof header);
    close(fd);
    assert_not_hooked(RUN("./bare", "idle"), "never started it");
}

Test(run, the_loader_as_a_command_is_not_called_static) {
    Dl_info loader;
    cr_assert(dladdr((void *)getauxval(AT_BASE), &loader));
    assert_not_hooked(RUN(loader.dli_fname, "/bin/true"), "no known collector");
}

Test(run, a_binary_that_is_cut_short_is_not_taken_for_a_script) {
    for (const char *const *bytes = LIST("5", "40", "100"); *bytes; bytes++) {
        shell(text("head -c %s /bin/true >cut; chmod +x cut", *bytes));
        struct outcome outcome = RUN("./cut");
        cr_expect_eq(outcome.status, 126, "%s bytes: %s", *bytes, outcome.err);
        EXPECT_IN(outcome.err, "damaged");
    }
}

Test(run, explains_setuid_and_setgid) {
    shell("cp /bin/true gains");
    if (chown("gains", 65534, 65534) != 0)
        cr_skip_test("only root can give a file away");
    cr_assert(chmod("gains", 04755) == 0);
    assert_not_hooked(RUN("./gains"), "is setuid");
    cr_assert(chmod("gains", 02755) == 0);
    assert_not_hooked(RUN("./gains"), "is setgid");
}

Test(run, explains_another_architecture) {
    shell("cp /bin/true foreign");
    int fd = open("foreign", O_WRONLY);
    cr_assert(pwrite(fd, &(uint16_t){EM_VAX}, 2, offsetof(Elf64_Ehdr, e_machine)) == 2);
    close(fd);
    struct outcome outcome = RUN("./foreign");
    cr_assert(outcome.status == 126);
    EXPECT_IN(outcome.err, "another architecture");
}
