/* The limits on this process's memory. The command links this too, so it needs nothing but libc;
 * and since the shim calls it inside its host, it allocates nothing. */
#ifndef SHIM_MEMORY_LIMITS_H
#define SHIM_MEMORY_LIMITS_H

#include <stdint.h>

#define NO_MEMORY_LIMIT UINT64_MAX

/* In bytes, or NO_MEMORY_LIMIT. */
struct memory_limits {
    uint64_t address_space; /* ulimit -v: every mapping counts, used or not */
    uint64_t data;          /* ulimit -d: private writable mappings count */
    uint64_t cgroup;        /* resident memory counts, with that of the cgroup's other processes */
};

struct memory_limits memory_limits_in_force(void);

#endif
