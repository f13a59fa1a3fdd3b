/* Turns GCTAP_LOG into a path. */
#ifndef SHIM_NAME_H
#define SHIM_NAME_H

#include <stdbool.h>
#include <sys/types.h>

struct name_parts {
    unsigned sequence; /* in a rotated set, from 1; otherwise 0 */
    unsigned attempt; /* 0: the name as given; 1: with the pid; then with the pid and the attempt */
    pid_t pid;        /* that pid, if it is not this process's; otherwise 0 */
};

bool name_start(void);

/* Whether each process has a name of its own to begin with. */
bool name_has_pid(void);

/* Valid until the next call. NULL, with errno set, if there is no such path. */
char *name_expand(struct name_parts parts);

#endif
