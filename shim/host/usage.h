#ifndef SHIM_USAGE_H
#define SHIM_USAGE_H

#include "base/figure.h"

struct usage {
    figure resident_bytes, user_us, system_us;
    figure virtual_bytes, data_bytes; /* what ulimit -v and -d count; unknown without that limit */
};

/* Call these inside the guard. */
void usage_forked(void);
struct usage usage_sample(void);
figure usage_resident_bytes(void);

/* The kernel's high-water mark. An exec does not reset it, so it may be another program's. */
figure usage_peak_resident_bytes(void);

#endif
