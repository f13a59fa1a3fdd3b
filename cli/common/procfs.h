/* What /proc says of other processes. */
#ifndef CLI_PROCFS_H
#define CLI_PROCFS_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

struct process_status {
    pid_t parent;
    bool ended;      /* it only waits to be reaped */
    double start_ns; /* since boot, rounded down to a clock tick */
    double mapped_bytes, resident_bytes;
};

/* False if there is no such process, or it is hidden. */
bool procfs_status(pid_t pid, struct process_status *status);

/* Its resident size, with each shared page divided among those that share it; or NAN. This walks
 * its page tables, so it is slow. */
double procfs_proportional_bytes(pid_t pid);

/* Every process, in ascending order. To be freed. */
pid_t *procfs_list(size_t *count);

/* Reads the start of a file, and ends it with a NUL. False if there is nothing to read. */
bool procfs_read(const char *path, char *buffer, size_t size);

#endif
