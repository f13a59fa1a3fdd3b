/* Finds the very file that a program had loaded, by what its log says of it. */
#ifndef CLI_OBJECT_FILE_H
#define CLI_OBJECT_FILE_H

#include <elfutils/libdwfl.h>

/* As the log spells them; "" where it has none. */
struct object_identity {
    const char *path, *build_id, *size, *mtime_ns;
};

enum object_state { OBJECT_FOUND, OBJECT_MISSING, OBJECT_CHANGED, OBJECT_UNREADABLE };

/* The file at its path if that is still the same, or else a debug file with its build id. Addresses
 * in the module are the log's offsets. Nothing is ever released, so this is for a process that
 * ends soon. */
enum object_state object_file_open(const struct object_identity *identity, Dwfl_Module **module);

#endif
