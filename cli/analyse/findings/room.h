/* Advice that names a size, kept within every limit that was in force for the logged process. */
#ifndef CLI_ROOM_H
#define CLI_ROOM_H

#include "analyse/findings/evidence.h"

/* These give evidence that lacks only its text. Each suggests `wanted` bytes, or as much as fits;
 * and if less than `useful` fits, it names the limit that is in the way. */

/* Start with a larger heap, and raise the collector's maximum too if that is needed. */
struct evidence advise_larger_heap(const struct summary *summary, double useful, double wanted);
struct evidence advise_higher_maximum(const struct summary *summary, double useful, double wanted);

/* For a collector that has no heap size: the first settings that `tune` would try. */
struct evidence advise_slower_pace(const struct summary *summary);

/* For a process that ran out of memory below the collector's maximum. */
struct evidence advise_on_lack_of_memory(const struct summary *summary, double needed);

/* The same for a collector that was refused its first heap; `refused` may be NAN. */
struct evidence advise_smaller_start(const struct summary *summary, double refused);

/* The smallest size that is round, as people write settings, and at least `bytes`. */
double round_size(double bytes);

#endif
