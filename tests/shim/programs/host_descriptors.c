/* What daemons do to descriptors and limits. */
#include "host.h"

#include <fcntl.h>
#include <sys/resource.h>

static void set_limit(__rlimit_resource_t resource, rlim_t value) {
    struct rlimit limit;
    REQUIRE(getrlimit(resource, &limit) == 0);
    limit.rlim_cur = value < limit.rlim_max ? value : limit.rlim_max;
    REQUIRE(setrlimit(resource, &limit) == 0);
}

/* Every number that the shim could have had, 0 to 2 included, becomes own.txt. */
static void reuses_all(long count) {
    set_limit(RLIMIT_NOFILE, 2048);
    collect(count);
    closefrom(0);
    REQUIRE(open("own.txt", O_WRONLY | O_CREAT | O_APPEND, 0666) == 0);
    for (int number = 1; number < 1024; number++)
        REQUIRE(dup(0) == number);
    collect(count);
    for (int number = 0; number < 1024; number++)
        REQUIRE(write(number, "x", 1) == 1);
}

static void expects_low_numbers(long count) {
    close(STDIN_FILENO);
    collect(count);
    REQUIRE(open("/dev/null", O_RDONLY) == STDIN_FILENO);
    REQUIRE(open("/dev/null", O_RDONLY) == STDERR_FILENO + 1);
}

static void runs_out(long count) {
    collect(count);
    closefrom(STDERR_FILENO + 1);
    set_limit(RLIMIT_NOFILE, STDERR_FILENO + 1);
    collect(count);
    set_limit(RLIMIT_NOFILE, 64);
    collect(count);
}

static void limits_file_size(long count) {
    collect(1);
    set_limit(RLIMIT_FSIZE, 8000);
    collect(count);
    set_limit(RLIMIT_FSIZE, RLIM_INFINITY);
    collect(1);
}

static void unblocks_stderr(long count) {
    REQUIRE(fcntl(STDERR_FILENO, F_SETFL, O_NONBLOCK) == 0);
    collect(count);
}

const struct scenario descriptor_scenarios[] = {
    {"reuse", reuses_all},
    {"low-numbers", expects_low_numbers},
    {"no-descriptors", runs_out},
    {"size-limit", limits_file_size},
    {"nonblocking", unblocks_stderr},
    {NULL, NULL},
};
