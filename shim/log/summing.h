/* A heap's short pauses, from when they are added up until they are written.
 *
 * Adding one must cost no system call, so it cannot take the guard, which blocks signals. The sums
 * have a flag of their own instead, for which nobody waits long: its holder may be a stopped
 * thread, or the code that a signal handler has interrupted. */
#ifndef SHIM_SUMMING_H
#define SHIM_SUMMING_H

#include "records/sums.h"

struct summing;

/* NULL if there is no memory. */
struct summing *summing_create(uint64_t below_ns);
void summing_destroy(struct summing *summing);

/* Drops what was the parent's, in a forked child in which nobody has added a pause yet. */
void summing_forked(struct summing *summing);

bool summing_would_take(const struct summing *summing, const struct pause *pause);

/* For such a pause. False if it has to be written whole even so. */
bool summing_add(struct summing *summing, const struct pause *pause);

/* Whether a second has passed since the first pause that is still to be written. */
bool summing_is_due(const struct summing *summing, uint64_t now_ns);

/* The sums, which are the caller's until summing_release; or NULL if someone else has them. Adds to
 * `*own_ns` the time that gctap has spent on them. */
const struct sums *summing_hold(struct summing *summing, uint64_t *own_ns);

/* Sums that could not be written are kept for the next second, so nothing is lost. */
void summing_release(struct summing *summing, bool written, uint64_t now_ns);

#endif
