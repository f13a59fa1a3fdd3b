#include "host/usage.h"

#include "host/process.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* Kept open: opening takes the lowest free number for a moment, which another thread may expect. */
static struct descriptor statm;

void usage_forked(void) {
    descriptor_close(&statm);
}

figure usage_resident_bytes(void) {
    struct stat status;
    if (!descriptor_check(&statm, &status))
        statm = descriptor_open("/proc/self/statm", O_RDONLY, &status);
    char pages[128] = "";
    if (!statm.valid || pread(statm.number, pages, sizeof pages - 1, 0) <= 0)
        return UNKNOWN;
    const char *second_field = strchr(pages, ' ');
    figure resident = second_field ? strtoull(second_field, NULL, 10) : 0;
    return resident > 0 ? resident * process->page_bytes : UNKNOWN; /* 0: the main thread left */
}

static figure microseconds(struct timeval time) {
    return (figure)time.tv_sec * 1000 * 1000 + (figure)time.tv_usec;
}

struct usage usage_sample(void) {
    struct usage usage = {usage_resident_bytes(), UNKNOWN, UNKNOWN};
    struct rusage times;
    if (getrusage(RUSAGE_SELF, &times) == 0) {
        usage.user_us = microseconds(times.ru_utime);
        usage.system_us = microseconds(times.ru_stime);
    }
    return usage;
}
