/* GCTAP_LEAKS on one mcheap heap: follows sampled allocations, and now and then makes the tables of
 * sites, types and holders.
 *
 * A leaking generational heap may go for long without a full collection, and gctap must not cause
 * one. So any pause can have tables: the heap's inspector tells what a full collection would keep.
 *
 * The events of a heap never overlap, so neither do these calls. */
#ifndef SHIM_MCHEAP_HUNT_H
#define SHIM_MCHEAP_HUNT_H

#include "leaks/schedule.h"
#include "log/heap.h"

#include <mcheap_hooks.h>

struct hunt;

/* Makes the wishes that a hunt needs. NULL, with a message, if the library is too old to grant them
 * (then `wishes` may be NULL) or there is no memory. */
struct hunt *hunt_begin(struct heap *heap, mc_wishes *wishes);
void hunt_end(struct hunt *hunt);

void hunt_sample(struct hunt *hunt, const mc_sample_event *sample);
void hunt_follow(struct hunt *hunt, mc_follow_event follow);

/* Makes the tables that are due, while the world is stopped. */
void hunt_inspect(struct hunt *hunt, mc_inspector *inspector, struct opportunity opportunity);

/* Logs those tables, once the world runs again. */
void hunt_log_tables(struct hunt *hunt);

#endif
