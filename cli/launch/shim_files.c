#include "launch/shim_files.h"

#include "common/memory.h"
#include "common/text.h"
#include "launch/shim_place.h"

#include <libgen.h>
#include <stdlib.h>

/* Looks relative to this program first, so that an installed tree can be moved. */
char *shim_file_find(const char *name) {
    char *self = realpath("/proc/self/exe", NULL), *found = NULL;
    const char *folder = self ? dirname(self) : SHIM_FOLDER;
    char *candidates[] = {
        string_format("%s/../shim/%s", folder, name),
        string_format("%s/%s/%s", folder, SHIM_FOLDER_FROM_BINDIR, name),
        string_format("%s/%s", SHIM_FOLDER, name),
    };
    for (size_t i = 0; i < COUNT_OF(candidates) && !found; i++)
        found = realpath(candidates[i], NULL);
    if (!found)
        message("cannot find %s: it is neither %s nor %s", name, candidates[1], candidates[2]);
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        free(candidates[i]);
    free(self);
    return found;
}
