/* The shim's memory is mapped, never taken from malloc, whose lock a stopped thread may hold. Nor
 * is much of it static: libgc scans static data for roots, and collects less often the more there
 * is. Pages cost nothing until they are touched. */
#ifndef SHIM_MEMORY_H
#define SHIM_MEMORY_H

#include <stddef.h>

/* Zeroed, or NULL. Both leave errno alone. */
void *memory_take(size_t size);
void memory_return(void *memory, size_t size);

#endif
