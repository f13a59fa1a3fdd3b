/* The logs that a command line names. */
#ifndef CLI_INPUTS_H
#define CLI_INPUTS_H

#include "analyse/summary.h"

#define HEAP_OPTION_HELP \
    "  --heap N             only the Nth heap, as 'gctap report' numbers them\n"

struct inputs {
    struct log *log;
    struct summary *summaries; /* of the chosen heaps */
    size_t count;
    bool heap_was_chosen;
    struct neighbours *neighbours; /* NULL until they have been looked at */
};

/* `heap` is the value of --heap, or NULL for all. False, after a message, on any trouble. Either
 * way, the inputs need freeing. */
bool inputs_read(struct inputs *inputs, char *const *paths, size_t path_count, const char *heap);

/* Of all the heaps of a log, which they then own. */
struct inputs inputs_of(struct log *log);

void inputs_free(struct inputs *inputs);

/* Looks at the files beside those that were read. Says if some of the same run are missing, or if
 * some heaps are left over from an earlier run. */
void inputs_look_around(struct inputs *inputs, char *const *paths, size_t path_count);

/* If the heap is such a leftover, the name under which a later run has logged; or NULL. */
const char *inputs_outdate(const struct inputs *inputs, const struct heap *heap);

#endif
