/* Names the thread whose stack holds objects. */
#ifndef SHIM_THREADS_H
#define SHIM_THREADS_H

#include "records/table.h"

/* Threads often share a name, so the kernel's id goes with it. */
void threads_name(uintptr_t id, struct label *label);

#endif
