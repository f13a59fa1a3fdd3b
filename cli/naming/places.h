/* What to call a place, from the answers of a lookup or else from the log's own words. Results are
 * the caller's to free. */
#ifndef CLI_PLACES_H
#define CLI_PLACES_H

#include "collectors/collector.h"
#include "naming/lookup.h"

/* A stack begins where the program called the collector, or with the method of a container that did
 * so for it: deeper frames would crowd out its own. */
char *name_frames(const struct lookup *lookup, const struct places *frames,
                  const struct collector *collector);

/* Release 0.1 kept the collector's entry point, and symbols as they came. So do its logs. */
char *name_frames_as_logged(const struct places *frames);

/* The place is the address in the first word of the type's objects. */
char *name_type(const struct lookup *lookup, const struct place *place);

/* "" for a root that has neither name nor address. */
char *name_holder(const struct lookup *lookup, const struct place *place);

#endif
