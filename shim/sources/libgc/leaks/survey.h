/* One look at the marked objects of a libgc heap, after a full collection and with libgc's lock
 * held: a census, and a search for what holds them. Other threads may be running, but none can free
 * an object meanwhile. */
#ifndef SHIM_LIBGC_SURVEY_H
#define SHIM_LIBGC_SURVEY_H

#include "records/census.h"
#include "sources/libgc/leaks/classes.h"
#include "sources/libgc/leaks/roots.h"

/* Adds each object to the census, and starts and fills the table `holders`. */
struct survey_request {
    struct classes *classes;
    const struct roots *roots;
    struct census *census;
    struct table *holders;
    uint64_t ns;
    uint64_t *live_objects; /* gets their number */
};

enum survey_result { SURVEY_FAILED, SURVEY_ONLY_COUNTED, SURVEY_DONE }; /* memory may be short */

enum survey_result survey_heap(struct survey_request request);

#endif
