/* Short pauses, added up. Pauses go into one sum if they have the same cause and did the same kind
 * of collection, so that every count and total stays exact. Adding one only touches memory. */
#ifndef SHIM_SUMS_H
#define SHIM_SUMS_H

#include "records/pause.h"

enum {
    SUMS_MAX = 32,
    /* Durations are counted in four bins to each power of two. */
    BINS_PER_OCTAVE = 4,
    BIN_COUNT = 62 * BINS_PER_OCTAVE
};

struct sum {
    struct trigger trigger; /* without a requested size */
    bool collected;         /* false for the calls of a wrapped function */
    enum collection_kind kind;
    figure generation;

    uint64_t count, first_start_ns, last_start_ns, end_ns;
    uint64_t total_ns, min_ns, max_ns;
    figure stopping_ns, max_stopping_ns, stopped_ns, max_threads, concurrent_ns;
    struct phase_times phases;
    struct count totals[TOTAL_COUNT];
    uint64_t compactions;

    struct occupancy before, after; /* of the last pause */
    figure unmapped_bytes, occupied_bytes;
    figure peak_used_after, peak_objects_after, peak_heap_bytes;

    uint32_t bins[BIN_COUNT];
};

/* Empty if the count is 0. */
struct sums {
    uint64_t below_ns; /* the limit under which a pause is short */
    size_t count;
    struct sum items[SUMS_MAX];
};

/* Whether the pause is short, and says nothing that a sum would lose. */
bool sums_would_take(const struct sums *sums, const struct pause *pause);

/* For such a pause. False if it needs a new sum, and there is no room. */
bool sums_add(struct sums *sums, const struct pause *pause);

/* The shortest duration that a bin counts. It ends where the next one starts. */
uint64_t sums_bin_start_ns(size_t bin);

#endif
