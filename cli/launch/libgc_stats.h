/* Logs a command without the shim: libgc writes its own statistics, and gctap reads them. */
#ifndef CLI_LAUNCH_LIBGC_STATS_H
#define CLI_LAUNCH_LIBGC_STATS_H

#include "model/log.h"

/* libgc only appends, so this empties the text of an earlier run. It is false, after a message, if
 * the file holds anything else. */
bool libgc_stats_take_name(const char *path);

/* Sets the variables in this process. The path is absolute, or "stderr". */
void libgc_stats_export(const char *path);

/* Reads what a command wrote, which ran for `run_ns`. NULL after a message. */
struct log *libgc_stats_read(const char *path, const char *command, int64_t run_ns);

/* Whether the file of a command links libgc, in any way. */
bool program_has_libgc(const char *command);

#endif
