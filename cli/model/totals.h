/* What a heap has done since its life began. None of these can fall. */
#ifndef CLI_TOTALS_H
#define CLI_TOTALS_H

#include "model/heap.h"

/* The longest pause that each bucket counts. The log's format fixes these. */
enum { BUCKET_COUNT = 18 };
extern const int64_t bucket_bounds_ns[BUCKET_COUNT];

enum total {
    TOTAL_FULL,
    TOTAL_PARTIAL,
    TOTAL_SLICES,
    TOTAL_SUMMED,
    TOTAL_STOPPING_NS,
    TOTAL_CONCURRENT_NS,
    TOTAL_ALLOCATED_BYTES,
    TOTAL_RISEN_BYTES, /* how far the used bytes rose between pauses, which estimates allocation */
    TOTAL_PROMOTED_BYTES,
    TOTAL_OUT_OF_MEMORY,
    TOTAL_LOST,
    TOTAL_COUNT
};

struct totals {
    struct cause_total {
        int64_t count, ns;
        int64_t within[BUCKET_COUNT]; /* how many lasted no longer than each bound */
    } causes[CAUSE_COUNT];
    int64_t of[TOTAL_COUNT]; /* or UNKNOWN */
    struct phase phases[MOST_PHASES];
    uint8_t phase_count;
    int64_t last_used_bytes;
};

/* With no pause, and all else unknown. */
struct totals totals_none(void);

void totals_add_lengths(struct cause_total *total, int64_t length_ns, int64_t count);
void totals_add_phases(struct totals *totals, const struct pause *pause);
void totals_add_pause(struct totals *totals, const struct pause *pause);
void totals_add_incident(struct totals *totals, const struct incident *incident);

/* Of two accounts of one heap, keeps the later, which is the higher in each figure. */
void totals_merge(struct totals *totals, const struct totals *other);

int64_t totals_pause_count(const struct totals *totals);

/* Of the heap's whole life if its logs carry totals, and otherwise of what they hold. */
struct totals heap_totals(const struct heap *heap);

#endif
