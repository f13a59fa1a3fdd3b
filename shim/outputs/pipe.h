/* A log name that is a named pipe or a device. It is shared, never rotated and never waited for. */
#ifndef SHIM_PIPE_H
#define SHIM_PIPE_H

#include <stddef.h>
#include <sys/stat.h>

void pipe_aim_at(const struct stat *status);

/* How much of the text to write at once. Up to PIPE_BUF bytes are never mixed with another
 * process's, so it ends between stanzas if it can. */
size_t pipe_piece(const char *text, size_t size);

#endif
