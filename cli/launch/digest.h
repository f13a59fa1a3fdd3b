/* The few lines with which `gctap run` ends. */
#ifndef CLI_DIGEST_H
#define CLI_DIGEST_H

#include "analyse/summary.h"

/* Messages on the heaps that paused longest, and their findings; then the rest, as a total. */
void digest_print(const struct summary *summaries, size_t count);

/* The culprit in each heap that has one, or else why there is none. If the logs have no table, it
 * speaks only if tables were `expected`. */
void digest_print_leaks(const struct summary *summaries, size_t count, bool expected);

#endif
