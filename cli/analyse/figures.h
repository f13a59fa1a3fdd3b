/* The headline figures. Each is a JSON key, a --fail-if name and a row of `compare`. */
#ifndef CLI_FIGURES_H
#define CLI_FIGURES_H

#include "common/units.h"
#include "model/measurement.h"

enum figure {
    FIGURE_PAUSES,
    FIGURE_SUMMED,
    FIGURE_FULL,
    FIGURE_PARTIAL,
    FIGURE_EARLIER,
    FIGURE_SLICES,
    FIGURE_TOTAL,
    FIGURE_MEAN,
    FIGURE_P50,
    FIGURE_P90,
    FIGURE_P99,
    FIGURE_MAX,
    FIGURE_STOPPING,
    FIGURE_STOPPING_MAX,
    FIGURE_ELAPSED,
    FIGURE_PAUSED,
    FIGURE_MMU_1MS,
    FIGURE_MMU_10MS,
    FIGURE_MMU_100MS,
    FIGURE_MMU_1S,
    FIGURE_MARK, /* these four have the names of their phases for keys */
    FIGURE_SWEEP,
    FIGURE_COMPACT,
    FIGURE_SCAVENGE,
    FIGURE_CONCURRENT,
    FIGURE_ALLOCATED,
    FIGURE_ALLOCATION_RATE,
    FIGURE_BETWEEN_FORCED,
    FIGURE_PROMOTED,
    FIGURE_ALLOCATED_OBJECTS,
    FIGURE_PROMOTED_OBJECTS,
    FIGURE_FREED_OBJECTS,
    FIGURE_UNCOLLECTABLE_OBJECTS,
    FIGURE_LIVE_PEAK,
    FIGURE_LIVE_LAST,
    FIGURE_LIVE_OBJECTS_PEAK,
    FIGURE_LIVE_OBJECTS_LAST,
    FIGURE_HEAP_PEAK,
    FIGURE_HEAP_LAST,
    FIGURE_RESIDENT_PEAK,
    FIGURE_RESIDENT_LAST,
    FIGURE_COMPACTIONS,
    FIGURE_MOVED,
    FIGURE_PREVENTED,
    FIGURE_EXPLICIT,
    FIGURE_ABANDONED,
    FIGURE_ABANDONED_TIME,
    FIGURE_WARNINGS,
    FIGURE_OUT_OF_MEMORY,
    FIGURE_LOST,
    FIGURE_CPU,
    FIGURE_OVERHEAD,
    FIGURE_FINDINGS,
    FIGURE_COUNT
};

struct figure_info {
    const char *name;        /* in --fail-if and in `compare --json` */
    const char *group, *key; /* in `report --json`; the group may be NULL */
    const char *label;
    enum unit unit;
};
extern const struct figure_info figures[FIGURE_COUNT];

/* How --fail-if and `compare --json` name the time in any phase: "phase.roots". */
#define PHASE_PREFIX "phase."

/* A quantity with its unit, after "~" if it is an estimate or "<=" if it is an upper bound. */
struct label format_marked(enum unit unit, double value, enum accuracy accuracy);

#endif
