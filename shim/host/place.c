#include "host/place.h"

#include "base/clock.h"
#include "host/descriptor.h"

#include <string.h>

static char boot[40];

void place_start(void) {
    descriptor_read_file("/proc/sys/kernel/random/boot_id", boot, sizeof boot);
    boot[strcspn(boot, "\n")] = '\0';
}

struct place place_now(void) {
    struct place place = {boot, UNKNOWN, UNKNOWN};
    struct stat status;
    if (stat("/proc/self/ns/pid", &status) == 0)
        place.pid_namespace = status.st_ino;
    struct timespec now;
    if (clock_gettime(CLOCK_BOOTTIME, &now) == 0)
        place.since_boot_ns = (uint64_t)now.tv_sec * NS_PER_SECOND + (uint64_t)now.tv_nsec;
    return place;
}
