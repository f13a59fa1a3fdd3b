/* What the log keeps for one heap. Sources see only heap.h. */
#ifndef SHIM_HEAP_STATE_H
#define SHIM_HEAP_STATE_H

#include "format/format.h"
#include "log/heap.h"
#include "log/summing.h"

struct heap {
    struct chain *chain;
    struct summing *summing;             /* NULL if every pause is written whole */
    _Atomic uint64_t *concurrent_ns;     /* or NULL */
    struct unlogged (*ask_at_end)(void); /* or NULL */
    _Atomic uint64_t lost_stanzas;       /* not yet owned up to in the log */
    figure earlier_resident_peak; /* from before the heap began; unknown if it is not watched */

    /* The rest changes only inside the guard. */
    _Atomic uint64_t incarnation; /* of the process that it belongs to; 0 until it is logged */
    struct heap *next;
    struct description description;
    struct origin origin;
    struct counters counters;
    uint64_t sums_written;
    uint64_t document; /* the last one that got this heap's `initialized` */
    uint64_t last_sample_ns;
    figure last_sample_heap_bytes;
};

#endif
