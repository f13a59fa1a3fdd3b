/* Local time, without the C library's. A guest cannot call localtime_r: it fixes the zone of a
 * host that sets TZ later, it allocates, and it hangs on a lock that is taken when a signal
 * arrives or another thread forks. */
#ifndef SHIM_ZONE_H
#define SHIM_ZONE_H

#include <stddef.h>
#include <stdint.h>

struct zone {
    size_t change_count, type_count;
    const unsigned char *change_times, *change_types, *types;
    const char *rule; /* in the form of TZ; it holds after the last change */
    char data[16 * 1024];
};

/* From TZ or /etc/localtime. A zone that cannot be read is UTC, as it is to the C library. */
void zone_load(struct zone *zone);

/* Seconds east of UTC at a Unix time. */
int64_t zone_offset(const struct zone *zone, int64_t time);

#endif
