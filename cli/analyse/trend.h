/* Where a size was heading when the log ended. */
#ifndef CLI_TREND_H
#define CLI_TREND_H

#include "analyse/samples.h"

enum { TREND_LEAST_SAMPLES = 5 };

enum course {
    COURSE_UNKNOWN,   /* there is no sample */
    COURSE_TOO_SHORT, /* there are too few, or none from the later part of the run */
    COURSE_LEVEL,
    COURSE_FALLING,
    COURSE_UNSETTLED, /* it rises, but by steps, ever more slowly, or only of late */
    COURSE_GROWING,   /* steadily, to the end */
    COURSE_COUNT
};

/* All but the course describe the last part of the run, on which the course was judged. */
struct trend {
    enum course course;
    size_t sample_count;
    struct sample_point from, to;
    double lowest, highest;
    double per_second; /* the slope of the best straight line; NAN without two samples */
    double further;    /* what the same rise adds between the last sample and the last pause */
    bool began_late;   /* the growth began in the second half of the run */
    enum progress_clock clock;
};

struct trend trend_of(const struct heap *heap, size_fn *size_at);

static inline double trend_growth(const struct trend *trend) {
    return trend->to.size - trend->from.size;
}

static inline int64_t trend_span_ns(const struct trend *trend) {
    return trend->to.pause->start_ns - trend->from.pause->start_ns;
}

#endif
