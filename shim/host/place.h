/* What lets a reader of the log tell whether this process still lives: a pid means something only
 * in one pid namespace, until the machine boots again or the number is reused. */
#ifndef SHIM_PLACE_H
#define SHIM_PLACE_H

#include "base/figure.h"

struct place {
    const char *boot;     /* the kernel's id of this boot; empty if unknown */
    figure pid_namespace; /* its inode */
    figure since_boot_ns; /* now. A process that starts later with this pid is another */
};

/* At start-up, since it needs a descriptor for a moment. */
void place_start(void);

struct place place_now(void);

#endif
