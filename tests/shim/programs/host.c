#include "host.h"

#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <stdbool.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>

void collect(long count) {
    static void *volatile handle;
    static bool opened;
    if (!opened)
        handle = source_open();
    opened = true;
    while (count-- > 0)
        source_collect(handle);
}

void await_success(pid_t child) {
    int status = -1;
    REQUIRE(waitpid(child, &status, 0) == child && status == 0);
}

static void watch_errno(long count) {
    collect(0);
    while (count-- > 0) {
        errno = ENOTTY;
        collect(1);
        REQUIRE(errno == ENOTTY);
    }
}

static void select_locale(long count) {
    REQUIRE(setlocale(LC_ALL, ""));
    collect(count);
    printf("%s %.1f\n", setlocale(LC_NUMERIC, NULL), 1.5);
}

/* localtime_r reads TZ only the first time that anyone asks for a local time. */
static void select_zone(long count) {
    collect(count);
    setenv("TZ", "XYZ-9", 1);
    struct tm local;
    printf("%d\n", localtime_r(&(time_t){0}, &local)->tm_hour);
}

static void take_odd_name(long count) {
    prctl(PR_SET_NAME, "<\xff\"&\x01\xc3\xa9\xe2\x82");
    collect(count);
}

static void tell_privilege(long count) {
    collect(count);
    dprintf(STDOUT_FILENO, "secure %lu\n", getauxval(AT_SECURE));
    _exit(0);
}

/* As at the bottom of a fiber's stack, the return address is no address. */
static __attribute__((noinline)) void end_stack_in_garbage(long count) {
    ((void *volatile *)__builtin_frame_address(0))[1] = (void *)0x1234;
    collect(count);
    _exit(0);
}

static void print_growth(long count) {
    long pages[2] = {0};
    for (size_t i = 0; i < 2; i++) {
        collect(count);
        char text[64] = "";
        int statm = open("/proc/self/statm", O_RDONLY);
        REQUIRE(read(statm, text, sizeof text - 1) > 0);
        close(statm);
        pages[i] = strtol(text, NULL, 10);
    }
    printf("%ld\n", pages[1] - pages[0]);
}

static char **arguments;

/* The usual way to set a title, and to find the auxiliary vector, rely on the kernel's layout. */
static void rely_on_layout(long count) {
    char **end = environ;
    while (*end)
        end++;
    unsigned long page_size = 0;
    for (unsigned long *entry = (unsigned long *)(end + 1); entry[0] != AT_NULL; entry += 2)
        page_size = entry[0] == AT_PAGESZ ? entry[1] : page_size;
    REQUIRE(page_size == getauxval(AT_PAGESZ));
    memset(arguments[0], 0, (size_t)(end[-1] + strlen(end[-1]) - arguments[0]));
    collect(count);
}

static const struct scenario scenarios[] = {
    {"layout", rely_on_layout},    {"collect", collect},
    {"errno", watch_errno},        {"locale", select_locale},
    {"zone", select_zone},         {"odd-name", take_odd_name},
    {"privilege", tell_privilege}, {"garbage-frame", end_stack_in_garbage},
    {"growth", print_growth},      {NULL, NULL},
};

int main(int argc, char **argv) {
    arguments = argv;
    REQUIRE(play(scenarios, argc, argv) || play(process_scenarios, argc, argv) ||
            play(descriptor_scenarios, argc, argv) || play(signal_scenarios, argc, argv) ||
            play(thread_scenarios, argc, argv));
    return 0;
}
