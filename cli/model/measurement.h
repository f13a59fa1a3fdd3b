/* The numbers of the model. Every int64_t in it is a measurement of 0 or more, or UNKNOWN. */
#ifndef CLI_MEASUREMENT_H
#define CLI_MEASUREMENT_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define UNKNOWN INT64_C(-1)

/* Readers let no size or count exceed this. It is exact in a double, and a few such can be added
 * without overflow. */
#define NUMBER_LIMIT (INT64_C(1) << 53)

/* Readers let no time exceed this: 126 years, so that a start and a duration can be added. A double
 * loses nanoseconds after 104 days, so subtract two times before making a double of them. */
#define TIME_LIMIT_NS INT64_C(4000000000000000000)

/* From best to worst. */
enum accuracy { ACCURACY_EXACT, ACCURACY_ESTIMATE, ACCURACY_UPPER_BOUND };
extern const char *const accuracy_names[];

/* For arithmetic, in which an unknown operand gives an unknown result. */
static inline double or_nan(int64_t measurement) {
    return measurement == UNKNOWN ? (double)NAN : (double)measurement;
}

/* A sum is unknown until one of its terms is known. */
static inline void add_known(int64_t *sum, int64_t term) {
    if (term != UNKNOWN && __builtin_add_overflow(*sum == UNKNOWN ? 0 : *sum, term, sum))
        *sum = INT64_MAX;
}

static inline void keep_latest(int64_t *kept, int64_t reading) {
    if (reading != UNKNOWN)
        *kept = reading;
}

static inline void keep_highest(int64_t *kept, int64_t reading) {
    if (reading > *kept)
        *kept = reading;
}

#endif
