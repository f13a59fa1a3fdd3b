/* The program's configuration, the environment's say, and the defaults, in that order. */
#ifndef MCHEAP_SETTINGS_H
#define MCHEAP_SETTINGS_H

#include "heap.h"

/* Fails if the program's own configuration makes no sense. A newer program's further members are
 * ignored, and an older one's missing members are zero. */
bool mc_settings_resolve(mc_config *config, const mc_config *given, size_t page);

#endif
