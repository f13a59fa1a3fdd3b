/* The few lines with which `gctap run` ends. */
#ifndef CLI_DIGEST_H
#define CLI_DIGEST_H

#include "analyse/summary.h"

/* Messages on the heaps that paused longest, and their findings; then the rest, as a total. */
void digest_print(const struct summary *summaries, size_t count);

#endif
