/* The verdict on a heap's live data: whether it leaks, or why the log cannot tell. */
#ifndef CLI_LIVE_TREND_H
#define CLI_LIVE_TREND_H

#include "analyse/trend.h"
#include "common/units.h"

struct live_trend {
    struct trend trend;
    enum unit unit;    /* UNIT_BYTES, or UNIT_COUNT for objects */
    bool of_survivors; /* it follows what collections of any kind left: at least what was live */
    /* The share of what was allocated meanwhile that stayed alive; NAN if unknown. */
    double kept_share;
    bool building;    /* it grows only as in a program that is still building its data */
    bool is_outgrown; /* it was level, but the process has grown a lot since the last count */
};

struct live_trend live_trend_of(const struct heap *heap);

static inline bool is_leaking(const struct live_trend *live) {
    return live->trend.course == COURSE_GROWING && !live->building;
}

/* Whether the log can neither show a leak nor rule one out. */
static inline bool is_in_doubt(const struct live_trend *live) {
    return live->building || live->trend.course <= COURSE_TOO_SHORT ||
           live->trend.course == COURSE_UNSETTLED;
}

/* Whether a rise was short enough to be that of a program which builds its data. */
bool is_brief(const struct heap *heap, const struct trend *trend);

/* "growing", "level", "too-short" and so on. These words are public. */
const char *live_trend_verdict(const struct live_trend *live);

/* The verdict with its figures, or what would settle it: whole sentences, for the caller to free.
 */
char *live_trend_text(const struct heap *heap, const struct live_trend *live);

#endif
