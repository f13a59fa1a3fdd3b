/* A program that a script starts has the log's name, as it does where the script is not logged. */
#include "preload.h"

SCRATCH_SUITE(yielding);

#define ALL_SOURCES(...) LOGGED_WITH(FOREIGN, "GCTAP_SOURCES=all", "GCTAP_MIN_PAUSE=0", __VA_ARGS__)

/* The script collects `count` times before the command, and as often afterwards. */
static pid_t run_script(const char *const *environment, const char *count, const char *command) {
    const char *script = "import gc, os, sys\n"
                         "for _ in range(int(sys.argv[1])): gc.collect(0)\n"
                         "assert os.system(sys.argv[2]) == 0\n"
                         "for _ in range(int(sys.argv[1])): gc.collect(0)\n";
    return run_ok(environment, LIST("/usr/bin/python3", "-c", script, count, command)).pid;
}

static const char *collector_in(const char *path) {
    return log_text(log_open(path), "//collector/@name");
}

Test(yielding, the_first_program_takes_the_name_and_the_script_loses_nothing) {
    const char *both = text("%s collect 3; %s collect 4", HOST("host-libgc"), HOST("host-mcheap"));
    pid_t script = run_script(ALL_SOURCES("GCTAP_ROTATE="), "5", both);
    cr_expect_str_eq(collector_in("gc.xml"), "libgc");
    cr_expect_eq(explicit_pauses("gc.xml"), 3);
    cr_expect_str_eq(collector_in(text("gc.xml.%d", script)), "python");
    cr_expect_eq(explicit_pauses(text("gc.xml.%d", script)), 10);
    cr_expect_eq(file_count("gc.xml*"), 3);
}

Test(yielding, a_script_keeps_the_name_from_another_script) {
    pid_t script = run_script(ALL_SOURCES("GCTAP_ROTATE="), "1", "/usr/bin/python3 -c pass");
    cr_expect_eq(log_number(log_open("gc.xml"), "//initialized/origin/@pid"), script);
    cr_expect_eq(file_count("gc.xml*"), 2);
}

Test(yielding, ruby_yields_too) {
    const char *script = text("system('%s collect 3') or abort", HOST("host-mcheap"));
    pid_t pid = run_ok(ALL_SOURCES("GCTAP_ROTATE="), LIST("ruby", "-e", script)).pid;
    cr_expect_str_eq(collector_in("gc.xml"), "mcheap");
    cr_expect_str_eq(collector_in(text("gc.xml.%d", pid)), "ruby");
}

static long explicit_pauses_of(const char *pattern, const char *collector) {
    size_t count = 0;
    long pauses = 0;
    for (const char **file = matching_files(pattern, &count); *file; file++) {
        cr_expect_str_eq(collector_in(*file), collector, "%s", *file);
        pauses += explicit_pauses(*file);
    }
    return pauses;
}

Test(yielding, a_rotated_set_moves_whole_and_goes_on) {
    pid_t script = run_script(ALL_SOURCES("GCTAP_ROTATE=50,10"), "25",
                              text("%s collect 12", HOST("host-mcheap")));
    cr_expect_eq(explicit_pauses_of("gc.xml.0??", "mcheap"), 12);
    cr_expect_eq(explicit_pauses_of(text("gc.xml.%d.0??", script), "python"), 50);
}
