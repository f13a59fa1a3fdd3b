/* The table `types` of a native heap. A type is any number but 0 that the source chooses. */
#ifndef SHIM_TYPES_H
#define SHIM_TYPES_H

#include "leaks/samples.h"
#include "records/census.h"

/* Fills in an empty label. False if that only says what the objects are like, as a size does. */
typedef bool type_namer(void *context, uint64_t type, struct label *label);

/* Starts and fills the table, and empties the census. A type with no true name gets the site that
 * makes most of it, from classified `samples`, unless those are NULL. */
void types_fill(struct census *census, struct table *table, uint64_t ns, type_namer *name,
                void *context, struct samples *samples);

#endif
