/* Names, rotation, streams and the probe. */
#include "preload.h"

#include <pwd.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

SCRATCH_SUITE(outputs);

#define COLLECT(count) LIST(HOST("host-reporter"), "collect", count)

Test(outputs, name_tokens_are_expanded_and_folders_made) {
    time_t before = time(NULL);
    const char *name = "GCTAP_LOG=a/%prog/%pid-%p-%uid-%seq-#-%%pid-%q/%Y.%y.%m.%b.%d.%H.%M.%S";
    pid_t pid = run_ok(LOGGED_WITH(name, "TZ=XYZ-11:30"), COLLECT("1")).pid;
    const char *folder =
        text("a/host-reporter/%d-%d-%s-0000-#-%%pid-%%q", pid, pid, getpwuid(getuid())->pw_name);
    bool found = false;
    for (time_t second = before; second <= time(NULL) + 1; second++) {
        char date[64];
        time_t local = second + 11 * 3600 + 1800;
        strftime(date, sizeof date, "%Y.__.%m.%b.%d.%H.%M.%S", gmtime(&local));
        memcpy(date + 5, date + 2, 2); /* %y, of which compilers disapprove */
        found |= file_exists(text("%s/%s", folder, date));
    }
    cr_expect(found);
    run_ok(LOGGED_WITH("GCTAP_LOG=t%tick"), COLLECT("1"));
    cr_expect_eq(file_count("t[0-9][0-9]*"), 1);
}

Test(outputs, the_start_folder_is_not_searched_for_tokens) {
    cr_assert(mkdir("%pid#", 0777) == 0 && chdir("%pid#") == 0);
    run_ok(LOGGED_WITH("GCTAP_ROTATE=2,5"), COLLECT("1"));
    cr_expect(file_exists("gc.xml.001"));
}

Test(outputs, a_hash_in_the_name_of_a_folder_that_exists_is_no_token) {
    cr_assert(mkdir("C#%", 0777) == 0);
    run_ok(LOGGED_WITH("GCTAP_LOG=C#%%/gc.xml", "GCTAP_ROTATE=2,5"), COLLECT("6"));
    cr_expect_eq(file_count("C#%/gc.xml.00[12]"), 2);
    run_ok(LOGGED_WITH("GCTAP_LOG=C#%%/new#/gc.xml", "GCTAP_ROTATE=2,5"), COLLECT("6"));
    cr_expect_eq(file_count("C#%/new00[12]/gc.xml"), 2);
    cr_expect_eq(file_count("*"), 1);
}

Test(outputs, a_file_that_cannot_be_opened_gives_one_warning_and_stderr) {
    write_file("plain", "");
    cr_assert(mkdir("folder", 0777) == 0);
    const char *const cases[][2] = {{"plain/gc.xml", "Not a directory"},
                                    {"folder", "Is a directory"},
                                    {text("%0300d", 1), "File name too long"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *said = run_ok(LOGGED_WITH(text("GCTAP_LOG=%s", cases[i][0])), COLLECT("3")).err;
        cr_expect(strstr(said, text("%s: %s", cases[i][0], cases[i][1])), "%s", said);
        cr_expect_eq(log_count(log_parse(strchr(said, '\n') + 1), "//sys"), 3);
    }
}

Test(outputs, stdout_and_its_device_name_are_streams) {
    cr_expect_eq(
        log_count(log_parse(run_ok(LOGGED_WITH("GCTAP_LOG=stdout"), COLLECT("2")).out), "//sys"),
        2);
    run_ok(LOGGED_WITH("GCTAP_LOG=/dev/stdout", FOREIGN),
           LIST("sh", "-c", text("{ echo mine; %s collect; } > out", HOST("host-reporter"))));
    cr_assert(strncmp(read_file("out"), "mine\n", 5) == 0);
    cr_expect_eq(log_count(log_parse(read_file("out") + 5), "//sys"), 1);
}

EACH_SOURCE(outputs, rotation_by_pauses_wraps_and_each_file_stands_alone) {
    /* libgc's start-up collection is a pause too. */
    const char *count = strcmp(source.name, "libgc") == 0 ? "15" : "16";
    run_ok(ON_SOURCE_WITH("GCTAP_ROTATE=3,4"), LIST(source.host, "collect", count));
    cr_assert_eq(file_count("*"), 3);
    for (int number = 1; number <= 3; number++) {
        xmlDoc *log = log_open(text("gc.xml.%03d", number));
        cr_expect_eq(log_count(log, "/verbosegc/*[1][self::initialized]"), 1);
        cr_expect_eq(log_count(log, "//sys"), 4);
        cr_expect_eq((long)log_number(log, "//sys[4]/@id"),
                     strtol(count, NULL, 10) - 4 * ((4 - number) % 3));
    }
}

Test(outputs, rotation_by_size_stays_within_the_limit_and_loses_nothing) {
    run_ok(LOGGED_WITH("GCTAP_LOG=gc-#.xml", "GCTAP_ROTATE=900,8k"),
           LIST(HOST("host-mcheap"), "race", "50"));
    size_t count = 0;
    long pauses = 0;
    for (const char **path = matching_files("gc-[0-9][0-9][0-9].xml", &count); *path; path++) {
        xmlDoc *log = log_open(*path);
        pauses += log_count(log, "//sys");
        cr_expect_leq(strlen(read_file(*path)), 8192);
        cr_expect(!path[1] || strlen(read_file(*path)) > 4096);
        cr_expect_eq(
            log_count(log, "//sys[not(origin/@heap = preceding::initialized/origin/@heap)]"), 0);
    }
    cr_expect_eq(pauses, 200);
}

Test(outputs, stanzas_that_are_no_pauses_cannot_fill_the_disk) {
    run_ok(LOGGED_WITH("GCTAP_ROTATE=2,1"), LIST(HOST("reporting"), "many", "500"));
    cr_expect_leq(log_count(log_open("gc.xml.002"), "//finished"), 100);
}

Test(outputs, a_limit_below_one_stanza_still_logs) {
    run_ok(LOGGED_WITH("GCTAP_LOG=%seq.xml", "GCTAP_ROTATE=9,1K"), COLLECT("3"));
    for (int number = 1; number <= 3; number++)
        cr_expect_eq(explicit_pauses(text("%03d.xml", number)), 1);
}

Test(outputs, a_restart_goes_on_from_the_first_missing_file_and_then_the_oldest) {
    const struct {
        const char *pauses, *last_file;
    } runs[] = {{"3", "002"}, {"1", "003"}, {"7", "003"}, {"1", "004"}, {"1", "001"}, {"1", "002"}};
    for (size_t i = 0; i < sizeof runs / sizeof *runs; i++) {
        pid_t pid = run_ok(LOGGED_WITH("GCTAP_ROTATE=4,2"), COLLECT(runs[i].pauses)).pid;
        xmlDoc *log = log_open(text("gc.xml.%s", runs[i].last_file));
        cr_expect_eq(log_count(log, "//finished/origin[@pid=%d]", pid), 1, "run %zu", i);
        usleep(20 * 1000); /* file times are coarse */
    }
}

Test(outputs, a_log_that_is_deleted_emptied_or_taken_over_begins_again) {
    const char *const *command = LIST(HOST("host-reporter"), "step", "2");
    for (const char *const *step = LIST("STEP=rm gc.xml", "STEP=: > gc.xml"); *step; step++) {
        run_ok(LOGGED_WITH(*step, FOREIGN), command);
        cr_expect_eq(log_count(log_open("gc.xml"), "//sys[@id > 2]"), 2);
    }
    const char *new_run = text("STEP=GCTAP_RUN=another %s collect 5", HOST("host-reporter"));
    pid_t pid = run_ok(LOGGED_WITH(new_run, FOREIGN), command).pid;
    cr_expect_eq(explicit_pauses("gc.xml"), 5);
    cr_expect_eq(explicit_pauses(text("gc.xml.%d", pid)), 2);
}

Test(outputs, a_tracer_gets_every_line_whole) {
    char word[128] = "";
    memset(word, '"', 127);
    write_file("commands",
               text("set startup-with-shell off\nset debuginfod enabled off\n"
                    "set environment %s\nset environment GCTAP_LOG=trace\n"
                    "set environment %s\nset print elements unlimited\n"
                    "break main\nrun collect 3 %s\nbreak -probe-stap gctap:line\ncommands\nsilent\n"
                    "printf \"LINE%%s\\n\", (char *)$_probe_arg0\ncontinue\nend\n"
                    "continue\n",
                    PRELOAD, FOREIGN, word));
    const char *out =
        run_ok(NULL, LIST("gdb", "-batch", "-nx", "-x", "commands", HOST("host-mcheap"))).out;
    const char *lines = "";
    for (const char *line = out; (line = strstr(line, "\nLINE")); line++)
        lines = text("%s%.*s\n", lines, (int)strcspn(line + 5, "\n"), line + 5);
    xmlDoc *log = log_parse(text("<verbosegc version=\"\">%s</verbosegc>", lines));
    cr_expect_eq(log_count(log, "//sys"), 3, "%s", out);
    cr_expect_str_eq(log_text(log, "//vmarg[4]/@name"), word);
    cr_expect_eq(count_of(lines, "\n      <soa "), 3);
    cr_expect_eq(count_of(lines, "\n\n"), 0);
}
