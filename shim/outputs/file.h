/* A regular file, or a rotated set of them. A file only ever holds whole stanzas: a write that
 * fails half-way is cut off again. */
#ifndef SHIM_FILE_H
#define SHIM_FILE_H

#include <stdbool.h>

bool file_start(void);

#endif
