/* The last step of reading: what can be worked out only from a whole heap, or from all heaps. */
#ifndef CLI_SETTLE_H
#define CLI_SETTLE_H

#include "model/log.h"

/* Puts joined heaps on their own clocks and in order, and fills in what follows from the rest. */
void log_settle(struct log *log);

/* For qsort: the order in which a heap keeps its incidents. */
int compare_incidents(const void *left, const void *right);

#endif
