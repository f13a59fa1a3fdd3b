#ifndef SHIM_CLOCK_H
#define SHIM_CLOCK_H

#include <stdint.h>
#include <time.h>

enum { NS_PER_SECOND = 1000 * 1000 * 1000 };

static inline uint64_t clock_read(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * NS_PER_SECOND + (uint64_t)now.tv_nsec;
}

static inline uint64_t clock_ns(void) {
    return clock_read(CLOCK_MONOTONIC);
}

/* The Unix time of a clock_ns reading. */
static inline uint64_t clock_epoch_ns(uint64_t ns) {
    return clock_read(CLOCK_REALTIME) - (clock_ns() - ns);
}

#endif
