/* Pages of heaps whose figures are known beforehand. */
#ifndef TESTS_PAGES_H
#define TESTS_PAGES_H

#include "common/units.h"
#include "model/log.h"

/* A full collection of 100 us in the middle of every millisecond. It marks for 60 us, and leaves
 * 1 MiB of the 4 that were used, in a heap of 8. The clock starts at 2031-03-04 09:00:00 UTC. */
struct heap *add_steady_heap(struct log *log, size_t pause_count);

/* Frees the log. */
void write_page(const char *path, struct log *log);

#endif
