#include "host/usage.h"

#include "host/process.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

/* Opened each time: a descriptor that stayed open would be one more for the host to trip over. */
figure usage_resident_bytes(void) {
    char pages[128];
    descriptor_read_file("/proc/self/statm", pages, sizeof pages);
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
