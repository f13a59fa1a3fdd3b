/* The memory limit of this process's cgroup. Tools that run inside other programs link this too, so
 * it needs nothing but libc, and allocates nothing. */
#ifndef MCHEAP_CGROUP_H
#define MCHEAP_CGROUP_H

#include <stdint.h>

/* The lowest limit of the cgroup and its ancestors, in version 1 or 2, or UINT64_MAX if there is
 * none. `root` goes before every path that is read: "" for the real files. */
uint64_t mc_cgroup_memory_limit(const char *root);

#endif
