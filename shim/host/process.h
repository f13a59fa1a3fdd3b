/* Facts about the host, read once at start-up, before it can change its title, folder, root, zone
 * or descriptors. */
#ifndef SHIM_PROCESS_H
#define SHIM_PROCESS_H

#include "base/clock.h"
#include "base/figure.h"
#include "host/descriptor.h"
#include "host/zone.h"

#include <limits.h>
#include <memory_limits.h>
#include <sys/utsname.h>

enum { PROCESS_ARGUMENTS_MAX = 64 };

struct process {
    /* These change in a forked child. */
    pid_t pid, parent;
    uint64_t incarnation; /* the guard's, as of the last process_forked */
    uint64_t start_ns;
    bool wants_log_name; /* it has logged a heap that does not yield the log's name */

    uint64_t launch_ns, launch_epoch_ns;
    struct descriptor standard_output, standard_error;
    figure page_bytes, physical_bytes, cpu_count;
    struct memory_limits limits;
    struct utsname system;
    char run[65];
    bool is_first; /* of the run's preloaded processes */
    char program[NAME_MAX + 1];
    size_t argument_count;
    char arguments[PROCESS_ARGUMENTS_MAX][136];
    char executable[PATH_MAX];
    char folder[PATH_MAX]; /* what a relative log name is relative to; empty if unknown */
    struct zone zone;
};

extern struct process *process;

bool process_start(void);
void process_forked(void);

#endif
