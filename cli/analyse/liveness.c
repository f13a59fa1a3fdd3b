#include "analyse/liveness.h"

#include "common/procfs.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>

static bool pid_is_valid_here(const struct pid_scope *scope) {
    char boot[40];
    struct stat pid_space;
    if (!scope->boot || !procfs_read("/proc/sys/kernel/random/boot_id", boot, sizeof boot) ||
        stat("/proc/self/ns/pid", &pid_space) != 0)
        return false;
    boot[strcspn(boot, "\n")] = '\0';
    return strcmp(boot, scope->boot) == 0 && (int64_t)pid_space.st_ino == scope->pid_space;
}

enum liveness heap_liveness(const struct heap *heap) {
    if (heap->finished)
        return LIVENESS_ENDED;
    if (heap->pid <= 0 || heap->pid > INT_MAX || !pid_is_valid_here(&heap->scope))
        return LIVENESS_UNKNOWN;
    struct process_status status;
    /* /proc may hide other users' processes, while the null signal still finds them. */
    if (!procfs_status((pid_t)heap->pid, &status))
        return kill((pid_t)heap->pid, 0) != 0 && errno == ESRCH ? LIVENESS_ENDED : LIVENESS_UNKNOWN;
    bool is_another = status.start_ns > (double)heap->scope.alive_ns;
    return status.ended || is_another ? LIVENESS_ENDED : LIVENESS_RUNNING;
}
