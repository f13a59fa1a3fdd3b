#ifndef SHIM_START_H
#define SHIM_START_H

#include <stdbool.h>

/* Whether gctap is on. Sets it up the first time, which may be before the shim's constructor. */
bool shim_start(void);

#endif
