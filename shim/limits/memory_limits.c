#include "memory_limits.h"

#include <cgroup.h>
#include <stdbool.h>
#include <sys/resource.h>

static uint64_t soft_limit(unsigned resource) {
    struct rlimit limit;
    bool limited = getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    return limited ? limit.rlim_cur : NO_MEMORY_LIMIT;
}

struct memory_limits memory_limits_in_force(void) {
    return (struct memory_limits){soft_limit(RLIMIT_AS), soft_limit(RLIMIT_DATA),
                                  mc_cgroup_memory_limit("")};
}
