/* The host that does to the shim what real programs do, built once for each source. */
#ifndef HOSTS_HOST_H
#define HOSTS_HOST_H

#include "scenario.h"
#include "source.h"

extern const struct scenario process_scenarios[], descriptor_scenarios[], signal_scenarios[],
    thread_scenarios[];

/* On the main thread's heap, which lasts until exit. */
void collect(long count);

void await_success(pid_t child);

#endif
