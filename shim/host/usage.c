#include "host/usage.h"

#include "host/process.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

/* Kept open: opening takes the lowest free number for a moment, which another thread may expect. */
static struct descriptor statm;

void usage_forked(void) {
    descriptor_close(&statm);
}

static struct usage read_sizes(void) {
    enum { VIRTUAL, RESIDENT, DATA = 5, FIELDS };
    struct usage usage = {UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN};
    struct stat status;
    if (!descriptor_check(&statm, &status))
        statm = descriptor_open("/proc/self/statm", O_RDONLY, &status);
    char pages[128] = "", *next = pages;
    if (!statm.valid || pread(statm.number, pages, sizeof pages - 1, 0) <= 0)
        return usage;
    figure bytes[FIELDS];
    for (size_t i = 0; i < FIELDS; i++)
        bytes[i] = strtoull(next, &next, 10) * process->page_bytes;
    if (bytes[RESIDENT] == 0) /* the main thread has left */
        return usage;
    usage.resident_bytes = bytes[RESIDENT];
    if (process->limits.address_space != NO_MEMORY_LIMIT)
        usage.virtual_bytes = bytes[VIRTUAL];
    if (process->limits.data != NO_MEMORY_LIMIT)
        usage.data_bytes = bytes[DATA];
    return usage;
}

figure usage_resident_bytes(void) {
    return read_sizes().resident_bytes;
}

figure usage_peak_resident_bytes(void) {
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? (figure)usage.ru_maxrss * 1024 : UNKNOWN;
}

static figure microseconds(struct timeval time) {
    return (figure)time.tv_sec * 1000 * 1000 + (figure)time.tv_usec;
}

struct usage usage_sample(void) {
    struct usage usage = read_sizes();
    struct rusage times;
    if (getrusage(RUSAGE_SELF, &times) == 0) {
        usage.user_us = microseconds(times.ru_utime);
        usage.system_us = microseconds(times.ru_stime);
    }
    return usage;
}
