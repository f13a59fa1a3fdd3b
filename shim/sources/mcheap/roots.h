/* Shows the search for holders an mcheap heap's roots and references. */
#ifndef SHIM_MCHEAP_ROOTS_H
#define SHIM_MCHEAP_ROOTS_H

#include "records/table.h"

#include <mcheap_hooks.h>

/* A type is the address of its mc_type. Always gives it a name. */
bool mcheap_name_type(void *unused, uint64_t type, struct label *label);

/* Starts and fills the table `holders`. False if there is no memory for the search. */
bool mcheap_find_holders(mc_inspector *inspector, struct table *table, uint64_t ns);

#endif
