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
};

/* `heap` is the value of --heap, or NULL for all. False, after a message, on any trouble. Either
 * way, the inputs need freeing. */
bool inputs_read(struct inputs *inputs, char *const *paths, size_t path_count, const char *heap);
void inputs_free(struct inputs *inputs);

#endif
