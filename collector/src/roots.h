/* The program's variables: scoped and global roots, and the function that names a language's own.
 */
#ifndef MCHEAP_ROOTS_H
#define MCHEAP_ROOTS_H

#include "heap.h"
#include "table.h"

struct roots {
    struct table globals;
    mc_variables_fn *list_variables;
    void *variables_context;
};

/* One slot may come several times. */
void mc_roots_visit(mc_heap *heap, slot_fn *visit, void *context);

#endif
