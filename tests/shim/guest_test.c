/* What the shim brings into a process, and what it leaves as it found it. */
#include "preload.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

SCRATCH_SUITE(guest);

Test(guest, exports_only_what_it_must) {
    const char *names =
        run_ok(LIST("LC_ALL=C"), LIST("nm", "-D", "--defined-only", "-j", (SHIM_PATH))).out;
    cr_expect_str_eq(names, "__asan_default_options\n__gmon_start__\n"
                            "gctap_reporter_v1\nmc_listener_v1\n");
}

Test(guest, needs_no_library_but_libc) {
    const char *needs = run_ok(NULL, LIST("readelf", "-d", (SHIM_PATH))).out;
    cr_expect_eq(count_of(needs, "[libc.so.6]"), 1);
    cr_expect_eq(
        count_of(needs, "(NEEDED)") - count_of(needs, "san.so") - count_of(needs, "[ld-linux"), 1);
}

EACH_SOURCE(guest, without_a_log_nothing_happens) {
    for (const char *const *off = LIST("GCTAP_LOG=", "GCTAP_LIVE=nonsense"); *off; off++) {
        struct outcome outcome = run_ok(LIST(PRELOAD, FOREIGN, source.setting, *off, "STEP=env"),
                                        LIST(source.host, "step"));
        cr_expect_str_empty(outcome.err);
        cr_expect_null(strstr(outcome.out, "GCTAP_RUN"));
        cr_expect_eq(file_count("*"), 0);
    }
}

Test(guest, a_bad_setting_gets_one_line_and_the_host_runs) {
    const char *const *settings =
        LIST("GCTAP_ROTATE=5", "GCTAP_ROTATE=0,10", "GCTAP_ROTATE=5,0", "GCTAP_ROTATE=5,10X",
             "GCTAP_ROTATE=5,10MB", "GCTAP_ROTATE=-1,5", "GCTAP_ROTATE=1000,5",
             "GCTAP_ROTATE=5,99999999999999G", "GCTAP_ROTATE=5,99999999999999999999999",
             "GCTAP_LIVE=fast", "GCTAP_STACKS=yes\n\033[2J", "GCTAP_WRAP=free");
    for (; *settings; settings++) {
        const char *said =
            run_ok(LOGGED_WITH(*settings), LIST(HOST("host-reporter"), "collect", "2")).err;
        const char *name = text("%.*s", (int)strcspn(*settings, "="), *settings);
        cr_expect(strstr(said, name) && strstr(said, "expected "), "%s: %s", *settings, said);
        cr_expect(count_of(said, "\n") == 1 && !strchr(said, '\033'), "%s", said);
        cr_expect_eq(explicit_pauses("gc.xml"), 2);
    }
}

Test(guest, a_bad_setting_is_mentioned_once_in_a_run) {
    const char *said =
        run_ok(LOGGED_WITH("GCTAP_LIVE=x", FOREIGN), LIST("sh", "-c", "env; env")).err;
    cr_expect_eq(count_of(said, "\n"), 1, "%s", said);
}

EACH_SOURCE(guest, the_host_may_overwrite_its_title_and_environment) {
    run_ok(ON_SOURCE, LIST(source.host, "layout", "2"));
    cr_expect_eq(explicit_pauses("gc.xml"), 2);
    cr_expect_str_eq(log_text(log_open("gc.xml"), "//vmarg[2]/@name"), "layout");
}

EACH_SOURCE(guest, errno_is_left_alone) {
    for (const char *const *log = LIST("gc.xml", "/dev/full", "/proc/none/x"); *log; log++)
        run_ok(ON_SOURCE_WITH(text("GCTAP_LOG=%s", *log), "GCTAP_ROTATE=2,1", "GCTAP_STACKS=1"),
               LIST(source.host, "errno", "5"));
    cr_expect_eq(file_count("gc.xml.00[12]"), 2);
}

EACH_SOURCE(guest, the_locale_changes_neither_log_nor_host) {
    struct outcome outcome = run_ok(ON_SOURCE_WITH(make_french_locale(), "LC_ALL=fr_FR"),
                                    LIST(source.host, "locale", "3"));
    cr_expect_str_eq(outcome.out, "fr_FR 1,5\n");
    cr_expect_eq(explicit_pauses("gc.xml"), 3); /* the schema fixes points and month names */
}

EACH_SOURCE(guest, the_host_can_still_choose_its_zone) {
    cr_expect_str_eq(run_ok(ON_SOURCE_WITH("TZ=UTC0"), LIST(source.host, "zone")).out, "9\n");
}

EACH_SOURCE(guest, any_bytes_in_arguments_stay_text) {
    char long_word[401] = "";
    for (size_t i = 0; i < 200; i++)
        memcpy(long_word + 2 * i, "\xc3\xa9", 3);
    run_ok(ON_SOURCE, LIST(source.host, "odd-name", "1", "<a b=\"c\">&[GC]]>\t\n", "",
                           "\x01\xff\xc0\x80\xed\xa0\x80\xef\xbf\xbf\xf0\x9f\x98\x80", long_word));
    xmlDoc *log = log_open("gc.xml");
    cr_expect_str_eq(log_text(log, "//vmarg[4]/@name"), "<a b=\"c\">&[GC]]>\t\n");
    cr_expect_eq(log_count(log, "//vmarg[5][@name='']"), 1);
    cr_expect_eq(count_of(log_text(log, "//vmarg[6]/@name"), "\xef\xbf\xbd"), 10);
    cr_expect(ends_with(log_text(log, "//vmarg[6]/@name"), "\xf0\x9f\x98\x80"));
    cr_expect_str_eq(log_text(log, "//vmarg[7]/@name"), text("%.126s...", long_word));
    if (strcmp(source.name, "mcheap") == 0)
        cr_expect_str_eq(log_text(log, "//@lastthreadname"),
                         "<\xef\xbf\xbd\"&\xef\xbf\xbd\xc3\xa9\xef\xbf\xbd\xef\xbf\xbd");
}

Test(guest, a_setgid_program_ignores_the_variables) {
    run_ok(NULL, LIST("cp", HOST("host-linked"), "host"));
    const char *const *environment = LIST("GCTAP_LOG=gc.xml", "GCTAP_LIVE=nonsense");
    cr_assert_str_eq(run_ok(environment, LIST("./host", "privilege")).out, "secure 0\n");
    cr_assert(remove("gc.xml") == 0);

    gid_t groups[64];
    int count = getgroups(64, groups);
    gid_t other = count > 0 && groups[count - 1] != getgid() ? groups[count - 1] : getgid() + 1;
    if (chown("host", (uid_t)-1, other) != 0 || chmod("host", 02755) != 0)
        cr_skip_test("this user cannot make a setgid program");
    struct outcome outcome = run_ok(environment, LIST("./host", "privilege"));
    if (strcmp(outcome.out, "secure 1\n") != 0)
        cr_skip_test("this file system ignores setgid");
    cr_expect(!file_exists("gc.xml"));
    cr_expect_str_empty(outcome.err);
}

Test(guest, a_program_built_with_address_sanitizer_runs) {
    for (const char *const *order = LIST("", ASAN_RUNTIME ":") + SANITIZED; *order; order++) {
        run_ok(LOGGED_WITH(text("LD_PRELOAD=%s%s", *order, SHIM_PATH), "GCTAP_STACKS=1"),
               LIST(HOST("reporting-asan"), "little"));
        cr_expect_eq(explicit_pauses("gc.xml"), 1);
    }
}

EACH_SOURCE(guest, another_malloc_works_in_either_order) {
    for (const char *const *other = LIST("libjemalloc.so.2", "libmimalloc.so.2"); *other; other++) {
        const char *const *orders =
            LIST(text("%s:%s", *other, SHIM_PATH), text("%s:%s", SHIM_PATH, *other));
        for (; *orders; orders++) {
            struct outcome outcome =
                run_ok(ON_SOURCE_WITH(text("LD_PRELOAD=%s%s", PRELOAD_PREFIX, *orders),
                                      "GCTAP_STACKS=1", "COLLECT_IN_CONSTRUCTOR=1"),
                       LIST(source.host, "race", "5"));
            cr_expect_str_empty(outcome.err);
            cr_expect_eq(explicit_pauses("gc.xml"), 21);
        }
    }
}

EACH_SOURCE(guest, a_user_namespace_can_be_entered) {
    const char *const *command = LIST(source.host, "unshare", "2");
    cr_expect_str_eq(run_ok(ON_SOURCE, command).out, run_ok(LIST(FOREIGN), command).out);
    cr_expect_eq(log_count(log_open_unfinished("gc.xml"), "//sys"), 4);
}

EACH_SOURCE(guest, no_thread_is_started) {
    struct outcome outcome =
        run_ok(ON_SOURCE_WITH("STEP=grep Threads /proc/$PPID/status"), LIST(source.host, "step"));
    cr_expect_str_eq(outcome.out, "Threads:\t1\n");
}

/* Growing the table later, in a host with threads, would stall its first pause. */
Test(guest, the_table_of_descriptors_has_grown_before_the_host_starts) {
    const char *const *command = LIST("sh", "-c", "grep FDSize /proc/self/status; true");
    cr_expect_str_eq(run_ok(LIST(FOREIGN), command).out, "FDSize:\t64\n");
    if (sysconf(_SC_OPEN_MAX) < 1024)
        cr_skip_test("the limit on descriptors keeps the table smaller");
    cr_expect_str_eq(run_ok(LOGGED_WITH(FOREIGN), command).out, "FDSize:\t1024\n");
}

EACH_SOURCE(guest, memory_stays_flat) {
    const char *const *command = LIST(source.host, "growth", "5000");
    const char *pages = run_ok(ON_SOURCE_WITH("GCTAP_ROTATE=2,100K"), command).out;
    cr_expect_leq(strtol(pages, NULL, 10), strtol(run_ok(LIST(FOREIGN), command).out, NULL, 10));
}

EACH_SOURCE(guest, a_plug_in_is_found_logged_closed_and_opened_again) {
    /* ASan's dlopen does not search the caller's RUNPATH, and refuses RTLD_DEEPBIND. */
    const char *library = text("%s%s", SANITIZED ? HOST("") : "", source.library);
    if (strcmp(source.name, "libgc") == 0) /* with threads, libgc cannot be unloaded */
        library = SANITIZED ? HOST("libplugin.so") : "libplugin.so";
    for (const char *const *how = LIST("deep", "now", "lazy") + SANITIZED; *how; how++) {
        run_ok(ON_SOURCE_WITH("GC_MARKERS=1"), LIST(HOST("loader"), *how, library));
        cr_expect_eq(explicit_pauses("gc.xml"), 2, "%s", *how);
    }
}

EACH_SOURCE(guest, stacks_name_objects_and_leave_out_the_shim) {
    run_ok(ON_SOURCE_WITH("GCTAP_STACKS=1"), LIST(source.host, "collect"));
    xmlDoc *log = log_open("gc.xml");
    const char *frame = text("//sys/stack/frame[@object='%s'][1]", source.host);
    const char *offset = text("%lx", strtol(log_text(log, "%s/@offset", frame), NULL, 16) - 1);
    const char *place = run_ok(NULL, LIST("addr2line", "-e", source.host, offset)).out;
    cr_expect(strstr(place, "/host.c:"), "%s", place);
    cr_expect_eq(log_count(log, "//sys//frame[@symbol='__libc_start_main']"), 1);
    cr_expect_eq(log_count(log, "//frame[contains(@object, 'libgctap')]"), 0);

    run_ok(ON_SOURCE, LIST(source.host, "collect"));
    cr_expect_eq(log_count(log_open("gc.xml"), "//stack"), 0);
}

EACH_SOURCE(guest, a_stack_that_ends_in_garbage_is_walked_safely) {
    run_ok(ON_SOURCE_WITH("GCTAP_STACKS=1"), LIST(source.host, "garbage-frame"));
    xmlDoc *log = log_open_unfinished("gc.xml");
    cr_expect_str_eq(log_text(log, "//sys/stack/frame[last()]/@object"), source.host);
}
