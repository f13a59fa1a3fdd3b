/* Counts the bytes that a collection has left.
 *
 * libgc's public way is a walk over every live object, during which its lock stays held. It also
 * adds them up for itself, in two neighbouring words of GC_arrays whose place depends on the build.
 * We find those by their sum, which must be the walk's, and go on checking that now and then.
 * Whenever they are in doubt, the walk gives the answer. */
#ifndef SHIM_LIBGC_LIVE_H
#define SHIM_LIBGC_LIVE_H

#include <stddef.h>
#include <stdint.h>

/* How much of GC_arrays is searched. */
enum { LIVE_PAIRS = 64, LIVE_WORDS = LIVE_PAIRS + 1 };

typedef void libgc_walk(void (*visit)(void *object, size_t bytes, void *data), void *data);

/* It starts with all but the first two members zero. */
struct live_counter {
    libgc_walk *walk;
    const uintptr_t *words; /* LIVE_WORDS of them, or NULL */

    uint64_t candidates; /* a bit for each pair that has matched the last `matches` walks */
    unsigned matches, until_check;
};

/* Call it as the reclaim phase ends. `occupied_bytes` is the size of the blocks that are in use. */
uint64_t live_count(struct live_counter *counter, uint64_t occupied_bytes);

#endif
