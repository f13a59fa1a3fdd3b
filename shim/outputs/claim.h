/* Decides which files are this process's, with no side file: a log names the run that wrote it,
 * and the processes of one run take turns by locking the first file of a set. */
#ifndef SHIM_CLAIM_H
#define SHIM_CLAIM_H

#include "host/descriptor.h"
#include "outputs/name.h"

struct claim {
    struct name_parts parts; /* the file to write next */
    struct descriptor lock;
};

bool claim_start(void);

/* Takes the first name from `attempt` on that no other process of the run has. Sets errno on
 * failure. The lock stays held until the first write has shown whose file it is. */
bool claim_take(struct claim *claim, unsigned attempt);
void claim_unlock(struct claim *claim);

/* Notices if another process has taken the name, and moved `file` and its set to NAME.PID. */
void claim_follow_move(struct claim *claim, const struct descriptor *file);

/* Opens a regular file, making its folders if need be. */
struct descriptor claim_open(struct name_parts parts, int flags, struct stat *status);

#endif
