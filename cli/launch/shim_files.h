/* Where the shim is. Results are the caller's to free. */
#ifndef CLI_SHIM_FILES_H
#define CLI_SHIM_FILES_H

#define SHIM_NAME "libgctap.so"

/* What goes into LD_PRELOAD: an empty library beside the shim. See shim/usher.c. */
#define USHER_NAME "libgctap-usher.so"

/* The absolute path of the shim or the usher, or NULL after a message. */
char *shim_file_find(const char *name);

#endif
