#include "leaks/threads.h"

#include "host/descriptor.h"
#include "host/guard.h"

#include <inttypes.h>
#include <stdio.h>

/* The guard holds back cancellation. */
void threads_name(uintptr_t id, struct label *label) {
    char path[64], name[32] = "";
    struct guard guard;
    snprintf(path, sizeof path, "/proc/self/task/%" PRIuPTR "/comm", id);
    if (guard_enter(&guard)) {
        size_t length = descriptor_read_file(path, name, sizeof name);
        name[length > 0 ? length - 1 : 0] = '\0'; /* the newline */
        guard_leave(&guard);
    }
    snprintf(label->name, sizeof label->name, "%s (%" PRIuPTR ")", *name ? name : "thread", id);
}
